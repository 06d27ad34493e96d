#pragma once

#include <string>

#include "workbench/suggest/family.h"
#include "workbench/suggest/sample.h"

namespace kumiko::suggestion {

// Such as "roleAtMostOne" or "titleExcludesLaterAuthor". Several candidates may have the same.
[[nodiscard]] std::string name_of(const Sample& sample, const Candidate& candidate);

// Its statements in the formula language, each line ended. An infinite penalty makes it hard. If it
// needs a table of labels, that is called `name` and "Pair".
[[nodiscard]] std::string statements_of(const Sample& sample, const Candidate& candidate,
                                        const std::string& name, double penalty);

}  // namespace kumiko::suggestion
