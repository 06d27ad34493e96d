#include "engine/solve/methods/roof_dual.h"

// GCC wrongly finds an unset member in the edge iterator of Boost.Graph.
#ifndef __clang__
#pragma GCC diagnostic ignored "-Wmaybe-uninitialized"
#endif

#include <algorithm>
#include <boost/graph/boykov_kolmogorov_max_flow.hpp>
#include <boost/graph/compressed_sparse_row_graph.hpp>
#include <boost/property_map/function_property_map.hpp>
#include <cfloat>
#include <cmath>
#include <numeric>

#include "engine/solve/resolution.h"
#include "engine/world/watch.h"

namespace kumiko {
namespace {

constexpr std::uint32_t kFewestVariables = 64;
constexpr double kFlowRounding = 1e-12;  // At most, of the sum of all scores' sizes.

// A positive cost for two literals that are both true.
struct Conflict {
  Literal first;
  Literal second;
  double cost;
};

// Minus the score, without the factors over more than two variables, which can only lower that.
struct Costs {
  explicit Costs(const Problem& problem) {
    for (const double score : problem.scores) linear.push_back(-score);
    for (const auto [first, second, score] : problem.products) {
      checkpoint_at(conflicts.size());
      if (score > 0) linear[first] -= score;
      conflicts.push_back({positive(first),
                           score > 0 ? negated(positive(second)) : positive(second),
                           std::abs(score)});
    }
    for (std::size_t i = 0; i < problem.counts.size(); ++i) {
      checkpoint_at(i);
      const auto literals = problem.literals[i];
      if (literals.size() != 2 || problem.counts[i].need != 1) continue;
      conflicts.push_back({negated(literals[0]), negated(literals[1]), problem.counts[i].penalty});
    }
    for (std::size_t i = 0; i < problem.groups.size(); ++i) {
      const auto group = problem.groups[i];
      if (group.size() != 2) continue;
      const Literal first = positive(group[0]);
      const Literal second = positive(group[1]);
      conflicts.push_back({first, second, kHard});
      if (problem.required[i] != 0) conflicts.push_back({negated(first), negated(second), kHard});
    }
    for (const double cost : all()) total += std::abs(cost);
  }

  // But for the hard ones.
  [[nodiscard]] std::vector<double> all() const {
    std::vector<double> costs = linear;
    for (const Conflict& conflict : conflicts) {
      if (conflict.cost != kHard) costs.push_back(conflict.cost);
    }
    return costs;
  }

  std::vector<double> linear;  // By variable.
  std::vector<Conflict> conflicts;
  double total = 0;
};

// A node for each literal, which is true on the source's side of the cut. Each cost is an arc and
// its mirror image, so a cut counts it twice.
class ImplicationNetwork {
 public:
  explicit ImplicationNetwork(const Costs& costs)
      : source_(2 * costs.linear.size()), sides_(source_ + 2) {
    // The graph keeps its arcs in one array, ordered by the node that they leave.
    std::vector<std::uint32_t> next_arc(sides_.size() + 1);
    for_each_arc(costs, [&](Literal from, Literal to, double) {
      ++next_arc[from + 1];
      ++next_arc[to + 1];
    });
    std::partial_sum(next_arc.begin(), next_arc.end(), next_arc.begin());
    std::vector<std::pair<Literal, Literal>> ends(next_arc.back());
    std::vector<Arc> arcs(ends.size());
    for_each_arc(costs, [&](Literal from, Literal to, double capacity) {
      const std::uint32_t forward = next_arc[from]++;
      const std::uint32_t back = next_arc[to]++;
      ends[forward] = {from, to};
      ends[back] = {to, from};
      arcs[forward] = {.capacity = capacity, .reverse = back};
      arcs[back].reverse = forward;
    });
    graph_ = Graph(boost::edges_are_sorted, ends.begin(), ends.end(), arcs.begin(), sides_.size(),
                   ends.size());
  }

  double cut() {
    // The library has no hook for stopping, but it reads this map all along.
    std::size_t reads = 0;
    const auto reverse = boost::make_function_property_map<Edge>([&](Edge edge) {
      checkpoint_at(reads++);
      return Edge(target(edge, graph_), graph_[edge].reverse);
    });
    return boost::boykov_kolmogorov_max_flow(
               graph_, get(&Arc::capacity, graph_), get(&Arc::residual, graph_), reverse,
               sides_.data(), get(boost::vertex_index, graph_), source_, negated(source_)) /
           2;
  }

  // In the exact case the network falls into two mirror halves, and either one is an answer. Ties
  // may be cut differently in the two, so each variable is read in the half of its neighbours.
  [[nodiscard]] Assignment values() const {
    Assignment values(variable_of(source_));
    std::vector<bool> is_read(values.size() + 1);
    is_read.back() = true;
    std::vector<Literal> pending;
    for (std::uint32_t v = 0; v < values.size(); ++v) {
      for (pending = {positive(v)}; !pending.empty();) {
        const Literal literal = pending.back();
        pending.pop_back();
        if (is_read[variable_of(literal)]) continue;
        checkpoint_at(variable_of(literal));
        is_read[variable_of(literal)] = true;
        const bool holds = sides_[literal] == boost::black_color;
        values[variable_of(literal)] = holds != is_negative(literal) ? 1 : 0;
        const auto [first, last] = adjacent_vertices(literal, graph_);
        pending.insert(pending.end(), first, last);
      }
    }
    return values;
  }

 private:
  struct Arc {
    double capacity = 0;
    double residual = 0;
    std::uint32_t reverse = 0;
  };
  using Graph = boost::compressed_sparse_row_graph<boost::directedS, boost::no_property, Arc,
                                                   boost::no_property, Literal, std::uint32_t>;
  using Edge = Graph::edge_descriptor;

  // Calls visit(from, to, capacity).
  template <class Visit>
  void for_each_arc(const Costs& costs, Visit visit) const {
    const auto visit_both = [&](Literal first, Literal second, double cost) {
      visit(first, negated(second), cost);
      visit(second, negated(first), cost);
    };
    for_each_step(costs.linear.size(), [&](std::uint32_t v) {
      const double cost = costs.linear[v];
      visit_both(source_, cost > 0 ? positive(v) : negated(positive(v)), std::abs(cost));
    });
    for_each_step(costs.conflicts.size(), [&](std::size_t i) {
      const auto [first, second, cost] = costs.conflicts[i];
      visit_both(first, second, cost == kHard ? 2 * costs.total + 1 : cost);
    });
  }

  Literal source_;  // Its negation is the sink.
  Graph graph_;
  std::vector<boost::default_color_type> sides_;
};

}  // namespace

std::optional<RoofDual> find_roof_dual(const Problem& problem) {
  if (problem.variable_count() < kFewestVariables) return std::nullopt;
  for (std::uint32_t g = 0; g < problem.groups.size(); ++g) {
    if (problem.required[g] != 0 && problem.groups[g].size() > 2) return std::nullopt;
  }
  const Costs costs(problem);
  if (4 * costs.conflicts.size() < problem.size() - problem.variable_count()) return std::nullopt;
  ImplicationNetwork network(costs);
  RoofDual dual{.bound = -network.cut(), .values = network.values()};
  for (const double cost : costs.linear) dual.bound += std::max(-cost, 0.0);
  dual.tolerance = std::min(kFlowRounding, DBL_EPSILON * problem.size()) * costs.total;
  if (problem.score(dual.values) < dual.bound - dual.tolerance ||
      have_detail_within(costs.all(), 2 * dual.tolerance)) {
    dual.bound += dual.tolerance;
    dual.values.clear();
  }
  return dual;
}

}  // namespace kumiko
