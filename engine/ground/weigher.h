#pragma once

#include <vector>

#include "engine/ground/compiled_model.h"
#include "engine/ground/grounding.h"
#include "engine/ground/network_writer.h"

namespace kumiko {

// Adds the rows of one walk of a weighted or gold factor to a grounding: as scores, as losses, or
// in training as features.
class Weigher {
 public:
  // The walk's step must have rows. Throws GroundingFault if a scale is not finite, or past
  // kMaxScore.
  Weigher(const CompiledModel& compiled, FactorId id, const Walk& walk, Evaluator& evaluator,
          const World& world, Grounding& grounding);

  // For a walk over atom blocks.
  void add_blocks();
  // For a walk with a circuit, which the writer has selected.
  void add(std::size_t first_row, std::size_t end_row, NetworkWriter& writer);
  // What all rows score when none meets an inverted factor's exception.
  void add_constant();

 private:
  [[nodiscard]] double own_scale(std::size_t row) const {
    return scales_ == nullptr ? 1 : to_real(scales_[row]);
  }
  [[nodiscard]] double score(std::size_t row) const {
    return scale_ * own_scale(row) * (slots_ == nullptr ? 1 : weights_[slots_[row]]);
  }
  void add_row(std::size_t row, NetworkWriter& writer);
  void record(FeatureRows::Run kind, std::uint32_t target, std::size_t row);
  void add_score(Target target, double value);
  [[nodiscard]] double largest_scale(const World& world) const;

  const Factor& factor_;
  const Walk& walk_;
  Evaluator& evaluator_;
  Grounding& grounding_;
  Scores& scores_;
  std::size_t rows_;
  const double* weights_;
  const Value* slots_ = nullptr;
  const Value* scales_ = nullptr;
  Columns key_;
  double scale_ = 1;
  bool inverted_;
  bool learned_;
  bool may_be_large_ = false;  // Some score may need a factor of its own.
};

// Such as: p = 3, w = "犬"
[[nodiscard]] std::string spell_binding(const Factor& factor, const Walk& walk,
                                        Evaluator& evaluator, const World& world, std::size_t row);

}  // namespace kumiko
