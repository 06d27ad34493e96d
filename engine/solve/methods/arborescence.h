#pragma once

// If each node of an acyclic graph picks at most one edge in (or one out), and nothing else ties
// the edges together, the best answer is a spanning arborescence. The algorithm of Chu and Liu
// (1965) and Edmonds (1967) finds it: each node takes its best edge, and a cycle becomes one node,
// whose edges in are worth what they gain over the edge that they would replace.

#include "engine/solve/choices.h"
#include "engine/solve/problem.h"

namespace kumiko {

// The graph and `values` are over the network's variables, and `values` has those that the problem
// lacks. Gives up on any other problem.
Outcome solve_as_arborescence(const Problem& problem, const AcyclicGraph& graph,
                              Assignment& values);

// A tree within a larger problem. By choice and option: the choice that the option makes its head,
// or kNoId. In a lawful answer, following heads never leads in a circle.
using Heads = Lists<std::uint32_t>;

// For the first graph in which one choice picks all edges into each node (or all out of it), and
// otherwise empty. The graphs are over the variables of the choices.
[[nodiscard]] Heads find_heads(const Choices& choices, std::span<const AcyclicGraph> graphs);

// Takes the options that cost least without a cycle. Returns false, and leaves `taken`, if every
// tree has an infinite cost. `costs` lie like the items of `heads`.
bool take_best_tree(const Heads& heads, std::span<const double> costs, Taken& taken);

}  // namespace kumiko
