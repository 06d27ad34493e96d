#pragma once

#include <random>
#include <vector>

#include "engine/learn/activity.h"
#include "engine/learn/sparse_weights.h"
#include "engine/learn/training_set.h"

namespace kumiko {

// Learns one world at a time from the difference between its target and the best answer: by the
// perceptron's fixed step (Collins 2002), or by 1-best MIRA's least step that separates them by the
// loss (Crammer et al. 2006). The model's weights are the running ones.
//
// AdaGrad (Duchi et al. 2011) gives each weight a step of its own, which shrinks as it is used.
// Here it first adds Gumbel noise to the atoms' scores, so that both answers are roughly drawn from
// the model (Papandreou and Yuille 2011). That follows the likelihood's gradient without any sums.
class OnlineLearner {
 public:
  OnlineLearner(TrainingSet& set, const TrainingOptions& options);

  EpochReport run_epoch();
  // Of the running weights, over all steps.
  [[nodiscard]] SparseWeights average() const;

 private:
  void learn_from(Example& example, EpochReport& report);
  // Sets `difference_` to the target less the best answer. False if no answer is found.
  bool find_difference(Example& example);
  void draw_noise(const Example& example);
  void collect_changes(const FeatureRows& features);
  void update(double step);

  struct Change {
    std::uint32_t slot;
    double value;
  };

  TrainingSet& set_;
  const TrainingOptions& options_;
  std::vector<double>& weights_;
  Grounder grounder_;
  Objective objective_;
  std::mt19937_64 random_;
  std::vector<std::uint32_t> order_;
  std::vector<Sign> signs_;  // By slot.
  // Each update, times the number of steps before it. The average follows from these.
  std::vector<double> late_updates_;
  double steps_ = 0;
  std::vector<float> squared_changes_;  // By slot, for AdaGrad.
  std::vector<double> noise_;

  Assignment target_;
  Activity difference_;
  std::vector<Change> changes_;
  IdIndex change_index_;
};

}  // namespace kumiko
