#pragma once

// Divides the labels of one world by its nodes, where other data is divided by its worlds.

#include <deque>
#include <vector>

#include "runtime/data/graph_part.h"
#include "runtime/data/held_data.h"
#include "workbench/compare/compare.h"

namespace kumiko {

// The nodes that one fold trains on, chooses epochs by, and scores. `dev` may have none.
struct GraphFold {
  GraphPart train;
  GraphPart dev;
  GraphPart test;
};

// The request's lists of ids name nodes. Throws InputError and UsageError.
[[nodiscard]] std::deque<GraphFold> divide_graph(const CompareRequest& request,
                                                 const HeldData& data, const Listener& listener);

// Some atoms of a part's predicates, by the node of `part.labelled` that is their first argument.
// Those of other nodes are left out.
[[nodiscard]] std::vector<std::vector<PlainAtom>> atoms_by_node(const GraphPart& part,
                                                                std::vector<PlainAtom> atoms);

// A world for each node that is scored, with just its labels, to stand for it in tables and pages.
[[nodiscard]] std::vector<Entry> node_entries(const std::deque<GraphFold>& folds,
                                              const Entry& graph);

}  // namespace kumiko
