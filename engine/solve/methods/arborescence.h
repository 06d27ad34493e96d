#pragma once

// If each node of an acyclic graph picks at most one edge in (or one out), and nothing else ties
// the edges together, the best answer is a spanning arborescence. The algorithm of Chu and Liu
// (1965) and Edmonds (1967) finds it: each node takes its best edge, and a cycle becomes one node,
// whose edges in are worth what they gain over the edge that they would replace.

#include "engine/solve/problem.h"

namespace kumiko {

// The graph and `values` are over the network's variables, and `values` has those that the problem
// lacks. Gives up on any other problem.
Outcome solve_as_arborescence(const Problem& problem, const AcyclicGraph& graph,
                              Assignment& values);

}  // namespace kumiko
