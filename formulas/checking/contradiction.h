#pragma once

#include <optional>

#include "formulas/program.h"

namespace kumiko::pml {

// Looks among the atoms and comparisons that a formula conjoins for one that cannot hold with those
// before it. Finding none does not prove that the formula can hold.
[[nodiscard]] std::optional<Location> find_contradiction(const Formula& formula);

}  // namespace kumiko::pml
