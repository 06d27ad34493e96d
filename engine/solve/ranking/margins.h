#pragma once

#include <vector>

#include "engine/ground/grounding.h"
#include "engine/solve/solver.h"

namespace kumiko {

// For each atom variable that is true in the best answer, how much score is lost by forbidding it;
// infinite if no answer is left. A narrow component of a stage gives all of its margins in one
// pass, and another is solved again for each.
// `separator`, if any, appends to the grounding. Returns false if a limit was reached; some
// margins are then lower bounds.
bool find_margins(const Grounding& grounding, Assignment best, Solver& solver, Separator* separator,
                  std::vector<double>& margins);

}  // namespace kumiko
