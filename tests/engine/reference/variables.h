#pragma once

// What the text of a formula says about its variables.

#include <functional>
#include <set>

#include "formulas/program.h"

namespace kumiko::reference {

using VariableSet = std::set<VariableId>;

[[nodiscard]] std::optional<VariableId> as_variable(const Term& term);

// Those that no quantifier, count or aggregate within it binds.
[[nodiscard]] VariableSet free_variables(const Term& term);
[[nodiscard]] VariableSet free_variables(const Formula& formula);

// Those that get their values from the condition's atoms and equations.
[[nodiscard]] VariableSet bound_variables(const Formula& condition);

// Visits the formula and each one within it, those of aggregates too.
void for_each_subformula(const Formula& formula, const std::function<void(const Formula&)>& visit);

}  // namespace kumiko::reference
