#pragma once

#include "engine/solve/problem.h"

namespace kumiko::counting {

// Adds to the problem, for each simple cycle, the clause that one of its edges is false. An edge
// whose variable is kNoId is certain. Gives up, and adds none, if there are too many cycles.
Outcome add_cycle_clauses(const AcyclicGraph& graph, std::size_t max_steps, Problem& problem);

}  // namespace kumiko::counting
