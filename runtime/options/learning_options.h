#pragma once

// The options of the learners. A user can choose them, and a model's `training:` statements give
// their defaults.

#include <set>
#include <string>

#include "engine/learn/training.h"
#include "runtime/options/options.h"

namespace kumiko {

// Such as "max-passes".
using OptionNames = std::set<std::string, std::less<>>;

// Each option that is then given sets its field of `learning`, and leaves its name in `chosen`.
void declare_learning(Options& options, TrainingOptions& learning, OptionNames& chosen);

// Takes the program's defaults for the fields of `asked` that are neither `chosen` nor changed.
// Throws InputError for a bad `training:` statement, and UsageError for a chosen option that the
// learner would ignore.
[[nodiscard]] TrainingOptions settle_learning(const Program& program, const TrainingOptions& asked,
                                              const OptionNames& chosen);

}  // namespace kumiko
