#include "engine/solve/counting/forest_compiler.h"

#include <algorithm>

#include "engine/solve/counting/definitions.h"
#include "engine/world/watch.h"

namespace kumiko::counting {
namespace {

constexpr std::uint32_t kMostNodes = 1000;  // The time grows with the cube.

// Marks the heads that can hang below this one, and itself.
void mark_below(std::uint32_t head, const Lists<std::uint32_t>& below,
                std::vector<std::uint8_t>& marks) {
  std::vector<std::uint32_t> open = {head};
  marks[head] = 1;
  while (!open.empty()) {
    const std::span<const std::uint32_t> next = below[open.back()];
    open.pop_back();
    for (const std::uint32_t each : next) {
      if (std::exchange(marks[each], 1) == 0) open.push_back(each);
    }
  }
}

// Disjunctions of different members of one group exclude each other too. That is how a node that
// has one labelled arc has one head.
Lists<std::uint32_t> groups_of_disjunctions(const Problem& problem) {
  const Definitions definitions(problem);
  std::vector<std::uint32_t> group_of(problem.variable_count(), kNoId);  // Its largest.
  for (std::uint32_t g = 0; g < problem.groups.size(); ++g) {
    for (const std::uint32_t v : problem.groups[g]) {
      std::uint32_t& own = group_of[v];
      if (own == kNoId || problem.groups[own].size() < problem.groups[g].size()) own = g;
    }
  }
  std::vector<std::vector<std::uint32_t>> by_group(problem.groups.size());
  for (std::uint32_t v = 0; v < problem.variable_count(); ++v) {
    // A clause with just one distinct literal defines its variable from no inputs.
    if (!definitions.is_defined(v) || definitions.inputs(v).empty()) continue;
    const auto [output, need] = definitions.of(v);
    const std::span<const Literal> inputs = definitions.inputs(v);
    const std::uint32_t group = group_of[variable_of(inputs[0])];
    const auto is_member = [&](Literal input) {
      return !is_negative(input) && group_of[variable_of(input)] == group;
    };
    if (need != 1 || is_negative(output) || group == kNoId ||
        !std::ranges::all_of(inputs, is_member)) {
      continue;
    }
    by_group[group].push_back(v);
    for (const Literal input : inputs) group_of[variable_of(input)] = kNoId;
  }
  Lists<std::uint32_t> groups;
  for (const std::vector<std::uint32_t>& group : by_group) {
    if (group.size() > 1) groups.add(group);
  }
  return groups;
}

}  // namespace

// False unless each part has the edges of just one node.
bool ForestCompiler::split_by_node(const Problem& whole) {
  std::vector<std::uint32_t> owners(whole.variable_count(), kNoId);
  std::vector<AcyclicGraph> stars;
  for (std::uint32_t node = 0; node < node_count_; ++node) {
    stars.push_back({.edges = {edges_[node].begin(), edges_[node].end()}});
    for (const AcyclicGraph::Edge& edge : edges_[node]) {
      if (edge.variable == kNoId && edges_[node].size() > 1) return false;
      if (edge.variable != kNoId && std::exchange(owners[edge.variable], node) != kNoId)
        return false;
    }
  }
  // The arcs from the root are no edges of the graph, but are in groups with those of their nodes.
  std::vector<std::uint8_t> is_rival(whole.variable_count());
  const auto has_edge = [&](std::uint32_t g) {
    return std::ranges::any_of(whole.groups[g],
                               [&](std::uint32_t v) { return owners[v] != kNoId; });
  };
  for (std::uint32_t g = 0; g < whole.groups.size(); ++g) {
    if (!has_edge(g)) continue;
    for (const std::uint32_t v : whole.groups[g]) is_rival[v] = 1;
  }
  problem_ = whole;
  problem_.groups.clear();
  problem_.required.clear();
  tops_.clear();
  for (std::uint32_t g = 0; g < whole.groups.size(); ++g) {
    if (tops_.empty() && !has_edge(g) &&
        std::ranges::all_of(whole.groups[g], [&](std::uint32_t v) { return is_rival[v] != 0; })) {
      tops_.assign(whole.groups[g].begin(), whole.groups[g].end());
      continue;
    }
    problem_.groups.add(whole.groups[g]);
    problem_.required.push_back(whole.required[g]);
  }
  parts_.split(problem_, stars);
  std::vector<std::uint8_t> is_taken(parts_.parts().size());
  for (const AcyclicGraph& star : stars) {
    if (star.edges[0].variable == kNoId) continue;
    if (std::exchange(is_taken[parts_.connections().part_of(star.edges[0].variable)], 1) != 0) {
      return false;
    }
  }
  return true;
}

bool ForestCompiler::add_arcs(std::uint32_t node, std::size_t max_work, SumCircuit& circuit) {
  const std::span<const AcyclicGraph::Edge> edges = edges_[node];
  const auto push = [&](std::uint32_t head, SumCircuit::Node weight) {
    if (head != node + 1 && weight != kNoId) arcs_.push({head, weight});
  };
  if (edges[0].variable == kNoId) {
    push(edges[0].from + 1, SumCircuit::kOne);
    return true;
  }
  const Connections& connections = parts_.connections();
  const std::uint32_t part = connections.part_of(edges[0].variable);
  const std::uint32_t first = connections.number(edges[0].variable);
  if (!search_.start(parts_.parts()[part], Strategy::largest_first, max_work, first)) return false;
  const Choices& choices = search_.view().choices;
  const std::uint32_t choice = choices.place(first).choice;
  // Options that are neither an edge nor a top leave the node without a head.
  std::vector<std::uint32_t> heads(choices[choice].size(), tops_.empty() ? Forest::kRoot : kNoId);
  const auto set_head = [&](std::uint32_t variable, std::uint32_t head) {
    const Choices::Place place = choices.place(connections.number(variable));
    if (place.choice == choice) heads[place.index] = head;
    return place.choice == choice;
  };
  for (const AcyclicGraph::Edge& edge : edges) {
    if (!set_head(edge.variable, edge.from + 1)) return false;
  }
  for (const std::uint32_t top : tops_) {
    if (connections.part_of(top) == part && !set_head(top, Forest::kRoot)) return false;
  }
  for (std::size_t step = 0; search_.advance(); checkpoint_at(step++)) {
    if (search_.work() > max_work) return false;
  }
  const std::span<const SumCircuit::Node> weights =
      pass_.append(search_.finish_by_option(), circuit);
  for (std::size_t index = 0; index < heads.size(); ++index) {
    if (heads[index] == kNoId && weights[index] != kNoId) return false;
    push(heads[index], weights[index]);
  }
  return true;
}

// False if there is no answer.
bool ForestCompiler::add_forest(SumCircuit& circuit) {
  Lists<std::uint32_t> below;
  below.fill(node_count_ + 1, [&](auto put) {
    for (std::uint32_t node = 0; node < node_count_; ++node) {
      for (const Arc arc : arcs_[node]) put(arc.head, node + 1);
    }
  });
  // If any node can be the one top, then so can the last that no earlier one reaches.
  std::vector<std::uint8_t> marks(node_count_ + 1);
  std::uint32_t top = 1;
  for (const std::uint32_t head : below[Forest::kRoot]) {
    if (marks[head] == 0) mark_below(top = head, below, marks);
  }
  if (!tops_.empty() && marks[top] != 0) {
    std::ranges::fill(marks, 0);
    mark_below(top, below, marks);
  }
  if (std::ranges::count(marks, 1) < node_count_) return false;

  const auto swapped = [&](std::uint32_t head) {
    return head == top ? 1 : (head == 1 ? top : head);
  };
  SumCircuit::Trees& trees = circuit.trees.emplace_back();
  trees.forest.has_one_top = !tops_.empty();
  for (std::uint32_t head = 1; head <= node_count_; ++head) {
    for (const Arc arc : arcs_[swapped(head) - 1]) {
      trees.forest.heads.push(swapped(arc.head));
      trees.weights.push_back(arc.node);
    }
    trees.forest.heads.close();
  }
  return true;
}

bool ForestCompiler::compile(const Component& component, std::size_t max_work,
                             SumCircuit& circuit) {
  if (component.graphs.size() != 1 || component.graphs[0].node_count > kMostNodes) return false;
  if (compile_forest(component.problem, component.graphs[0], max_work, circuit)) return true;
  const Lists<std::uint32_t> implied = groups_of_disjunctions(component.problem);
  if (implied.empty()) return false;
  Problem extended = component.problem;
  for (std::uint32_t g = 0; g < implied.size(); ++g) {
    extended.groups.add(implied[g]);
    extended.required.push_back(0);
  }
  return compile_forest(extended, component.graphs[0], max_work, circuit);
}

bool ForestCompiler::compile_forest(const Problem& problem, const AcyclicGraph& graph,
                                    std::size_t max_work, SumCircuit& circuit) {
  node_count_ = graph.node_count;
  for (const bool is_turned : {false, true}) {
    edges_.fill(node_count_, [&](auto put) {
      for (AcyclicGraph::Edge edge : graph.edges) {
        if (is_turned) std::swap(edge.from, edge.to);
        put(edge.to, edge);
      }
    });
    if (!split_by_node(problem)) continue;
    arcs_.clear();
    while (arcs_.size() < node_count_ && add_arcs(arcs_.size(), max_work / node_count_, circuit)) {
      arcs_.close();
    }
    if (arcs_.size() == node_count_) return add_forest(circuit);
  }
  return false;
}

}  // namespace kumiko::counting
