#include "engine/learn/example.h"

#include <cmath>

namespace kumiko {
namespace {

void add_multiple(Scores& scores, const Scores& more, double share) {
  for (const Part part : kFactorParts) {
    const std::vector<double>& from = part_of(more, part);
    std::vector<double>& to = part_of(scores, part);
    for (std::size_t i = 0; i < from.size(); ++i) to[i] += share * from[i];
  }
}

// The target's loss is given a large weight on purpose, and an update needs no last digit.
SolverOptions for_learning(SolverOptions options) {
  options.keeps_small_scores = false;
  return options;
}

}  // namespace

Objective::Objective(const SolverOptions& options, Weights* weights)
    : solver_(for_learning(options)), weights_(weights) {}

void Objective::select(const Example& example, Grounding& grounding, Grounder* grounder) {
  example_ = &example;
  grounding_ = &grounding;
  grounder_ = grounder;
  noise_ = {};
}

void Objective::compute(Goal goal) {
  goal_ = goal;
  clear(scores_);
  fit(scores_, grounding_->network);
  if (goal.with_score) {
    grounding_->features.resolve(*weights_);
    grounding_->features.add_scores(weights_->values, scores_);
    add_multiple(scores_, grounding_->scores, 1);
    for (std::size_t i = 0; i < noise_.size(); ++i) scores_.variables[i] += noise_[i];
  }
  if (goal.loss_share == 0) return;
  add_multiple(scores_, grounding_->losses, goal.loss_share);
  for (std::size_t i = 0; i < example_->labels.size(); ++i) {
    const bool is_gold = example_->labels[i] == Label::yes;
    if (goal.errors == (is_gold ? Errors::extra_atoms : Errors::missing_atoms)) continue;
    scores_.variables[i] += goal.loss_share * loss_if_true(example_->labels[i]);
  }
}

bool Objective::add_violated(const Assignment& values) {
  if (!grounder_->add_violated(values)) return false;
  compute(goal_);
  return true;
}

const Solution& Objective::solve(Goal goal, const Network* separated) {
  compute(goal);
  if (separated == nullptr) {
    return solver_.solve(grounding_->network, scores_, grounder_ == nullptr ? nullptr : this);
  }
  fit(scores_, *separated);
  return solver_.solve(*separated, scores_);
}

const Solution& Objective::solve_for_target() {
  compute({});
  double spread = 1;
  double unit = 1;
  for (const Part part : kFactorParts) {
    for (const double score : part_of(scores_, part)) spread += std::abs(score);
    for (const double loss : part_of(grounding_->losses, part)) {
      if (loss != 0) unit = std::min(unit, std::abs(loss));
    }
  }
  return solve({.loss_share = -spread / unit});
}

void Objective::admit(Assignment& values) {
  grounding_->set_gates(values);
  if (grounder_ != nullptr && grounder_->add_violated(values)) grounding_->set_gates(values);
}

}  // namespace kumiko
