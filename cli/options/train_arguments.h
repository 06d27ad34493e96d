#pragma once

#include "cli/options/shared_options.h"
#include "runtime/options/learning_options.h"
#include "workbench/requests.h"

namespace kumiko {

// The options of training, besides the model and the data.
class TrainArguments {
 public:
  void declare(Options& options);

  // Checks the options and finds the data. Throws InputError and UsageError.
  [[nodiscard]] TrainRequest request(const Inputs& inputs) const;

 private:
  TrainRequest request_;
  DevRequest dev_;
  std::vector<std::string> unlabelled_;
};

}  // namespace kumiko
