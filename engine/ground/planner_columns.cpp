// The planner's values: from terms and tests to columns.

#include <algorithm>

#include "engine/ground/planner.h"

namespace kumiko {
namespace {

bool may_have_no_value(const Program& program, const TextFunction& function) {
  return function.kind == TextFunction::Kind::match || program.types[function.to].closed;
}

}  // namespace

ColumnId Planner::derive(Column column) {
  for (const ColumnId operand : column.operands) {
    column.step = std::max(column.step, plan_.columns[operand].step);
  }
  return plan_.columns.add(column);
}

ColumnId Planner::sum(ColumnId left, ColumnId right) {
  return derive({.kind = Column::Kind::arithmetic,
                 .parameter = static_cast<Value>(Term::Kind::add),
                 .operands = {left, right}});
}

ColumnId Planner::compare(ColumnId left, Relation relation, ColumnId right) {
  return derive({.kind = Column::Kind::comparison,
                 .parameter = static_cast<Value>(relation),
                 .operands = {left, right}});
}

ColumnId Planner::row_number(StepId step) {
  return plan_.columns.add({.kind = Column::Kind::row, .step = step});
}

ColumnId Planner::over(const Scope& outer, const Scope& inner, Column column) {
  column.step = outer.step;
  column.inner = inner.step;
  column.operands.insert(column.operands.begin(), row_number(outer.step));
  return plan_.columns.add(column);
}

ColumnId Planner::term(const Scope& scope, const Term& term) {
  charge(scope, 1);
  if (term.kind == Term::Kind::constant) return constant(term.value);
  if (term.kind == Term::Kind::variable) return scope.columns[term.value];
  if (term.is_aggregate()) return aggregate(scope, term, term.kind);
  if (term.kind == Term::Kind::text) {
    return derive({.kind = Column::Kind::text,
                   .parameter = term.value,
                   .operands = terms(scope, term.operands)});
  }
  return derive({.kind = Column::Kind::arithmetic,
                 .parameter = static_cast<Value>(term.kind),
                 .operands = terms(scope, term.operands),
                 .real = term.operands[0].type == kDoubleType});
}

std::vector<ColumnId> Planner::terms(const Scope& scope, std::span<const Term> terms) {
  std::vector<ColumnId> columns;
  for (const Term& each : terms) columns.push_back(term(scope, each));
  return columns;
}

ColumnId Planner::aggregate(const Scope& scope, const Term& term, Term::Kind kind) {
  Scope inner = scope;
  bind(inner, normal_form(term.condition[0]), variable_set(term.variables));
  std::vector<ColumnId> present;
  add_presence(inner, term.operands, present);
  for (const ColumnId column : present) filter(inner, column);
  Column column{.kind = Column::Kind::aggregate, .parameter = static_cast<Value>(kind)};
  if (kind != Term::Kind::count) {
    column.operands = terms(inner, term.operands);
    column.real = term.type == kDoubleType;
  }
  return over(scope, inner, std::move(column));
}

void Planner::add_presence(const Scope& scope, std::span<const Term> terms,
                           std::vector<ColumnId>& found) {
  for (const Term& term : terms) {
    if (term.kind == Term::Kind::least || term.kind == Term::Kind::greatest) {
      found.push_back(aggregate(scope, term, Term::Kind::count));
    } else if (term.kind == Term::Kind::text &&
               may_have_no_value(program(), program().text_functions[term.value])) {
      found.push_back(
          compare(this->term(scope, term), Relation::unequal, constant(TextValues::kNoText)));
    } else if (!term.is_aggregate()) {
      add_presence(scope, term.operands, found);
    }
  }
}

ColumnId Planner::weight_block(const Scope& scope, WeightId weight,
                               std::span<const Term> arguments) {
  return derive({.kind = Column::Kind::weight_block,
                 .parameter = weight,
                 .operands = terms(scope, arguments.first(model_.weights.shape(weight).key_size))});
}

ColumnId Planner::weight_slot(const Scope& scope, WeightId weight,
                              std::span<const Term> arguments) {
  const ColumnId block = weight_block(scope, weight, arguments);
  return model_.weights.shape(weight).has_tail ? sum(block, term(scope, arguments.back())) : block;
}

ColumnId Planner::atom_block(const Scope& scope, const Formula& atom) {
  const BlockShape shape(program(), program().predicates[atom.predicate].types);
  return derive({.kind = Column::Kind::atom_block,
                 .parameter = atom.predicate,
                 .operands = terms(scope, std::span(atom.terms).first(shape.key_size))});
}

ColumnId Planner::atom_place(const Scope& scope, const Formula& atom) {
  const BlockShape shape(program(), program().predicates[atom.predicate].types);
  return shape.has_tail ? term(scope, atom.terms.back()) : constant(0);
}

// An atom, a comparison or `undefined`, supposing that its terms have values.
ColumnId Planner::test(const Scope& scope, const Formula& formula) {
  if (is_in_range(formula)) {
    const ColumnId member = term(scope, formula.terms[0]);
    const std::vector<ColumnId> ends = terms(scope, formula.terms[1].operands);
    return derive({.kind = Column::Kind::conjunction,
                   .operands = {compare(member, Relation::at_least, ends[0]),
                                compare(member, Relation::at_most, ends[1])}});
  }
  if (formula.kind == Formula::Kind::comparison) {
    return derive({.kind = Column::Kind::comparison,
                   .parameter = static_cast<Value>(formula.relation),
                   .operands = terms(scope, formula.terms),
                   .real = formula.terms[0].type == kDoubleType});
  }
  if (formula.kind == Formula::Kind::undefined) {
    const ColumnId listed =
        derive({.kind = Column::Kind::is_listed,
                .operands = {weight_slot(scope, formula.weight, formula.terms)}});
    return derive({.kind = Column::Kind::negation, .operands = {listed}});
  }
  IndexSpec index = index_for(scope, formula);
  Column contains{.kind = Column::Kind::contains};
  for (std::uint32_t i = 0; i < formula.terms.size(); ++i) {
    if (formula.terms[i].kind == Term::Kind::wildcard) continue;
    index.keys.push_back(i);
    contains.operands.push_back(term(scope, formula.terms[i]));
  }
  contains.parameter = indexes_.add(index);
  return derive(std::move(contains));
}

ColumnId Planner::truth(const Scope& scope, const Formula& formula) {
  using Kind = Formula::Kind;
  charge(scope, 1);
  std::vector<ColumnId> operands;
  if (formula.kind == Kind::exists) {
    Scope inner = scope;
    // Asking for every variable that the body has spares removing repeats, which do no harm here.
    bind(inner, formula.operands[0], free_variables(formula.operands[0]));
    for (const VariableId own : formula.variables) {
      if (inner.columns[own] == kNoId) require_values(inner, own);
    }
    const ColumnId count =
        over(scope, inner,
             {.kind = Column::Kind::aggregate, .parameter = static_cast<Value>(Term::Kind::count)});
    return derive({.kind = Column::Kind::conjunction, .operands = {count}});
  }
  for (const Formula& operand : formula.operands) operands.push_back(truth(scope, operand));
  switch (formula.kind) {
    case Kind::negation:
      return derive({.kind = Column::Kind::negation, .operands = operands});
    case Kind::conjunction:
      return derive({.kind = Column::Kind::conjunction, .operands = operands});
    case Kind::disjunction:
      return derive({.kind = Column::Kind::disjunction, .operands = operands});
    case Kind::equivalence:
      return compare(operands[0], Relation::equal, operands[1]);
    default:
      operands.push_back(test(scope, formula));
      add_presence(scope, formula.terms, operands);
      if (operands.size() == 1) return operands[0];
      return derive({.kind = Column::Kind::conjunction, .operands = operands});
  }
}

}  // namespace kumiko
