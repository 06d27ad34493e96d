// The planner's queries: from conjuncts to steps.

#include <algorithm>
#include <stdexcept>
#include <utility>

#include "engine/ground/join_order.h"
#include "engine/ground/planner.h"
#include "engine/ground/world_limits.h"

namespace kumiko {
namespace {

using Kind = Formula::Kind;

// The unbound symbolic variable of the conjuncts that has the fewest values, as far as is known.
std::optional<VariableId> variable_to_range(const Program& program, const Scope& scope,
                                            const std::vector<Formula>& conjuncts) {
  std::optional<VariableId> best;
  const auto size = [&](VariableId id) {
    const Type& type = program.types[scope.variables[id].type];
    return type.closed ? type.constants.size() : SIZE_MAX;
  };
  for (const VariableId id : members(free_variables(all_of(conjuncts)))) {
    if (scope.columns[id] != kNoId || !is_symbolic(scope.variables[id].type)) continue;
    if (!best || size(id) < size(*best)) best = id;
  }
  return best;
}

}  // namespace

VariableSet Scope::bound() const {
  VariableSet bound;
  for (VariableId id = 0; id < columns.size(); ++id) {
    bound[id] = columns[id] != kNoId;
  }
  return bound;
}

void Planner::charge(const Scope& scope, std::size_t work) {
  if (std::exchange(charged_, scope.statement) != scope.statement) work_ = 0;
  work_ += work;
  if (work_ <= kMaxPlanningWork) return;
  throw InputError(
      program().sources.diagnose(scope.statement->location, Severity::error, Code::past_limit,
                                 "this is too long or too deeply nested to plan; split "
                                 "it, with `define` or into several formulas"));
}

void Planner::bind(Scope& scope, const Formula& query, const VariableSet& wanted) {
  std::vector<Formula> pending = conjuncts_of(all_of({query}));
  const std::optional<Point> last_distinct = run(scope, pending, wanted);
  if (!pending.empty()) throw std::logic_error("a checked condition has no join order");

  if (last_distinct) {
    std::vector<ColumnId> identity{row_number(last_distinct->step)};
    for (const VariableId id : members(scope.bound() & wanted & ~last_distinct->bound)) {
      identity.push_back(scope.columns[id]);
    }
    keep_distinct(scope, std::move(identity));
  }
  for (const VariableId id : members(wanted & ~scope.bound())) range(scope, id);
}

std::optional<Planner::Point> Planner::run(Scope& scope, std::vector<Formula>& pending,
                                           const VariableSet& wanted) {
  const JoinOrder order(model_, scope.variables, wanted);
  order.sort(pending);
  std::optional<Point> last_distinct;
  while (!pending.empty()) {
    charge(scope, pending.size() + scope.variables.size());
    const VariableSet bound = scope.bound();
    const auto note_repeats = [&, step = scope.step] {
      if (!last_distinct && !includes(wanted | bound, scope.bound())) last_distinct = {step, bound};
    };
    const std::optional<std::size_t> next = order.next(pending, bound);
    if (!next) {
      const std::optional<VariableId> id = variable_to_range(program(), scope, pending);
      if (!id) break;
      range(scope, *id);
      note_repeats();
      continue;
    }
    Formula conjunct = std::move(pending[*next]);
    pending.erase(pending.begin() + *next);
    if (includes(bound, free_variables(conjunct))) {
      filter(scope, truth(scope, conjunct));
    } else if (conjunct.kind == Kind::comparison && !is_in_range(conjunct)) {
      equate(scope, conjunct);
    } else {
      if (conjunct.kind == Kind::atom) {
        join(scope, conjunct, pending);
      } else if (is_in_range(conjunct)) {
        span(scope, conjunct);
      } else {
        unite(scope, conjunct);
        if (!includes(scope.bound(), free_variables(conjunct))) pending.push_back(conjunct);
      }
      note_repeats();
    }
  }
  return last_distinct;
}

IndexSpec Planner::index_for(const Scope& scope, const Formula& atom) const {
  IndexSpec index{.table = atom.predicate};
  const std::vector<TypeId>& types = predicate_of(program(), atom.predicate).types;
  for (std::uint32_t i = 0; expects_infinities_ && i < types.size(); ++i) {
    const Term& argument = atom.terms[i];
    const bool is_scored = argument.kind == Term::Kind::variable && scope.scored[argument.value];
    if (types[i] == kDoubleType && !is_scored) index.finite.push_back(i);
  }
  return index;
}

void Planner::join(Scope& scope, const Formula& atom, std::vector<Formula>& pending) {
  const VariableSet bound = scope.bound();
  IndexSpec index = index_for(scope, atom);
  std::vector<Term> keys;
  for (std::uint32_t i = 0; i < atom.terms.size(); ++i) {
    if (atom.terms[i].kind == Term::Kind::wildcard) continue;
    const bool is_key = includes(bound, free_variables(atom.terms[i]));
    (is_key ? index.keys : index.outputs).push_back(i);
    if (is_key) keys.push_back(atom.terms[i]);
  }
  std::vector<ColumnId> present;
  add_presence(scope, keys, present);
  for (const ColumnId column : present) filter(scope, column);
  advance(
      scope,
      {.kind = Step::Kind::join, .parameter = indexes_.add(index), .columns = terms(scope, keys)});

  for (const std::uint32_t position : index.outputs) {
    const Term& argument = atom.terms[position];
    const ColumnId field =
        plan_.columns.add({.kind = Column::Kind::field, .parameter = position, .step = scope.step});
    if (argument.kind == Term::Kind::variable && scope.columns[argument.value] == kNoId) {
      scope.columns[argument.value] = field;
      continue;
    }
    // A repeated variable, or a term that cannot be computed yet, is compared when it can be.
    if (scope.columns.size() == kMaxVariables) {
      throw InputError(program().sources.diagnose(
          argument.location, Severity::error, Code::past_limit,
          "this statement has too many variables and computed arguments; split it with `define`"));
    }
    const Term found{.kind = Term::Kind::variable,
                     .type = argument.type,
                     .value = static_cast<Value>(scope.columns.size())};
    scope.variables.push_back({.type = argument.type});
    scope.columns.push_back(field);
    pending.push_back({.kind = Kind::comparison, .terms = {found, argument}});
  }
}

void Planner::equate(Scope& scope, const Formula& equation) {
  const Term& left = equation.terms[0];
  const int target =
      left.kind == Term::Kind::variable && scope.columns[left.value] == kNoId ? 0 : 1;
  std::vector<ColumnId> present;
  add_presence(scope, equation.terms, present);
  scope.columns[equation.terms[target].value] = term(scope, equation.terms[1 - target]);
  for (const ColumnId column : present) filter(scope, column);
}

// A disjunction's branches, or the one body of an `exists`, as a source of values. What a branch
// cannot test yet is left out; the caller then tests the whole once it can.
void Planner::unite(Scope& scope, const Formula& alternatives) {
  const VariableSet gained = bound_by(alternatives, scope.bound()) & ~scope.bound();
  const ColumnId parent_row = row_number(scope.step);
  Step merge{.kind = Step::Kind::merge};
  std::vector<Scope> branches;
  for (const Formula& alternative : alternatives.operands) {
    Scope& branch = branches.emplace_back(scope);
    std::vector<Formula> pending = conjuncts_of(alternative);
    run(branch, pending, gained);
    for (const VariableId own : alternatives.variables) {
      if (branch.columns[own] == kNoId) require_values(branch, own);
    }
    merge.branches.push_back(branch.step);
    merge.columns.push_back(parent_row);
  }
  advance(scope, std::move(merge));

  std::vector<ColumnId> identity{parent_row};
  for (const VariableId id : members(gained)) {
    Column merged{.kind = Column::Kind::merged, .step = scope.step};
    for (const Scope& branch : branches) merged.operands.push_back(branch.columns[id]);
    identity.push_back(scope.columns[id] = plan_.columns.add(merged));
  }
  keep_distinct(scope, std::move(identity));
}

void Planner::span(Scope& scope, const Formula& membership) {
  const std::vector<Term>& ends = membership.terms[1].operands;
  std::vector<ColumnId> present;
  add_presence(scope, ends, present);
  for (const ColumnId column : present) filter(scope, column);
  const std::vector<ColumnId> columns = terms(scope, ends);
  advance(scope, {.kind = Step::Kind::span, .columns = columns});
  const ColumnId offset = plan_.columns.add({.kind = Column::Kind::field, .step = scope.step});
  scope.columns[membership.terms[0].value] = sum(columns[0], offset);
}

void Planner::range(Scope& scope, VariableId variable) {
  advance(scope, {.kind = Step::Kind::range, .parameter = scope.variables[variable].type});
  scope.columns[variable] = plan_.columns.add({.kind = Column::Kind::field, .step = scope.step});
}

void Planner::require_values(Scope& scope, VariableId variable) {
  const TypeId type = scope.variables[variable].type;
  if (is_symbolic(type) && model_.vocabulary[type].size() == 0) {
    filter(scope, derive({.kind = Column::Kind::type_size, .parameter = type}));
  }
}

void Planner::filter(Scope& scope, ColumnId truth) {
  advance(scope, {.kind = Step::Kind::filter, .columns = {truth}});
}

void Planner::keep_distinct(Scope& scope, std::vector<ColumnId> columns) {
  // Outer columns first: rows that already rise in that order need no hashing.
  std::ranges::sort(columns, {},
                    [&](ColumnId id) { return std::pair(plan_.columns[id].step, id); });
  std::erase_if(columns, [&](ColumnId id) { return plan_.columns[id].step == kRootStep; });
  advance(scope, {.kind = Step::Kind::distinct, .columns = std::move(columns)});
}

void Planner::advance(Scope& scope, Step step) {
  step.parent = scope.step;
  scope.step = plan_.steps.add(step);
}

}  // namespace kumiko
