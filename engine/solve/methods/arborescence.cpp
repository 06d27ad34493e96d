#include "engine/solve/methods/arborescence.h"

#include <algorithm>
#include <optional>
#include <utility>

#include "engine/solve/disjoint_sets.h"
#include "engine/solve/problem_view.h"
#include "engine/world/watch.h"

namespace kumiko {
namespace {

struct Arc {
  double score;
  std::uint32_t from;  // kNoId is the root.
  std::uint32_t to;
  std::uint32_t variable;  // The problem's, or kNoId. Among Heads, the index of an option.
  bool operator<(const Arc& other) const { return score < other.score; }
};

// The arcs into a node, or into a cycle that has become one.
struct Inflow {
  std::vector<Arc> heap;
  double offset = 0;  // Belongs to each score.
  Arc taken{};
  std::uint32_t cycle = kNoId;  // The node that this has become part of.
  enum : std::uint8_t { unseen, on_path, rooted } state = unseen;

  void absorb(Inflow& other) {
    if (other.heap.size() > heap.size()) {
      std::swap(heap, other.heap);
      std::swap(offset, other.offset);
    }
    for (Arc arc : std::exchange(other.heap, {})) {
      arc.score += other.offset - offset;
      heap.push_back(arc);
      std::push_heap(heap.begin(), heap.end());
    }
  }
};

// Makes each choice the arcs into one node. A choice that has no edge gets a node of its own.
std::optional<std::vector<Inflow>> list_arcs(const Problem& problem, const Choices& choices,
                                             const AcyclicGraph& graph, const Assignment& values,
                                             bool is_reversed) {
  std::vector<std::uint32_t> numbers(values.size(), kNoId);
  for (std::uint32_t v = 0; v < problem.variable_count(); ++v) numbers[problem.origins[v]] = v;
  std::vector<std::uint32_t> sources(problem.variable_count(), kNoId);
  std::vector<std::uint32_t> targets(choices.size(), kNoId);
  std::vector<Inflow> nodes(graph.node_count);
  for (auto [from, to, variable] : graph.edges) {
    if (is_reversed) std::swap(from, to);
    const std::uint32_t v = numbers[variable];
    if (v == kNoId) {
      if (values[variable] == 0) continue;
      if (!nodes[to].heap.empty()) return {};
      nodes[to].heap.push_back({0, from, to, kNoId});
      continue;
    }
    const std::uint32_t target = std::exchange(targets[choices.place(v).choice], to);
    if (std::exchange(sources[v], from) != kNoId || (target != kNoId && target != to)) return {};
  }
  for (std::uint32_t choice = 0; choice < choices.size(); ++choice) {
    const std::uint32_t to = targets[choice] == kNoId ? nodes.size() : targets[choice];
    if (to == nodes.size()) nodes.emplace_back();
    std::vector<Arc>& arcs = nodes[to].heap;
    if (!arcs.empty()) return {};
    arcs.reserve(choices[choice].size());
    for (const std::uint32_t v : choices[choice]) {
      arcs.push_back(v == kNoId ? Arc{0, kNoId, to, v} : Arc{problem.scores[v], sources[v], to, v});
    }
    std::make_heap(arcs.begin(), arcs.end());
  }
  for (std::uint32_t node = 0; node < nodes.size(); ++node) {
    if (nodes[node].heap.empty()) nodes[node].heap.push_back({0, kNoId, node, kNoId});
  }
  return nodes;
}

// Follows the best arcs backwards from each node to the root, and appends a node for each cycle.
// Returns false if some node cannot be reached.
bool contract(std::vector<Inflow>& nodes) {
  const std::uint32_t count = nodes.size();
  DisjointSets sets;  // The root of a set is the outermost cycle.
  sets.reset(2 * count);
  std::vector<std::uint32_t> path;
  for (std::uint32_t start = 0; start < count; ++start) {
    std::uint32_t node = sets.root(start);
    while (node != kNoId && nodes[node].state != Inflow::rooted) {
      checkpoint_at(nodes.size() + path.size());
      if (nodes[node].state == Inflow::on_path) {
        const std::uint32_t cycle = nodes.size();
        nodes.emplace_back();
        for (; nodes[node].cycle == kNoId; path.pop_back()) {
          nodes[path.back()].cycle = cycle;
          nodes[cycle].absorb(nodes[path.back()]);
          sets.attach(path.back(), cycle);
        }
        node = cycle;
      }
      Inflow& inflow = nodes[node];
      std::uint32_t source = node;
      for (; source == node; inflow.heap.pop_back()) {
        if (inflow.heap.empty()) return false;
        std::pop_heap(inflow.heap.begin(), inflow.heap.end());
        inflow.taken = inflow.heap.back();
        source = inflow.taken.from == kNoId ? kNoId : sets.root(inflow.taken.from);
      }
      inflow.offset = -inflow.taken.score;
      inflow.state = Inflow::on_path;
      path.push_back(std::exchange(node, source));
    }
    for (; !path.empty(); path.pop_back()) nodes[path.back()].state = Inflow::rooted;
  }
  return true;
}

// An arc into a cycle replaces the arcs that the nodes around its end had taken.
template <class Visit>
void for_each_tree_arc(const std::vector<Inflow>& nodes, Visit visit) {
  std::vector<std::uint8_t> is_replaced(nodes.size());
  for (std::uint32_t node = nodes.size(); node-- > 0;) {
    if (is_replaced[node] != 0) continue;
    const Arc& arc = nodes[node].taken;
    visit(arc);
    for (std::uint32_t inner = arc.to; inner != node; inner = nodes[inner].cycle) {
      is_replaced[inner] = 1;
    }
  }
}

Heads list_heads(const Choices& choices, const AcyclicGraph& graph, bool is_reversed) {
  std::vector<std::uint32_t> owners(graph.node_count, kNoId);
  std::vector<std::uint8_t> has_node(choices.size());
  for (const auto [from, to, variable] : graph.edges) {
    const std::uint32_t choice = choices.place(variable).choice;
    std::uint32_t& owner = owners[is_reversed ? from : to];
    if (owner == kNoId && std::exchange(has_node[choice], 1) == 0) owner = choice;
    if (owner != choice) return {};
  }
  Heads heads;
  for (std::uint32_t c = 0; c < choices.size(); ++c) {
    while (heads.open().size() < choices[c].size()) heads.push(kNoId);
    heads.close();
  }
  for (const auto [from, to, variable] : graph.edges) {
    const auto [choice, index] = choices.place(variable);
    heads.edit(choice)[index] = owners[is_reversed ? to : from];
  }
  return heads;
}

bool has_overlapping_groups(const Problem& problem) {
  std::vector<std::uint8_t> is_grouped(problem.variable_count());
  return std::ranges::any_of(problem.groups.items(),
                             [&](std::uint32_t v) { return std::exchange(is_grouped[v], 1) != 0; });
}

}  // namespace

Outcome solve_as_arborescence(const Problem& problem, const AcyclicGraph& graph,
                              Assignment& values) {
  if (!problem.products.empty() || !problem.counts.empty() || has_overlapping_groups(problem)) {
    return Outcome::gave_up;
  }
  ProblemView view;
  view.find_choices(problem, ProblemView::Order::by_variable);
  auto nodes = list_arcs(problem, view.choices, graph, values, /*is_reversed=*/false);
  if (!nodes) nodes = list_arcs(problem, view.choices, graph, values, /*is_reversed=*/true);
  if (!nodes) return Outcome::gave_up;
  if (!contract(*nodes)) return Outcome::infeasible;

  for (const std::uint32_t origin : problem.origins) values[origin] = 0;
  for_each_tree_arc(*nodes, [&](const Arc& arc) {
    if (arc.variable != kNoId) values[problem.origins[arc.variable]] = 1;
  });
  return Outcome::solved;
}

Heads find_heads(const Choices& choices, std::span<const AcyclicGraph> graphs) {
  for (const AcyclicGraph& graph : graphs) {
    if (graph.edges.empty()) continue;
    for (const bool is_reversed : {false, true}) {
      Heads heads = list_heads(choices, graph, is_reversed);
      if (!heads.empty()) return heads;
    }
  }
  return {};
}

bool take_best_tree(const Heads& heads, std::span<const double> costs, Taken& taken) {
  std::vector<Inflow> nodes(heads.size());
  for (std::uint32_t c = 0; c < heads.size(); ++c) {
    std::vector<Arc>& arcs = nodes[c].heap;
    arcs.reserve(heads[c].size());
    for (std::uint32_t i = 0; i < heads[c].size(); ++i) {
      const double score = -costs[heads.start(c) + i];
      if (score > -kInfinity) arcs.push_back({score, heads[c][i], c, i});
    }
    std::make_heap(arcs.begin(), arcs.end());
  }
  if (!contract(nodes)) return false;
  taken.resize(heads.size());
  for_each_tree_arc(nodes, [&](const Arc& arc) { taken[arc.to] = arc.variable; });
  return true;
}

}  // namespace kumiko
