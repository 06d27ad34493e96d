#pragma once

// A double cannot hold 1e9 + 1e-9, so a plain search would overlook the small score. This solves a
// round without adding large scores to small ones, or else says that its answer is not proven.

#include "engine/solve/round_solver.h"

namespace kumiko {

// Does what RoundSolver::solve() does.
[[nodiscard]] RoundSolver::Result solve_with_large_scores(RoundSolver& rounds,
                                                          const Network& network,
                                                          const Scores& scores,
                                                          const CountList& cuts,
                                                          Assignment& values);

}  // namespace kumiko
