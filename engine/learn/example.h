#pragma once

#include <memory>
#include <vector>

#include "engine/ground/grounder.h"
#include "engine/learn/training.h"
#include "engine/solve/solver.h"

namespace kumiko {

// What the data says of one variable.
enum class Label : std::uint8_t {
  no,
  yes,
  unlabelled,     // Judged by `gold` formulas, or not open to choice.
  unless_forced,  // An auxiliary atom that the data does not list, until the gold is completed.
  latent,
};

// A training world. Of its grounding, scores and losses are empty if they are all zero.
struct Example {
  Grounding grounding;
  // Set instead of the grounding if formulas are held back: it is then grounded anew for each use.
  std::unique_ptr<World> world;
  std::vector<Label> labels;  // By atom variable.
  // A feasible answer of least loss, over the atom variables; empty if there is none.
  Assignment gold;
  bool gold_is_unique = false;  // No other answer can have so little loss.
  double weight = 1;            // It counts as so many copies of itself.
  // For the likelihood: a formula has too many groundings, so only those near the gold are here.
  bool is_partial = false;
  Position position;
};

// An example as a solver sees it: its score plus a multiple of its loss. Keep one a thread.
class Objective final : private Separator {
 public:
  struct Goal {
    bool with_score = true;
    double loss_share = 0;
    Errors errors = Errors::all;
  };

  // With `weights`, keys that held-back formulas bring up are added to them.
  Objective(const SolverOptions& options, Weights* weights);

  // `grounder` made the grounding just now, or is null if nothing is held back.
  void select(const Example& example, Grounding& grounding, Grounder* grounder);

  // Adds these to the scores of the first variables, until the next select().
  void perturb(std::span<const double> noise) { noise_ = noise; }

  // With `separated`, a network from separate_stages() stands in for the example's own.
  const Solution& solve(Goal goal, const Network* separated = nullptr);
  // The best-scoring answer of least loss.
  const Solution& solve_for_target();

  // Grounds what the answer violates, so that every grounding left out is the same for all answers
  // that were solved for or admitted. Extends the answer to the gates.
  void admit(Assignment& values);

  [[nodiscard]] const Grounding& grounding() const { return *grounding_; }

 private:
  bool add_violated(const Assignment& values) override;
  void set_gates(Assignment& values) const override { grounding_->set_gates(values); }
  void compute(Goal goal);

  Solver solver_;
  Weights* weights_;
  const Example* example_ = nullptr;
  Grounding* grounding_ = nullptr;
  Grounder* grounder_ = nullptr;
  Scores scores_;
  Goal goal_;
  std::span<const double> noise_;
};

// What a variable adds to the Hamming loss by being true rather than false.
constexpr double loss_if_true(Label label) {
  constexpr double kLosses[] = {1, -1, 0, 1e-4, 0};
  return kLosses[static_cast<int>(label)];
}

}  // namespace kumiko
