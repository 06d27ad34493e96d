#pragma once

// The conditional likelihood of the training worlds. A world's share of it is the sum over its
// answers of least loss, divided by the sum over all its answers. Both sums are compiled once.
// Where they are out of reach, a product of such ratios over blocks of the world stands in.

#include <memory>
#include <span>
#include <vector>

#include "engine/learn/training_set.h"

namespace kumiko {

// Runs on the caller's TBB arena; no result depends on its size. Weights are by slot.
class Likelihood {
 public:
  // The set must hold nothing back.
  Likelihood(const TrainingSet& set, LatentValues latent, const SolverOptions& limits = {});
  ~Likelihood();

  // Takes each world's best answer of least loss as its target, which later stages read, and which
  // stands for all those answers under LatentValues::best. Returns whether that changed the
  // likelihood. Call it before anything else. Throws InputError for a world that takes too long.
  bool choose_targets(std::span<const double> weights);

  // Blocks learn nothing from a world's unlabelled choices. This samples their probabilities, given
  // the labels and all formulas, and from then on each such choice is to predict its own by itself.
  // That lasts until the next choose_targets(). Returns whether there was any.
  bool teach(std::span<const double> weights, double unlabelled_weight, std::uint64_t seed);

  // Returns the negative log-likelihood.
  double evaluate(std::span<const double> weights, std::vector<double>& gradient) const;

  // The diagonal of the second derivative, as if no two ground formulas were related. It is zero
  // for just the slots on which the likelihood does not depend.
  [[nodiscard]] std::vector<double> curvature(std::span<const double> weights) const;

  [[nodiscard]] LikelihoodForms forms() const;
  // Worlds with no answer, which are left out.
  [[nodiscard]] std::size_t unsolved_worlds() const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace kumiko
