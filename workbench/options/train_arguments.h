#pragma once

#include "workbench/options/learning_options.h"
#include "workbench/options/shared_options.h"
#include "workbench/train.h"

namespace kumiko {

// The options of training, besides the model and the data.
class TrainArguments {
 public:
  void declare(Options& options);

  // Throws UsageError for an option that the chosen learner would ignore.
  void refuse_idle_options() const { learning_.refuse_idle(request_.options); }
  [[nodiscard]] bool has_online_option() const { return learning_.has_online_option(); }
  [[nodiscard]] const TrainingOptions& learning() const { return request_.options; }

  // Checks the options and finds the data. Throws InputError and UsageError.
  [[nodiscard]] TrainRequest request(const Inputs& inputs) const;

 private:
  TrainRequest request_;
  std::vector<std::string> dev_paths_;
  std::string dev_ids_;
  LearningOptions learning_;
};

}  // namespace kumiko
