#pragma once

// A tape sees arithmetic and comparisons, but not where the grounder finds two Doubles equal by
// their bits. This finds the statements in which that can happen to a world's Doubles.

#include <optional>

#include "formulas/program.h"

namespace kumiko {

struct DoubleRoles {
  // The first statement that looks something up by a Double, or holds one against another value.
  std::optional<Location> looks_up;
  // Whether groundings or defined facts count once if their Doubles happen to be equal.
  bool merges_ties = false;
};

// For a program whose observed predicates have at most one Double for each value of the rest.
[[nodiscard]] DoubleRoles find_double_roles(const Program& program);

}  // namespace kumiko
