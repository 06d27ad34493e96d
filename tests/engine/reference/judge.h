#pragma once

#include <string>
#include <vector>

#include "engine/solve/inference.h"
#include "tests/engine/reference/checker.h"

namespace kumiko::reference {

struct Setting {
  std::string name;
  InferenceOptions options;
};

// The ways to run inference, which must all find the same best score.
[[nodiscard]] std::vector<Setting> all_settings();

// Holds answers against enumeration, which it does once.
class Judge {
 public:
  Judge(const Checker& checker, const Program& program);
  // For a world with no stages that is too large to enumerate: takes another answer's word for the
  // best score, and lets an answer stop at a limit if its bound is true.
  Judge(const Checker& checker, const Answer& peer);

  // What is wrong with the answer; empty if nothing is.
  [[nodiscard]] std::string fault(const Answer& answer, const InferenceOptions& options) const;

 private:
  [[nodiscard]] std::string fault_in_score(const Answer& answer, const Assignment& assignment,
                                           const InferenceOptions& options) const;

  const Checker& checker_;
  bool is_staged_ = false;
  bool needs_proof_ = true;
  std::optional<double> best_;  // Only without stages.
};

}  // namespace kumiko::reference
