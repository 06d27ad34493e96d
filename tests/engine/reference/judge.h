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

constexpr bool is_limited(Status status) {
  return status == Status::limit_reached || status == Status::unsolved;
}

// Holds answers against enumeration, which it does once.
class Judge {
 public:
  Judge(const Checker& checker, const Program& program);
  // For a world with no stages that is too large to enumerate: takes another answer's word for the
  // best score.
  Judge(const Checker& checker, const Answer& peer);

  // What is wrong with the answer; empty if nothing is. With `may_stop`, it may have reached a
  // limit, provided that its bound is true.
  [[nodiscard]] std::string fault(const Answer& answer, const InferenceOptions& options,
                                  bool may_stop = false) const;

 private:
  [[nodiscard]] std::string fault_in_score(const Answer& answer, const Assignment& assignment,
                                           const InferenceOptions& options) const;

  const Checker& checker_;
  bool is_staged_ = false;
  std::optional<double> best_;  // Only without stages.
};

}  // namespace kumiko::reference
