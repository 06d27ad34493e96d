#include "tests/engine/reference/variables.h"

#include <algorithm>

namespace kumiko::reference {
namespace {

using Kind = Formula::Kind;

VariableSet free_in(const std::vector<Term>& terms, const std::vector<Formula>& formulas,
                    const std::vector<VariableId>& quantified) {
  VariableSet free;
  for (const Term& term : terms) free.merge(free_variables(term));
  for (const Formula& formula : formulas) free.merge(free_variables(formula));
  for (const VariableId variable : quantified) free.erase(variable);
  return free;
}

VariableSet bound_when(const Formula& formula, bool truth, VariableSet bound);

VariableSet bound_by_operand(const Formula& formula, std::size_t operand, bool truth,
                             const VariableSet& bound) {
  const bool is_premise = formula.kind == Kind::implication && operand == 0;
  return bound_when(formula.operands[operand], truth != is_premise, bound);
}

VariableSet bound_by_some_operand(const Formula& formula, bool truth, VariableSet bound) {
  // An equation may have to wait for an operand to its right.
  const std::size_t size = formula.operands.size();
  for (std::size_t step = 0; step < size * size; ++step) {
    bound = bound_by_operand(formula, step % size, truth, bound);
  }
  return bound;
}

VariableSet bound_by_every_operand(const Formula& formula, bool truth, const VariableSet& bound) {
  VariableSet common = free_variables(formula);
  for (std::size_t operand = 0; operand < formula.operands.size(); ++operand) {
    const VariableSet here = bound_by_operand(formula, operand, truth, bound);
    std::erase_if(common, [&](VariableId variable) { return !here.contains(variable); });
  }
  common.insert(bound.begin(), bound.end());
  return common;
}

VariableSet bound_by_equation(const Formula& equation, VariableSet bound) {
  for (const std::size_t side : {0, 1}) {
    const auto variable = as_variable(equation.terms[side]);
    if (variable && std::ranges::includes(bound, free_variables(equation.terms[1 - side]))) {
      bound.insert(*variable);
    }
  }
  return bound;
}

// `bound`, and the variables that have few values once the formula is known to have that truth.
VariableSet bound_when(const Formula& formula, bool truth, VariableSet bound) {
  switch (formula.kind) {
    case Kind::atom:
      for (const Term& term : formula.terms) {
        if (truth && as_variable(term)) bound.insert(*as_variable(term));
      }
      return bound;
    case Kind::comparison:
      if (formula.relation != (truth ? Relation::equal : Relation::unequal)) return bound;
      return bound_by_equation(formula, bound);
    case Kind::negation:
      return bound_when(formula.operands[0], !truth, bound);
    case Kind::conjunction:
    case Kind::disjunction:
    case Kind::implication:
      return (formula.kind == Kind::conjunction) == truth
                 ? bound_by_some_operand(formula, truth, bound)
                 : bound_by_every_operand(formula, truth, bound);
    case Kind::exists:
    case Kind::forall:
      if ((formula.kind == Kind::exists) != truth) return bound;
      return bound_when(formula.operands[0], truth, bound);
    default:
      return bound;
  }
}

void for_each_subformula(const Term& term, const std::function<void(const Formula&)>& visit) {
  for (const Term& operand : term.operands) for_each_subformula(operand, visit);
  for (const Formula& condition : term.condition) reference::for_each_subformula(condition, visit);
}

}  // namespace

std::optional<VariableId> as_variable(const Term& term) {
  if (term.kind != Term::Kind::variable) return std::nullopt;
  return static_cast<VariableId>(term.value);
}

VariableSet free_variables(const Term& term) {
  if (const auto variable = as_variable(term)) return {*variable};
  return free_in(term.operands, term.condition, term.variables);
}

VariableSet free_variables(const Formula& formula) {
  return free_in(formula.terms, formula.operands, formula.variables);
}

VariableSet bound_variables(const Formula& condition) { return bound_when(condition, true, {}); }

void for_each_subformula(const Formula& formula, const std::function<void(const Formula&)>& visit) {
  visit(formula);
  for (const Term& term : formula.terms) for_each_subformula(term, visit);
  for (const Formula& operand : formula.operands) for_each_subformula(operand, visit);
}

}  // namespace kumiko::reference
