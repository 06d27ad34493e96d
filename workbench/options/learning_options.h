#pragma once

#include <string>

#include "engine/learn/training.h"
#include "workbench/options/options.h"

namespace kumiko {

// The options of the learners, for train and compare.
class LearningOptions {
 public:
  void declare(Options& options, TrainingOptions& learning);

  // Throws UsageError for an option that belongs to another learner than the chosen one.
  void refuse_idle(const TrainingOptions& learning) const;
  [[nodiscard]] bool has_online_option() const { return !online_option_.empty(); }

 private:
  std::string online_option_;
  std::string likelihood_option_;
};

}  // namespace kumiko
