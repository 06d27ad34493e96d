#pragma once

// Formulas that speak of whole blocks of atoms (see BlockShape), such as all the tags of one word.
// A tagger's two global formulas are of this kind. Whoever reads them by blocks needs a row for
// each word, where the grounder makes one for each pair of tags.

#include <array>
#include <optional>
#include <vector>

#include "engine/ground/compiled_model.h"

namespace kumiko {

// A hard formula such as |t: tag(i,t)| == 1, with a block in each row of its step.
struct BlockChoice {
  FactorId factor;
  StepId step;
  ColumnId block;
  std::uint32_t width;
  bool needs_one;
  bool allows_one;  // And no more.
};

// A weighted formula such as [tag(i,s) & tag(i+1,t)] * w(s,t), with two blocks in each row of its
// step. A weight's argument is one of the two places, or a column of that step.
struct BlockLink {
  FactorId factor;
  StepId step;
  std::array<ColumnId, 2> blocks;
  std::array<ColumnId, 2> places;
  std::vector<ColumnId> inputs;  // The other columns that its scores depend on.
};

[[nodiscard]] std::optional<BlockChoice> as_block_choice(const CompiledModel& compiled,
                                                         FactorId id);
[[nodiscard]] std::optional<BlockLink> as_block_link(const CompiledModel& compiled, FactorId id);

// Works out the scores of links, and keeps its memory.
class LinkScores {
 public:
  // Adds the score of one row's atoms at the places a and b to table[a * strides[0] + b *
  // strides[1]]. False if a scale is past kMaxScore, or a score is large or not finite.
  bool add(const CompiledModel& compiled, const BlockLink& link, Evaluator& evaluator,
           std::size_t row, std::array<std::size_t, 2> strides, double* table);

 private:
  std::vector<Value> keys_;
  std::vector<const Value*> key_columns_;
  std::vector<Value> slots_;
};

}  // namespace kumiko
