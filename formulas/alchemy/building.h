#pragma once

// Builders of terms and formulas, which fold truth values away.

#include "formulas/program.h"

namespace kumiko::mln {

inline Term constant_term(TypeId type, Value value) { return {.type = type, .value = value}; }
inline Term real_term(double real) { return constant_term(kDoubleType, from_real(real)); }
inline Term variable_term(TypeId type, std::size_t id) {
  return {.kind = Term::Kind::variable, .type = type, .value = static_cast<Value>(id)};
}
inline bool is_same(const Term& a, const Term& b) {
  return a.kind == b.kind && a.type == b.type && a.value == b.value;
}

inline Formula truth(bool value) {
  return {.kind = value ? Formula::Kind::conjunction : Formula::Kind::disjunction};
}
inline bool is_always(const Formula& formula, bool value) {
  return formula.kind == truth(value).kind && formula.operands.empty();
}
inline Formula atom(PredicateId predicate, std::vector<Term> arguments) {
  return {.kind = Formula::Kind::atom, .predicate = predicate, .terms = std::move(arguments)};
}

[[nodiscard]] Formula compared(Term left, Relation relation, Term right);
[[nodiscard]] Formula negated(Formula formula);
[[nodiscard]] inline Formula with_sign(Formula formula, bool positive) {
  return positive ? std::move(formula) : negated(std::move(formula));
}
[[nodiscard]] Formula all(std::vector<Formula> operands);
[[nodiscard]] Formula any(std::vector<Formula> operands);
[[nodiscard]] Formula exists(std::vector<VariableId> variables, Formula body);

// Calls `visit` with each argument of each atom and comparison.
template <class SomeFormula, class Visit>
void for_each_argument(SomeFormula& formula, const Visit& visit) {
  for (auto& term : formula.terms) visit(term);
  for (auto& operand : formula.operands) for_each_argument(operand, visit);
}

// Appends bytes that are the same only for the same formula.
void append_key(const Formula& formula, std::string& key);

}  // namespace kumiko::mln
