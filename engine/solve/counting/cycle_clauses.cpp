#include "engine/solve/counting/cycle_clauses.h"

#include <vector>

#include "engine/world/id_index.h"

namespace kumiko::counting {
namespace {

constexpr std::size_t kMaxSteps = 4'000'000;

// Finds each cycle from its first node, by depth-first search among the nodes that lead back there.
class CycleFinder {
 public:
  CycleFinder(const AcyclicGraph& graph, std::span<const Fixed> fixed)
      : leads_to_(graph.node_count, kNoId) {
    const auto list_by = [&](std::uint32_t Edge::*end, Lists<Edge>& lists) {
      lists.fill(graph.node_count, [&](auto put) {
        for (const Edge& edge : graph.edges) {
          if (fixed[edge.variable] != Fixed::as_false) put(edge.*end, edge);
        }
      });
    };
    list_by(&Edge::from, outgoing_);
    list_by(&Edge::to, incoming_);
  }

  bool add_cycles(std::uint32_t first, Lists<Literal>& clauses) {
    mark_sources(first);
    std::vector<Visit> path = {{first}};
    while (!path.empty() && ++steps_ < kMaxSteps) {
      Visit& last = path.back();
      if (last.tried == outgoing_[last.node].size()) {
        leads_to_[last.node] = first;
        path.pop_back();
        continue;
      }
      const std::uint32_t next = outgoing_[last.node][last.tried++].to;
      if (next == first) {
        for (const auto [node, tried] : path) {
          clauses.push(negated(positive(outgoing_[node][tried - 1].variable)));
        }
        clauses.close();
        steps_ += path.size();
      } else if (leads_to_[next] == first) {
        leads_to_[next] = kNoId;
        path.push_back({next});
      }
    }
    return path.empty();
  }

 private:
  using Edge = AcyclicGraph::Edge;
  struct Visit {
    std::uint32_t node;
    std::uint32_t tried = 0;  // How many of its edges.
  };

  void mark_sources(std::uint32_t first) {
    std::vector<std::uint32_t> open = {first};
    while (!open.empty()) {
      const std::span<const Edge> edges = incoming_[open.back()];
      open.pop_back();
      steps_ += edges.size();
      for (const Edge& edge : edges) {
        if (edge.from <= first || leads_to_[edge.from] == first) continue;
        leads_to_[edge.from] = first;
        open.push_back(edge.from);
      }
    }
  }

  Lists<Edge> outgoing_;
  Lists<Edge> incoming_;
  std::vector<std::uint32_t> leads_to_;  // By node, unless it is on the path.
  std::size_t steps_ = 0;
};

}  // namespace

std::optional<Lists<Literal>> cycle_clauses(const AcyclicGraph& graph,
                                            std::span<const Fixed> fixed) {
  CycleFinder finder(graph, fixed);
  Lists<Literal> clauses;
  for (std::uint32_t node = 0; node < graph.node_count; ++node) {
    if (!finder.add_cycles(node, clauses)) return std::nullopt;
  }
  return clauses;
}

}  // namespace kumiko::counting
