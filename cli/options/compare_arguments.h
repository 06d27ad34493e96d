#pragma once

#include "cli/options/shared_options.h"
#include "runtime/options/learning_options.h"
#include "workbench/compare/compare.h"

namespace kumiko {

// What to train on, and what to score.
void declare_division(Options& options, CompareRequest& request);

// The options of comparing systems.
class CompareArguments {
 public:
  void declare(Options& options);

  [[nodiscard]] CompareRequest request() const;
  [[nodiscard]] bool all_measures() const { return all_measures_; }

 private:
  Inputs inputs_;
  CompareRequest request_;
  bool all_measures_ = false;
};

}  // namespace kumiko
