#pragma once

// Looks for a fact or two under which a formula holds, where it does not in general.

#include <vector>

#include "workbench/suggest/evidence.h"

namespace kumiko::suggestion {

// What may be said of a premise's keys, with the cases in which it is so.
struct Condition {
  Conjunct conjunct;
  BySide<Bits> holds;
};

[[nodiscard]] std::vector<Condition> conditions_on(const Sample& sample, const Premise& premise,
                                                   const BySide<Cases>& cases);

// The best few forms of `plain` with conditions, weighed. It has one Labels, for any premise.
// Adds to `tried` how many were counted.
[[nodiscard]] std::vector<Candidate> with_conditions(const Observation& seen,
                                                     const std::vector<Condition>& conditions,
                                                     const Candidate& plain, std::size_t& tried);

}  // namespace kumiko::suggestion
