#pragma once

#include <functional>
#include <random>
#include <vector>

#include "engine/learn/likelihood.h"

namespace kumiko {

// Maximises the conditional likelihood, with an L2 penalty. Choosing the targets and L-BFGS take
// turns until the targets stay the same (Sasano and Kurohashi 2011); where all answers of least
// loss are summed over and no stage reads a target, one turn is all it takes.
class LbfgsLearner {
 public:
  // The model holds the best weights so far during each call.
  using OnEpoch = std::function<void(const EpochReport&)>;

  LbfgsLearner(TrainingSet& set, const TrainingOptions& options);

  // Learns from the next start. The last epoch's loss is the objective that it reached.
  void run_start(const OnEpoch& on_epoch);

  [[nodiscard]] LikelihoodForms forms() const { return likelihood_.forms(); }

 private:
  struct Coordinate {
    std::uint32_t slot;
    double unit;  // The weight is this times the coordinate.
  };

  void find_coordinates();
  void shake();
  double evaluate(std::span<const double> point, std::span<double> gradient);
  void descend(const OnEpoch& on_epoch);
  void end_epoch(const OnEpoch& on_epoch);

  TrainingSet& set_;
  const LikelihoodOptions& options_;
  Interruption interruption_;
  std::vector<double>& weights_;
  const std::vector<double> first_weights_;
  const std::vector<Sign> signs_;  // By slot.
  Likelihood likelihood_;
  double unlabelled_weight_;
  std::uint64_t seed_;
  std::mt19937_64 random_;
  int starts_ = 0;

  std::vector<Coordinate> coordinates_;
  std::vector<double> trial_;     // By slot.
  std::vector<double> gradient_;  // By slot.
  double objective_ = 0;          // Of the model's weights.
  std::size_t passes_ = 0;        // In this epoch.
};

}  // namespace kumiko
