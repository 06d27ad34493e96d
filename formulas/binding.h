#pragma once

// Which variables a condition gives values to.

#include <bitset>
#include <span>

#include "formulas/program.h"
#include "formulas/program_limits.h"

namespace kumiko {

using VariableSet = std::bitset<kMaxVariables>;  // Indexed by VariableId.

[[nodiscard]] VariableSet variable_set(std::span<const VariableId> variables);

// The variables that occur outside any quantifier, count or aggregate of their own.
[[nodiscard]] VariableSet free_variables(const Term& term);
[[nodiscard]] VariableSet free_variables(const Formula& formula);

// Those that need no binding, as they can range over their type.
[[nodiscard]] VariableSet symbolic_variables(const Statement& statement);

// Whether it is a `!=` whose negation is `==`. An empty least or greatest makes both false.
[[nodiscard]] bool negates_an_equation(const Formula& formula);

// `known`, and the variables that are confined to finitely many values wherever `formula` holds
// (or fails, if `negated`). With negations pushed inward:
// - a positive atom binds the variables that are whole arguments;
// - `x == term`, either way round, binds x once the term's variables are bound;
// - a conjunction binds what its operands bind in any order, and a disjunction what all bind;
// - `exists` binds what its body does, its own variables included;
// - nothing else binds.
[[nodiscard]] VariableSet bound_variables(const Formula& formula, VariableSet known,
                                          bool negated = false);

}  // namespace kumiko
