#include "engine/solve/counting/graph_clauses.h"

#include <algorithm>
#include <vector>

#include "engine/world/id_index.h"

namespace kumiko::counting {
namespace {

// Finds each cycle from its first node, by depth-first search among the nodes that lead back there.
class CycleFinder {
 public:
  CycleFinder(const AcyclicGraph& graph, std::size_t max_steps)
      : leads_to_(graph.node_count, kNoId), max_steps_(max_steps) {
    const auto list_by = [&](std::uint32_t Edge::*end, Lists<Edge>& lists) {
      lists.fill(graph.node_count, [&](auto put) {
        for (const Edge& edge : graph.edges) put(edge.*end, edge);
      });
    };
    list_by(&Edge::from, outgoing_);
    list_by(&Edge::to, incoming_);
  }

  bool add_cycles(std::uint32_t first, Lists<Literal>& clauses) {
    mark_sources(first);
    std::vector<Visit> path = {{first}};
    while (!path.empty() && ++steps_ < max_steps_) {
      Visit& last = path.back();
      if (last.tried == outgoing_[last.node].size()) {
        leads_to_[last.node] = first;
        path.pop_back();
        continue;
      }
      const std::uint32_t next = outgoing_[last.node][last.tried++].to;
      if (next == first) {
        for (const auto [node, tried] : path) {
          const std::uint32_t variable = outgoing_[node][tried - 1].variable;
          if (variable != kNoId) clauses.push(negated(positive(variable)));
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
  std::size_t max_steps_;
  std::size_t steps_ = 0;
};

Outcome add_clauses(const Lists<Literal>& clauses, Problem& problem) {
  for (std::uint32_t i = 0; i < clauses.size(); ++i) {
    if (clauses[i].empty()) return Outcome::infeasible;
    problem.literals.add(clauses[i]);
    problem.counts.push_back({1, kHard});
    problem.places.push_back(kNoId);
  }
  return Outcome::solved;
}

}  // namespace

Outcome add_cycle_clauses(const AcyclicGraph& graph, std::size_t max_steps, Problem& problem) {
  CycleFinder finder(graph, max_steps);
  Lists<Literal> clauses;
  for (std::uint32_t node = 0; node < graph.node_count; ++node) {
    if (!finder.add_cycles(node, clauses)) return Outcome::gave_up;
  }
  return add_clauses(clauses, problem);
}

Outcome add_triangle_clauses(const AcyclicGraph& relation, std::size_t max_steps,
                             Problem& problem) {
  using Edge = AcyclicGraph::Edge;
  Lists<Edge> edges;  // By node.
  edges.fill(relation.node_count, [&](auto put) {
    for (const auto [from, to, variable] : relation.edges) {
      put(from, {from, to, variable});
      put(to, {to, from, variable});
    }
  });
  std::size_t steps = 0;
  for (std::uint32_t node = 0; node < edges.size(); ++node) {
    std::ranges::sort(edges.edit(node), {}, &Edge::to);
    steps += edges[node].size() * edges[node].size() / 2;
  }
  if (steps > max_steps) return Outcome::gave_up;
  Lists<Literal> clauses;
  for (const Edge& first : edges.items()) {
    for (const Edge& second : edges[first.from]) {
      if (second.to == first.to) break;
      const auto third = std::ranges::equal_range(edges[first.to], second.to, {}, &Edge::to);
      if (!third.empty() && third[0].variable == kNoId) continue;
      for (const std::uint32_t v : {first.variable, second.variable}) {
        if (v != kNoId) clauses.push(negated(positive(v)));
      }
      if (!third.empty()) clauses.push(positive(third[0].variable));
      clauses.close();
    }
  }
  return add_clauses(clauses, problem);
}

}  // namespace kumiko::counting
