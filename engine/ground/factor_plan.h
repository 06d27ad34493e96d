#pragma once

#include <optional>
#include <vector>

#include "engine/ground/circuit.h"

namespace kumiko {

// One way through a factor's groundings: a step with a row for each, and its columns.
struct Walk {
  StepId step = kRootStep;
  Circuit circuit;
  Circuit premise;  // Of an implication, for inspection.
  // For a bare atom: its atom_block. Each row then stands for all `width` atoms of a block, whose
  // weights lie side by side too, and there is no circuit.
  ColumnId atom_block = kNoId;
  std::uint32_t width = 1;
  ColumnId slot = kNoId;            // Of the learned weight, if there is one.
  std::vector<ColumnId> arguments;  // Of that weight; without the last if `width` is above 1.
  ColumnId scale = kNoId;           // Unless it is constant.
  std::vector<std::pair<VariableId, ColumnId>> binding;
};

// The variables of a hard formula such as r(from,middle) & r(middle,to) => r(from,to), whose
// premises may have their arguments in either order.
struct Triangle {
  PredicateId predicate;
  VariableId middle;
  VariableId from;
  VariableId to;
};

// A factor is grounded through its exception: the formula or its negation, whichever needs some
// atom to hold. Only bindings that can meet the exception are visited.
struct FactorPlan {
  // The exception is the negation, as it always is for hard and gold factors.
  bool inverted = false;
  Walk all;
  // Joins from the true atoms, in the plan for answers. Only if the exception is never rewarded.
  std::optional<Walk> violated;
  std::optional<Triangle> triangle;  // Only with that.
  // Every binding, to add up an inverted weighted factor's constant.
  std::optional<Walk> constant;
};

struct FactorPlanner {
  const Model& model;
  Planner& main;
  Planner& for_answers;
  bool ground_all = false;
  bool weights_are_final = true;
  bool inspecting = false;  // Each walk over all bindings then has the formula as it is written.

  [[nodiscard]] FactorPlan plan(const Factor& factor) const;
};

// For Scope::scored.
[[nodiscard]] VariableSet scored_variables(const Factor& factor);

// The ways in which the factor's atoms give its free Ints their values; one empty way if it has
// none.
[[nodiscard]] std::vector<Formula> factor_covers(const Factor& factor);

// The variable that is the atom's place within its block, if `elsewhere` and the atom's key do not
// have it. Such a variable need not be ranged over: the whole block is meant.
[[nodiscard]] std::optional<VariableId> whole_block_variable(const Program& program,
                                                             const Formula& atom,
                                                             const VariableSet& elsewhere);

}  // namespace kumiko
