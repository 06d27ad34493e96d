#pragma once

// Conditions that keep out the groundings which the evidence decides, as those have no cost.

#include "formulas/alchemy/translation.h"

namespace kumiko::mln {

// Where the evidence makes a formula true, and where it does not make it false.
[[nodiscard]] Formula certainly(const Formula& formula, const Translation& translation);
[[nodiscard]] Formula possibly(const Formula& formula, const Translation& translation);

// Holds where two open literals have one atom with both signs. Throws a Fault.
[[nodiscard]] Formula tautologous(std::span<const Formula> literals, const Program& program,
                                  Location location);

}  // namespace kumiko::mln
