#pragma once

// The best answer of a tagger, without grounding its pairs of tags. Where a model's links (see
// block_formulas.h) join its choices into chains, their weights go straight into dense tables, for
// Viterbi's algorithm. Any other hard formulas and penalties are then only checked: an answer that
// is best without them, and violates none, is best with them.

#include <vector>

#include "engine/ground/block_formulas.h"
#include "engine/ground/grounder.h"
#include "engine/solve/dense/chain_pass.h"
#include "engine/solve/solver.h"

namespace kumiko {

// Keep one for each thread. What it solved before never changes a result.
class BlockChain {
 public:
  explicit BlockChain(const CompiledModel& compiled);

  // Null if the world must be grounded and solved whole. Otherwise the solution speaks of the
  // grounder's atoms, and is valid until the next call. Throws as a Grounder does.
  const Solution* solve(const World& world, Grounder& grounder);

 private:
  // A block of atoms of which at most one may hold.
  struct Node {
    std::uint32_t first;  // Variable.
    std::uint32_t width;
    bool needs_one = false;
    bool allows_one = false;
    std::array<std::uint32_t, 2> neighbours{kNoId, kNoId};
    std::uint32_t step = kNoId;

    // A node that needs no atom has an option for none. That comes first, so it wins ties.
    [[nodiscard]] std::uint32_t first_option() const { return needs_one ? 0 : 1; }
  };
  // One row of a link.
  struct Use {
    std::uint32_t link;
    std::uint32_t row;
    std::array<std::uint32_t, 2> nodes;
  };

  bool read_choice(const BlockChoice& choice, Evaluator& evaluator);
  bool read_link(std::uint32_t link, Evaluator& evaluator);
  bool join(std::uint32_t node, std::uint32_t other);
  bool lay_out_steps();
  [[nodiscard]] bool is_turned(const Use& use) const;
  [[nodiscard]] bool repeats_table(std::size_t step, Evaluator& evaluator) const;
  bool lay_out_tables(Evaluator& evaluator);
  bool find_best(const Grounding& grounding);

  const CompiledModel& compiled_;
  std::vector<BlockChoice> choices_;
  std::vector<BlockLink> links_;    // Empty if the model is no tagger.
  std::vector<FactorId> left_out_;  // The formulas of both.

  std::vector<Node> nodes_;
  std::vector<std::uint32_t> node_at_;  // By a block's first variable.
  std::vector<std::uint32_t> order_;    // By step: its node.
  std::vector<Use> uses_;
  Lists<Use> uses_by_step_;  // The later step of the two.
  LinkScores link_scores_;
  DenseChain chain_;
  std::vector<double> scores_;  // By cell.
  ChainPass pass_;
  Taken taken_;
  Solution solution_;
};

}  // namespace kumiko
