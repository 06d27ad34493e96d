#include "formulas/binding.h"

#include <deque>

#include "formulas/walk.h"

namespace kumiko {
namespace {

// Every quantified variable has an id of its own, so subtracting them all is enough.
template <class Part>
VariableSet free_variables_of(const Part& part) {
  VariableSet used;
  VariableSet quantified;
  walk(
      part, [&](const Formula& formula) { quantified |= variable_set(formula.variables); },
      [&](const Term& term) {
        if (term.kind == Term::Kind::variable) used.set(term.value);
        quantified |= variable_set(term.variables);
      });
  return used & ~quantified;
}

// Repeats one pass over the whole formula. Each branch of a disjunction keeps what it has bound
// between passes; a fixpoint at every level would take time exponential in the depth.
class Fixpoint {
 public:
  VariableSet run(const Formula& formula, VariableSet bound, bool negated) {
    do {
      changed_ = false;
      next_branch_ = 0;
      visit(formula, negated, bound);
    } while (changed_);
    return bound;
  }

 private:
  void visit(const Formula& formula, bool negated, VariableSet& bound) {
    using Kind = Formula::Kind;
    switch (formula.kind) {
      case Kind::atom:
        if (negated) return;
        for (const Term& term : formula.terms) bind(term, bound);
        return;
      case Kind::comparison:
        if (negated ? !negates_an_equation(formula) : formula.relation != Relation::equal) return;
        for (const int side : {0, 1}) {
          if ((free_variables(formula.terms[side]) & ~bound).none()) {
            bind(formula.terms[1 - side], bound);
          }
        }
        return;
      case Kind::negation:
        return visit(formula.operands[0], !negated, bound);
      case Kind::conjunction:
      case Kind::disjunction:
        if (negated == (formula.kind == Kind::conjunction)) {
          return visit_branches(formula, negated, bound);
        }
        for (const Formula& operand : formula.operands) visit(operand, negated, bound);
        return;
      case Kind::implication:
        if (!negated) return;
        visit(formula.operands[0], false, bound);
        return visit(formula.operands[1], true, bound);
      case Kind::exists:
      case Kind::forall:
        if (negated == (formula.kind == Kind::forall)) visit(formula.operands[0], negated, bound);
        return;
      default:
        return;
    }
  }

  void visit_branches(const Formula& formula, bool negated, VariableSet& bound) {
    if (formula.operands.empty()) return;
    VariableSet in_all = VariableSet().set();
    for (const Formula& operand : formula.operands) {
      if (next_branch_ == branches_.size()) branches_.emplace_back();
      VariableSet& branch = branches_[next_branch_++];
      branch |= bound;
      visit(operand, negated, branch);
      in_all &= branch;
    }
    bound |= in_all;
  }

  void bind(const Term& term, VariableSet& bound) {
    if (term.kind != Term::Kind::variable || bound.test(term.value)) return;
    bound.set(term.value);
    changed_ = true;
  }

  std::deque<VariableSet> branches_;
  std::size_t next_branch_ = 0;
  bool changed_ = false;
};

}  // namespace

VariableSet variable_set(std::span<const VariableId> variables) {
  VariableSet set;
  for (const VariableId variable : variables) set.set(variable);
  return set;
}

VariableSet free_variables(const Term& term) { return free_variables_of(term); }
VariableSet free_variables(const Formula& formula) { return free_variables_of(formula); }

VariableSet symbolic_variables(const Statement& statement) {
  VariableSet set;
  for (VariableId id = 0; id < statement.variables.size(); ++id) {
    set.set(id, is_symbolic(statement.variables[id].type));
  }
  return set;
}

bool negates_an_equation(const Formula& formula) {
  if (formula.kind != Formula::Kind::comparison || formula.relation != Relation::unequal)
    return false;
  bool plain = true;
  for_each_term(formula, [&](const Term& term) {
    plain &= term.kind != Term::Kind::least && term.kind != Term::Kind::greatest;
  });
  return plain;
}

VariableSet bound_variables(const Formula& formula, VariableSet known, bool negated) {
  return Fixpoint().run(formula, known, negated);
}

}  // namespace kumiko
