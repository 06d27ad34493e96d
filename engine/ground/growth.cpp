#include "engine/ground/growth.h"

namespace kumiko {

int growth_degree(const CompiledModel& compiled, FactorId id) {
  if (compiled.factors[id].violated) return 0;
  int degree = 0;
  for (StepId at = compiled.factors[id].all.step; at != kRootStep;) {
    const Step& step = compiled.main_plan.steps[at];
    if (step.kind == Step::Kind::range && !compiled.program.types[step.parameter].closed) ++degree;
    if (step.kind == Step::Kind::join && step.columns.empty()) {
      const TableId table = compiled.indexes[step.parameter].table;
      if (predicate_of(compiled.program, table).kind != PredicateKind::global) ++degree;
    }
    at = step.parent;
  }
  return degree;
}

GroundingCounter::GroundingCounter(const CompiledModel& compiled)
    : compiled_(compiled),
      context_(compiled.context(fixed_)),
      evaluator_(compiled.main_plan, context_),
      derivation_(compiled, context_, evaluator_) {}

std::vector<std::size_t> GroundingCounter::count(const World& world) {
  context_.world = &world;
  evaluator_.reset();
  derivation_.run();
  evaluator_.set_row_limit(kMostCounted);
  std::vector<std::size_t> counts(compiled_.factors.size());
  for (FactorId id = 0; id < counts.size(); ++id) {
    const FactorPlan& plan = compiled_.factors[id];
    if (plan.violated) continue;
    blaming(compiled_.program.factors[id], compiled_.program, world, [&] {
      try {
        counts[id] = evaluator_.rows(plan.all.step) * plan.all.width;
      } catch (const TooManyGroundings& excess) {
        counts[id] = excess.rows;
      }
    });
  }
  return counts;
}

}  // namespace kumiko
