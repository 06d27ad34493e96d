#pragma once

#include <optional>
#include <vector>

#include "engine/ground/plan.h"
#include "engine/world/model.h"

namespace kumiko {

// A point in a plan, and the column that holds each variable bound so far.
struct Scope {
  explicit Scope(const Statement& planned, const VariableSet& scored_variables = {})
      : statement(&planned),
        variables(planned.variables),
        columns(variables.size(), kNoId),
        scored(scored_variables) {}

  const Statement* statement;
  StepId step = kRootStep;
  std::vector<Variable> variables;
  std::vector<ColumnId> columns;  // kNoId where unbound.
  // The variables whose values become scores. A fact that holds an infinity is there for them, and
  // absent for every other reading, so that it can both forbid and pad.
  VariableSet scored;

  [[nodiscard]] VariableSet bound() const;
};

// Adds queries and terms to a plan. Formulas are in normal form, and their atoms name tables.
class Planner {
 public:
  Planner(const Model& model, Plan& plan, Numbered<IndexSpec>& indexes, bool expects_infinities)
      : model_(model), plan_(plan), indexes_(indexes), expects_infinities_(expects_infinities) {}

  // Moves the scope on to rows that meet the query: for each present row, one for each distinct
  // value of `wanted`. Other variables of the query are existential.
  void bind(Scope& scope, const Formula& query, const VariableSet& wanted);
  void keep_distinct(Scope& scope, std::vector<ColumnId> columns);
  // Leaves no row in a world where the variable's type has no constant.
  void require_values(Scope& scope, VariableId variable);

  // Every free variable must be bound.
  ColumnId term(const Scope& scope, const Term& term);
  std::vector<ColumnId> terms(const Scope& scope, std::span<const Term> terms);
  ColumnId truth(const Scope& scope, const Formula& formula);
  // The slot of a weight, and the two columns of a hidden atom.
  ColumnId weight_block(const Scope& scope, WeightId weight, std::span<const Term> arguments);
  ColumnId weight_slot(const Scope& scope, WeightId weight, std::span<const Term> arguments);
  ColumnId atom_block(const Scope& scope, const Formula& atom);
  ColumnId atom_place(const Scope& scope, const Formula& atom);

  // A column of the innermost of its operands' steps.
  ColumnId derive(Column column);
  ColumnId constant(Value value) { return derive({.parameter = value}); }
  ColumnId sum(ColumnId left, ColumnId right);
  // An aggregate or group_end, at `outer`, over the rows of a scope that was moved on from it.
  ColumnId over(const Scope& outer, const Scope& inner, Column column);

  // Nesting can make a statement's plan grow exponentially. Throws InputError once the work for
  // the scope's statement passes kMaxPlanningWork.
  void charge(const Scope& scope, std::size_t work);

  [[nodiscard]] const Program& program() const { return model_.program; }

 private:
  // A step, and the variables that are bound there.
  struct Point {
    StepId step;
    VariableSet bound;
  };

  // Runs conjuncts for as long as any can. If a variable that is not wanted gets several values a
  // row, rows may repeat, and this returns the last point before that.
  std::optional<Point> run(Scope& scope, std::vector<Formula>& pending, const VariableSet& wanted);
  void join(Scope& scope, const Formula& atom, std::vector<Formula>& pending);
  void equate(Scope& scope, const Formula& equation);
  void unite(Scope& scope, const Formula& alternatives);
  void span(Scope& scope, const Formula& membership);
  void range(Scope& scope, VariableId variable);
  void filter(Scope& scope, ColumnId truth);
  void advance(Scope& scope, Step step);

  // So far without keys or outputs.
  [[nodiscard]] IndexSpec index_for(const Scope& scope, const Formula& atom) const;
  ColumnId compare(ColumnId left, Relation relation, ColumnId right);
  ColumnId row_number(StepId step);
  ColumnId aggregate(const Scope& scope, const Term& term, Term::Kind kind);
  // Adds, for each least or greatest in the terms, a column that tells whether it has a value.
  void add_presence(const Scope& scope, std::span<const Term> terms, std::vector<ColumnId>& found);
  ColumnId test(const Scope& scope, const Formula& formula);

  const Model& model_;
  Plan& plan_;
  Numbered<IndexSpec>& indexes_;
  bool expects_infinities_;
  const Statement* charged_ = nullptr;
  std::size_t work_ = 0;
};

}  // namespace kumiko
