#include "engine/solve/counting/graph_pieces.h"

#include <algorithm>

#include "engine/solve/components.h"

namespace kumiko::counting {
namespace {

// Removes the edges that no cycle leads to, and turns the others round.
void drop_sources_and_turn(AcyclicGraph& graph) {
  Lists<std::uint32_t> successors;
  successors.fill(graph.node_count, [&](auto put) {
    for (const AcyclicGraph::Edge& edge : graph.edges) put(edge.from, edge.to);
  });
  std::vector<std::uint32_t> incoming(graph.node_count);
  for (const AcyclicGraph::Edge& edge : graph.edges) ++incoming[edge.to];
  std::vector<std::uint32_t> sources;
  for (std::uint32_t node = 0; node < graph.node_count; ++node) {
    if (incoming[node] == 0) sources.push_back(node);
  }
  for (std::size_t i = 0; i < sources.size(); ++i) {
    for (const std::uint32_t next : successors[sources[i]]) {
      if (--incoming[next] == 0) sources.push_back(next);
    }
  }
  std::erase_if(graph.edges, [&](const auto& edge) { return incoming[edge.from] == 0; });
  for (AcyclicGraph::Edge& edge : graph.edges) std::swap(edge.from, edge.to);
}

}  // namespace

void drop_edges_off_cycles(AcyclicGraph& graph) {
  drop_sources_and_turn(graph);
  drop_sources_and_turn(graph);
}

std::vector<AcyclicGraph> connected_pieces(const AcyclicGraph& graph) {
  Connections nodes;
  nodes.start(graph.node_count);
  for (const AcyclicGraph::Edge& edge : graph.edges) nodes.join(edge.from, edge.to);
  std::vector<AcyclicGraph> pieces(nodes.finish());
  for (const auto [from, to, variable] : graph.edges) {
    AcyclicGraph& piece = pieces[nodes.part_of(from)];
    piece.edges.push_back({nodes.number(from), nodes.number(to), variable});
    piece.node_count = std::max({piece.node_count, nodes.number(from) + 1, nodes.number(to) + 1});
  }
  return pieces;
}

std::uint32_t first_variable(const AcyclicGraph& graph) {
  for (const AcyclicGraph::Edge& edge : graph.edges) {
    if (edge.variable != kNoId) return edge.variable;
  }
  return kNoId;
}

}  // namespace kumiko::counting
