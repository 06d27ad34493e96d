#pragma once

// Around a cycle of two-valued choices, the number of neighbours that differ is even. Messages
// between single choices cannot see that, so their bound lets every pair have its way even where
// the pairs' signs make this impossible. Here each pair on a cycle of three or four gets a variable
// that says whether the two differ, and which takes over the pair's score. Hard clauses then state
// each cycle's parity, which gives its cycle inequalities (Barahona and Mahjoub, "On the cut
// polytope", 1986) to any method that relaxes the problem.

#include <array>
#include <optional>
#include <vector>

#include "engine/solve/problem.h"

namespace kumiko {

// Has the same answers and scores as the problem that it was made from.
struct CycleProblem {
  [[nodiscard]] Assignment extend(const Assignment& original) const;
  [[nodiscard]] Assignment restrict(const Assignment& values) const;

  Problem problem;
  // By variable: the two original ones whose difference it is, or the one that it is and kNoId.
  std::vector<std::array<std::uint32_t, 2>> sources;
};

// Nothing, unless many pairs lie on short cycles whose signs conflict.
[[nodiscard]] std::optional<CycleProblem> state_short_cycles(const Problem& problem);

}  // namespace kumiko
