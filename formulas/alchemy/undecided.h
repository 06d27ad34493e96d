#pragma once

// Conditions that keep out the groundings which the evidence decides, as those have no cost.

#include "formulas/alchemy/translation.h"

namespace kumiko::mln {

// Each takes a signed atom of an open predicate, perhaps under `exists` and beside guards.
[[nodiscard]] Formula certainly(const Formula& literal, const Translation& translation);
[[nodiscard]] Formula possibly(const Formula& literal, const Translation& translation);

// Holds where two such literals have one atom with both signs.
[[nodiscard]] Formula tautologous(std::span<const Formula> literals, const Program& program);

}  // namespace kumiko::mln
