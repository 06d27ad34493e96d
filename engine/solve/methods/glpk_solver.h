#pragma once

// The only user of GLPK. Rows enter the relaxation when its solution violates them, and columns
// with their first row; branch and bound starts only if the last solution is fractional.

#include <cstdint>
#include <optional>
#include <unordered_map>
#include <vector>

#include "engine/solve/budget.h"
#include "engine/solve/methods/tableau.h"

namespace kumiko {

// The statuses of rows and columns, by key. It is only a hint for a similar program, so keys may
// collide. GLPK's own objects cannot be kept, as they belong to one thread.
using Basis = std::vector<std::pair<std::uint64_t, std::uint8_t>>;
using BasisIndex = std::unordered_map<std::uint64_t, std::uint8_t>;

struct GlpkResult {
  // By column: the best answer found, or else the last relaxation's, rounded. Empty with neither.
  Assignment values;
  double bound = kInfinity;  // Minus infinity if the program is infeasible.
  bool is_finished = false;  // The values are optimal, if the program suits GLPK.
  Basis basis;
  // In place of branching. It leaves out the dearest directions, which would all lead down to
  // `reach` or below.
  std::optional<Tableau> tableau;
  double reach = -kInfinity;
};

// The difference between two answers' scores that GLPK may overlook.
[[nodiscard]] double glpk_tolerance(const LinearProgram& program);
// Whether the scores have no finer detail than that.
[[nodiscard]] bool suits_glpk(const LinearProgram& program);

struct GlpkPlan {
  const BasisIndex& hint;
  double most_branching;  // In work.
  bool wants_tableau;     // If the relaxation is fractional, and small enough.
};

// If GLPK fails within, for want of memory or of precision, the result is empty.
[[nodiscard]] GlpkResult solve_with_glpk(const LinearProgram& program, const GlpkPlan& plan,
                                         Budget& budget);

}  // namespace kumiko
