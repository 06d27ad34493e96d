#pragma once

// Deciding atoms in a stated order.

#include "engine/solve/slices.h"
#include "engine/solve/solver.h"

namespace kumiko {

// Solves each stage exactly, in rising order. Keep one for each thread.
class StagedSolver {
 public:
  // The bound is the score plus the stages' gaps. The result is valid until the next call.
  const Solution& solve(const Grounding& grounding, Solver& solver);

 private:
  Slices slices_;
  Slice slice_;
  Solution solution_;
};

// The network in which each factor reads earlier stages' variables from `earlier`, which makes the
// stages independent. Factors keep their numbers, and one fixed variable is appended.
[[nodiscard]] Network separate_stages(const Grounding& grounding, const Assignment& earlier);

}  // namespace kumiko
