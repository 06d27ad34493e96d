#pragma once

// The present answer of one Markov chain. Each choice is always made and each definition holds, but
// within a move, hard rules may be broken and there may be cycles.

#include <cstdint>
#include <span>
#include <vector>

#include "engine/solve/sampling/chain_model.h"

namespace kumiko::sampling {

class ChainState {
 public:
  // What taking an option would bring.
  struct Effect {
    double gain;          // Against the choice's other options.
    std::int32_t breaks;  // How many literals all hard rules would lack, or kCycle.
  };
  static constexpr std::int32_t kCycle = INT32_MAX;

  // The values must be lawful, and the model must outlive the state.
  ChainState(const ChainModel& model, Assignment values);

  // Those of the model's verdicts are as set_verdicts() last left them.
  [[nodiscard]] const Assignment& values() const { return values_; }
  void set_verdicts();
  [[nodiscard]] std::uint32_t taken(std::uint32_t choice) const { return taken_[choice]; }
  // The variable's own score, and those of its links to true variables.
  [[nodiscard]] double field(std::uint32_t variable) const { return fields_[variable]; }
  [[nodiscard]] std::span<const std::uint32_t> broken_rules() const { return broken_; }
  [[nodiscard]] std::int32_t failing_literals(std::uint32_t rule) const {
    return std::ssize(model_->literals[rule]) - model_->rules[rule].need - slacks_[rule];
  }

  // Weighs the options of a choice. settle() must follow, before any other call.
  std::span<const Effect> open(std::uint32_t choice);
  void settle(std::uint32_t choice, std::uint32_t index);

  // In a lawful state, for a variable that is a choice by itself: what flipping it would gain,
  // which is minus infinity if that is not lawful.
  double gain_of_flip(std::uint32_t variable);

  // A move is begin(), its changes, and perhaps undo().
  void begin();
  void take(std::uint32_t choice, std::uint32_t index);
  // For an edge of a partition.
  void set(std::uint32_t variable, bool value) {
    take(model_->choices.place(variable).choice, value ? 0 : 1);
  }
  void undo();
  // Since begin().
  [[nodiscard]] double gain() const { return gain_; }
  [[nodiscard]] std::size_t changes() const { return history_.size(); }
  // Looks only for cycles through the edges that have come since begin() or open().
  [[nodiscard]] bool is_lawful() { return broken_.empty() && !has_new_cycle(); }

  // Against the state's first answer.
  [[nodiscard]] double score() const { return score_ + gain_; }

  double work = 0;  // Counted in links and rules visited.

 private:
  void flip(std::uint32_t variable);
  void update_links(std::uint32_t variable, bool value);
  void update_rules(std::uint32_t variable);
  void mark_broken(std::uint32_t rule, bool is_broken);
  void replace(std::uint32_t choice, std::uint32_t index);
  template <bool StopsAtBreak>
  void add_effect(std::uint32_t variable, std::int32_t sign, Effect& effect);
  template <bool StopsAtBreak>
  Effect try_flip(std::uint32_t variable, std::int32_t sign);
  template <bool StopsAtBreak>
  Effect try_with_followers(std::uint32_t variable, std::int32_t sign, Effect effect);
  [[nodiscard]] Effect plain_effect(std::uint32_t variable) const;
  Effect try_by_flipping(std::uint32_t variable);
  bool closes_cycle(const AcyclicGraph::Edge& edge);
  bool has_new_cycle();

  const ChainModel* model_;
  Assignment values_;
  Taken taken_;
  std::vector<double> fields_;
  std::vector<std::int32_t> slacks_;  // By rule.
  std::int32_t breaks_ = 0;
  std::vector<std::uint32_t> broken_;
  std::vector<std::uint32_t> positions_;  // By broken rule, in that list.
  double score_ = 0;
  double gain_ = 0;
  std::vector<std::pair<std::uint32_t, std::uint32_t>> history_;  // Choices, and what they had.

  std::vector<Effect> effects_;
  std::vector<std::uint32_t> changed_definitions_;
  std::vector<std::int8_t> tried_signs_;  // By variable, while a flip is tried with its followers.

  std::vector<std::vector<std::uint32_t>> parents_;  // By node.
  std::vector<AcyclicGraph::Edge> new_edges_;
  std::vector<std::uint64_t> visits_;  // By node: the last walk that reached it.
  std::uint64_t walks_ = 0;
  // A node that the last walks did not find. Until the graph changes, a walk that looks for it can
  // leave out what they reached.
  std::uint32_t missed_ = kNoId;
  std::vector<std::uint32_t> walk_;
};

}  // namespace kumiko::sampling
