#include "engine/ground/graphs.h"

namespace kumiko {

AcyclicGraph graph_of(const AtomSpace& atoms, PredicateId predicate) {
  AcyclicGraph graph;
  TupleSet nodes(1);
  atoms.for_each(
      predicate, atoms.exists(), [&](std::uint32_t variable, Tuple key, std::size_t place) {
        const Value to = key.size() > 1 ? key[1] : static_cast<Value>(place);
        graph.edges.push_back({nodes.insert(key.first(1)), nodes.insert({&to, 1}), variable});
      });
  graph.node_count = nodes.size();
  return graph;
}

// Removes nodes without a true incoming edge for as long as there are any.
bool has_cycle(const AcyclicGraph& graph, const Assignment& values) {
  std::vector<std::vector<std::uint32_t>> successors(graph.node_count);
  std::vector<std::uint32_t> incoming(graph.node_count);
  for (const AcyclicGraph::Edge& edge : graph.edges) {
    if (values[edge.variable] == 0) continue;
    successors[edge.from].push_back(edge.to);
    ++incoming[edge.to];
  }
  std::vector<std::uint32_t> removed;
  for (std::uint32_t node = 0; node < graph.node_count; ++node) {
    if (incoming[node] == 0) removed.push_back(node);
  }
  for (std::size_t i = 0; i < removed.size(); ++i) {
    for (const std::uint32_t next : successors[removed[i]]) {
      if (--incoming[next] == 0) removed.push_back(next);
    }
  }
  return removed.size() < graph.node_count;
}

}  // namespace kumiko
