#pragma once

// Plans for what is known before any factor is grounded: defined facts, and which atoms exist.

#include <set>
#include <tuple>
#include <vector>

#include "engine/ground/planner.h"

namespace kumiko {

// Each row of `step` yields an atom of `predicate`.
struct RulePlan {
  const Statement* statement = nullptr;
  PredicateId predicate = 0;
  StepId step = kRootStep;
  std::vector<ColumnId> head;  // Of a defined atom.
  ColumnId block = kNoId;      // Of a hidden atom.
  ColumnId place = kNoId;      // Within the block; none if the whole block is meant.
  ColumnId stage = kNoId;
};

// Whether its rules only list constants, so that its facts are the same in every world.
[[nodiscard]] bool is_plain_list(const Stratum& stratum);

struct StratumPlan {
  bool is_list = false;
  std::vector<PredicateId> predicates;
  std::vector<RulePlan> once;
  // Recursive rules, once for each recursive atom, which reads only the last round's new atoms.
  std::vector<RulePlan> repeated;
};

// What is repeated goes to `loop`, a plan that is reset between rounds.
[[nodiscard]] StratumPlan plan_stratum(const Stratum& stratum, Planner& main, Planner& loop);

struct ExistencePlan {
  std::vector<RulePlan> once;
  std::vector<RulePlan> repeated;  // These read the atoms that exist so far.
  // Of both: whether it is repeated, and its step, block and place.
  std::set<std::tuple<bool, StepId, ColumnId, ColumnId>> planned;
};

void plan_domain(const Rule& domain, Planner& main, ExistencePlan& existence);
// For the factor's atoms of predicates without a domain. With `many_groundings`, bindings whose
// atom exists already are dropped as early as possible, rather than walked to the end.
void plan_named_atoms(const Factor& factor, bool many_groundings, Planner& main, Planner& loop,
                      ExistencePlan& existence);

[[nodiscard]] RulePlan plan_stage(const Rule& stage, Planner& main);

}  // namespace kumiko
