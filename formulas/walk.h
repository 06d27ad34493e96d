#pragma once

// Visits the parts of formulas and terms, outermost first.

#include <algorithm>

#include "formulas/program.h"

namespace kumiko {

// Calls `on_formula` and `on_term` for every part, those inside aggregates too.
template <class OnFormula, class OnTerm>
void walk(const Formula& formula, const OnFormula& on_formula, const OnTerm& on_term);

template <class OnFormula, class OnTerm>
void walk(const Term& term, const OnFormula& on_formula, const OnTerm& on_term) {
  on_term(term);
  for (const Formula& condition : term.condition) walk(condition, on_formula, on_term);
  for (const Term& operand : term.operands) walk(operand, on_formula, on_term);
}

template <class OnFormula, class OnTerm>
void walk(const Formula& formula, const OnFormula& on_formula, const OnTerm& on_term) {
  on_formula(formula);
  for (const Formula& operand : formula.operands) walk(operand, on_formula, on_term);
  for (const Term& term : formula.terms) walk(term, on_formula, on_term);
}

template <class OnFormula, class OnTerm>
void walk(const Factor& factor, const OnFormula& on_formula, const OnTerm& on_term) {
  walk(factor.condition, on_formula, on_term);
  walk(factor.formula, on_formula, on_term);
  for (const Term& term : factor.weight_arguments) walk(term, on_formula, on_term);
  walk(factor.scale, on_formula, on_term);
}

template <class OnFormula, class OnTerm>
void walk(const Rule& rule, const OnFormula& on_formula, const OnTerm& on_term) {
  for (const Term& term : rule.head) walk(term, on_formula, on_term);
  walk(rule.stage, on_formula, on_term);
  walk(rule.condition, on_formula, on_term);
}

template <class Part, class Visit>
void for_each_term(const Part& part, const Visit& visit) {
  walk(
      part, [](const Formula& /*unused*/) {}, visit);
}

template <class Part, class Visit>
void for_each_formula(const Part& part, const Visit& visit) {
  walk(part, visit, [](const Term& /*unused*/) {});
}

// Visits each formula that names a predicate: atoms, and `acyclic`.
template <class Part, class Visit>
void for_each_predicate_use(const Part& part, const Visit& visit) {
  for_each_formula(part, [&](const Formula& formula) {
    if (formula.kind == Formula::Kind::atom || formula.kind == Formula::Kind::acyclic) {
      visit(formula);
    }
  });
}

// Whether inference decides some atom of the formula.
inline bool reads_unknown(const Program& program, const Formula& formula) {
  bool found = false;
  for_each_predicate_use(formula, [&](const Formula& use) {
    found = found || program.predicates[use.predicate].is_unknown();
  });
  return found;
}

}  // namespace kumiko
