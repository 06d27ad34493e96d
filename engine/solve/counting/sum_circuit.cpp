#include "engine/solve/counting/sum_circuit.h"

#include <algorithm>
#include <cassert>
#include <cmath>

#include "engine/world/id_index.h"
#include "engine/world/watch.h"

namespace kumiko {
namespace {

using Node = SumCircuit::Node;
using Edge = SumCircuit::Edge;

// While every value stays within these, no product overflows or loses precision.
constexpr double kLargest = 1e150;
constexpr double kSmallest = 1 / kLargest;
constexpr double kTieTolerance = 1e-9;

double total_of(std::span<const std::uint32_t> places, std::span<const double> scores) {
  double total = 0;
  for (const std::uint32_t place : places) total += scores[place];
  return total;
}

double best_of(std::span<const Edge> edges, const std::vector<double>& logs) {
  double best = -HUGE_VAL;
  for (const auto [a, b] : edges) best = std::max(best, logs[a] + logs[b]);
  return best;
}

// Relative to the best edge, so that shares add up to one however large the scores are.
double total_below(std::span<const Edge> edges, const std::vector<double>& logs, double best) {
  double sum = 0;
  for (const auto [a, b] : edges) sum += std::exp(logs[a] + logs[b] - best);
  return sum;
}

}  // namespace

void CircuitPass::add_up_leaves(const SumCircuit& circuit, std::span<const double> scores) {
  checkpoint();
  values_.resize(std::max(values_.size(), circuit.node_limit()));
  for (std::uint32_t i = 0; i < circuit.leaves.size(); ++i) {
    values_[SumCircuit::leaf_node(i)] = total_of(circuit.leaves[i], scores);
  }
}

// Starts the flows into the arcs' weights, and returns the logarithm of the trees' sums.
double CircuitPass::add_trees(const SumCircuit& circuit, bool in_logarithms) {
  double log_total = 0;
  for (const auto& [forest, weights] : circuit.trees) {
    logs_.clear();
    for (const Node node : weights) {
      logs_.push_back(in_logarithms ? values_[node] : std::log(values_[node]));
    }
    probabilities_.resize(weights.size());
    log_total += matrix_tree_.sum(forest, logs_, probabilities_);
    for (std::size_t arc = 0; arc < weights.size(); ++arc) {
      flows_[weights[arc]] += probabilities_[arc] / (in_logarithms ? 1 : values_[weights[arc]]);
    }
  }
  return log_total;
}

// Needs no exponential for an edge, but gives up if a value leaves the safe range.
bool CircuitPass::run_plain(const SumCircuit& circuit, double& log_total) {
  double* const values = values_.data();
  double* const flows = flows_.data();
  double least = 1;
  double most = 1;
  const auto set = [&](Node node, double value) {
    values[node] = value;
    least = std::min(least, value);
    most = std::max(most, value);
  };
  for (std::uint32_t i = 0; i < circuit.leaves.size(); ++i) {
    set(SumCircuit::leaf_node(i), std::exp(values[SumCircuit::leaf_node(i)]));
  }
  for (std::uint32_t i = 0; i < circuit.sums.size(); ++i) {
    double sum = 0;
    for (const auto [a, b] : circuit.sums[i]) sum += values[a] * values[b];
    set(SumCircuit::sum_node(i), sum);
  }
  if (least < kSmallest || most > kLargest) return false;
  checkpoint();

  log_total += add_trees(circuit, /*in_logarithms=*/false);
  for (const Node root : circuit.roots) {
    log_total += std::log(values[root]);
    flows[root] += 1 / values[root];
  }
  for (std::uint32_t i = circuit.sums.size(); i-- > 0;) {
    const double derivative = flows[SumCircuit::sum_node(i)];
    for (const auto [a, b] : circuit.sums[i]) {
      flows[a] += derivative * values[b];
      flows[b] += derivative * values[a];
    }
  }
  for (std::uint32_t i = 0; i < circuit.leaves.size(); ++i) {
    flows[SumCircuit::leaf_node(i)] *= values[SumCircuit::leaf_node(i)];
  }
  return true;
}

void CircuitPass::add_up_in_logarithms(const SumCircuit& circuit) {
  for_each_step(circuit.sums.size(), [&](std::uint32_t i) {
    const double best = best_of(circuit.sums[i], values_);
    values_[SumCircuit::sum_node(i)] = best + std::log(total_below(circuit.sums[i], values_, best));
  });
}

double CircuitPass::run_in_logarithms(const SumCircuit& circuit) {
  add_up_in_logarithms(circuit);
  const double of_trees = add_trees(circuit, /*in_logarithms=*/true);
  for (const Node root : circuit.roots) flows_[root] += 1;
  for (std::uint32_t i = circuit.sums.size(); i-- > 0;) {
    checkpoint_at(i);
    if (flows_[SumCircuit::sum_node(i)] == 0) continue;
    const double best = best_of(circuit.sums[i], values_);
    const double unit =
        flows_[SumCircuit::sum_node(i)] / total_below(circuit.sums[i], values_, best);
    for (const auto [a, b] : circuit.sums[i]) {
      const double flow = unit * std::exp(values_[a] + values_[b] - best);
      flows_[a] += flow;
      flows_[b] += flow;
    }
  }
  return of_trees + total_of(circuit.roots, values_);
}

double CircuitPass::add_marginals(const SumCircuit& circuit, std::span<const double> scores,
                                  double share, std::span<double> marginals) {
  double log_total = total_of(circuit.certain, scores);
  flows_.assign(circuit.node_limit(), 0);
  add_up_leaves(circuit, scores);
  if (!run_plain(circuit, log_total)) {
    add_up_leaves(circuit, scores);
    log_total += run_in_logarithms(circuit);
  }
  for (const std::uint32_t place : circuit.certain) marginals[place] += share;
  for (std::uint32_t i = 0; i < circuit.leaves.size(); ++i) {
    const double flow = share * flows_[SumCircuit::leaf_node(i)];
    for (const std::uint32_t place : circuit.leaves[i]) marginals[place] += flow;
  }
  return log_total;
}

void CircuitPass::maximise(const SumCircuit& circuit, std::span<const double> scores) {
  add_up_leaves(circuit, scores);
  for (std::uint32_t i = 0; i < circuit.sums.size(); ++i) {
    values_[SumCircuit::sum_node(i)] = best_of(circuit.sums[i], values_);
  }
}

// Lists the places below the open nodes, taking the edge `choose(edges)` of each sum.
template <class Choose>
void CircuitPass::descend(const SumCircuit& circuit, std::vector<Node> open, Choose&& choose,
                          std::vector<std::uint32_t>& places) {
  places = circuit.certain;
  while (!open.empty()) {
    const Node node = open.back();
    open.pop_back();
    if (SumCircuit::is_sum(node)) {
      const Edge edge = choose(circuit.sums[node / 2]);
      open.insert(open.end(), {edge.first, edge.second});
    } else {
      for (const std::uint32_t place : circuit.leaves[node / 2]) places.push_back(place);
    }
  }
}

void CircuitPass::find_best(const SumCircuit& circuit, std::span<const double> scores,
                            std::vector<std::uint32_t>& places) {
  assert(circuit.trees.empty());
  maximise(circuit, scores);
  const auto best = [&](std::span<const Edge> edges) {
    return std::ranges::max(edges, {},
                            [&](Edge edge) { return values_[edge.first] + values_[edge.second]; });
  };
  descend(circuit, circuit.roots, best, places);
}

std::vector<double> CircuitPass::find_regrets(const SumCircuit& circuit,
                                              std::span<const double> scores) {
  assert(circuit.trees.empty());
  maximise(circuit, scores);
  std::vector<double> of_nodes(circuit.node_limit(), HUGE_VAL);
  const auto lower = [](double& regret, double to) { regret = std::min(regret, to); };
  for (const Node root : circuit.roots) of_nodes[root] = 0;
  for (std::uint32_t i = circuit.sums.size(); i-- > 0;) {
    const Node sum = SumCircuit::sum_node(i);
    for (const auto [a, b] : circuit.sums[i]) {
      const double regret = of_nodes[sum] + (values_[sum] - (values_[a] + values_[b]));
      lower(of_nodes[a], regret);
      lower(of_nodes[b], regret);
    }
  }
  std::vector<double> regrets(scores.size(), HUGE_VAL);
  for (const std::uint32_t place : circuit.certain) regrets[place] = 0;
  for (std::uint32_t i = 0; i < circuit.leaves.size(); ++i) {
    for (const std::uint32_t place : circuit.leaves[i]) {
      lower(regrets[place], of_nodes[SumCircuit::leaf_node(i)]);
    }
  }
  return regrets;
}

void CircuitPass::draw(const SumCircuit& circuit, std::span<const double> scores, std::size_t count,
                       Random& random,
                       const std::function<void(std::span<const std::uint32_t>)>& take) {
  add_up_leaves(circuit, scores);
  add_up_in_logarithms(circuit);
  const auto any = [&](std::span<const Edge> edges) {
    const double best = best_of(edges, values_);
    probabilities_.clear();
    double total = 0;
    for (const auto [a, b] : edges) {
      total += probabilities_.emplace_back(std::exp(values_[a] + values_[b] - best));
    }
    return edges[random.index(probabilities_, total)];
  };
  std::vector<std::uint32_t> arcs;
  std::vector<std::uint32_t> places;
  for (; count > 0; --count) {
    checkpoint();
    std::vector<Node> open = circuit.roots;
    for (const auto& [forest, weights] : circuit.trees) {
      logs_.clear();
      for (const Node node : weights) logs_.push_back(values_[node]);
      arcs.clear();
      matrix_tree_.draw(forest, logs_, random, arcs);
      for (const std::uint32_t arc : arcs) open.push_back(weights[arc]);
    }
    descend(circuit, std::move(open), any, places);
    take(places);
  }
}

template <class Keeps>
void CircuitPass::copy(const SumCircuit& from, Keeps&& keeps, SumCircuit& to) {
  constexpr Node kReached = SumCircuit::kOne;
  copies_.assign(from.node_limit(), kNoId);
  for (const Node root : from.roots) {
    if (root != kNoId) copies_[root] = kReached;
  }
  for (std::uint32_t i = from.sums.size(); i-- > 0;) {
    if (copies_[SumCircuit::sum_node(i)] == kNoId) continue;
    for (const Edge edge : from.sums[i]) {
      if (keeps(i, edge)) copies_[edge.first] = copies_[edge.second] = kReached;
    }
  }
  for (std::uint32_t i = 1; i < from.leaves.size(); ++i) {
    if (copies_[SumCircuit::leaf_node(i)] == kNoId) continue;
    copies_[SumCircuit::leaf_node(i)] = SumCircuit::leaf_node(to.leaves.size());
    to.leaves.add(from.leaves[i]);
  }
  for (std::uint32_t i = 0; i < from.sums.size(); ++i) {
    if (copies_[SumCircuit::sum_node(i)] == kNoId) continue;
    copies_[SumCircuit::sum_node(i)] = SumCircuit::sum_node(to.sums.size());
    for (const Edge edge : from.sums[i]) {
      if (keeps(i, edge)) to.sums.push({copies_[edge.first], copies_[edge.second]});
    }
    to.sums.close();
  }
  copied_roots_.clear();
  for (const Node root : from.roots) copied_roots_.push_back(root == kNoId ? root : copies_[root]);
}

std::span<const Node> CircuitPass::append(const SumCircuit& from, SumCircuit& to) {
  const auto keeps_all = [](std::uint32_t, Edge) { return true; };
  copy(from, keeps_all, to);
  return copied_roots_;
}

void CircuitPass::append_best(const SumCircuit& from, std::span<const double> scores,
                              SumCircuit& to) {
  maximise(from, scores);
  const auto ties = [&](std::uint32_t sum, Edge edge) {
    const double best = values_[SumCircuit::sum_node(sum)];
    return values_[edge.first] + values_[edge.second] >=
           best - kTieTolerance * (1 + std::abs(best));
  };
  copy(from, ties, to);
  to.certain.insert(to.certain.end(), from.certain.begin(), from.certain.end());
  for (const Node root : copied_roots_) to.add_root(root);
}

}  // namespace kumiko
