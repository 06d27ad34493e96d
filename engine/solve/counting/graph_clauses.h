#pragma once

#include "engine/solve/problem.h"

namespace kumiko::counting {

// These add to a Splitter's problem the clauses that stand for one of its graphs. They give up, and
// add none, if that takes too many steps.

// For each simple cycle: one of its edges is false.
Outcome add_cycle_clauses(const AcyclicGraph& graph, std::size_t max_steps, Problem& problem);
// For each two edges of an equivalence that meet: they bring the third side of their triangle.
Outcome add_triangle_clauses(const AcyclicGraph& relation, std::size_t max_steps, Problem& problem);

}  // namespace kumiko::counting
