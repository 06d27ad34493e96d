#pragma once

// A sum over answers, recorded as an arithmetic circuit (Darwiche 2003). It is made once for a
// network, and then gives the partition function and all marginals for any scores in linear time.

#include <cstdint>
#include <functional>
#include <span>
#include <vector>

#include "engine/solve/counting/matrix_tree.h"

namespace kumiko {

// Scores are named by their places in a ScoreLayout. An answer earns the certain ones, and those
// below one edge of each root, of each sum that this edge joins, and so on.
struct SumCircuit {
  using Node = std::uint32_t;
  static constexpr Node leaf_node(std::uint32_t leaf) { return 2 * leaf; }
  static constexpr Node sum_node(std::uint32_t sum) { return 2 * sum + 1; }
  static constexpr bool is_sum(Node node) { return node % 2 == 1; }
  static constexpr Node kOne = 0;  // The first leaf, which is empty.

  struct Edge {
    Node first;
    Node second;
    bool operator==(const Edge&) const = default;
  };

  // A component that is a sum over trees, whose arcs have nodes as their weights.
  struct Trees {
    Forest forest;
    std::vector<Node> weights;
  };

  SumCircuit() { clear(); }
  void clear() {
    certain.clear();
    leaves.clear();
    leaves.close();
    sums.clear();
    roots.clear();
    trees.clear();
  }
  void add_root(Node root) {
    if (root != kOne) roots.push_back(root);
  }
  [[nodiscard]] std::size_t bytes() const {
    return sizeof(Edge) * sums.items().size() +
           sizeof(Node) * (leaves.items().size() + leaves.size() + sums.size());
  }
  // A bound on the nodes' numbers.
  [[nodiscard]] std::size_t node_limit() const {
    return 2 * std::size_t{std::max(leaves.size(), sums.size())};
  }

  std::vector<std::uint32_t> certain;
  Lists<std::uint32_t> leaves;  // Each is worth the exponential of its scores' total.
  Lists<Edge> sums;             // Each adds up products of leaves and earlier sums.
  std::vector<Node> roots;      // One for each other component.
  std::vector<Trees> trees;
};

// Works on circuits, reusing its memory. Keep one for each thread.
class CircuitPass {
 public:
  // Returns the logarithm of the partition function, and adds `share` times the probability of
  // earning each score to its place in `marginals`.
  double add_marginals(const SumCircuit& circuit, std::span<const double> scores, double share,
                       std::span<double> marginals);

  // Calls `take(places)` with those that each of `count` answers earns. They are drawn
  // independently, in proportion to their exponentiated scores.
  void draw(const SumCircuit& circuit, std::span<const double> scores, std::size_t count,
            Random& random, const std::function<void(std::span<const std::uint32_t>)>& take);

  // The rest are for circuits without trees.

  // The places that the best answer earns. Ties go to the first edge.
  void find_best(const SumCircuit& circuit, std::span<const double> scores,
                 std::vector<std::uint32_t>& places);

  // For each place, by how much the best answer that earns it falls short of the best of all. That
  // is infinite if none earns it.
  std::vector<double> find_regrets(const SumCircuit& circuit, std::span<const double> scores);

  // Adds to `to` the nodes that the roots of `from` reach, and returns what those roots became. A
  // root may be kNoId.
  std::span<const SumCircuit::Node> append(const SumCircuit& from, SumCircuit& to);
  // Multiplies `to` by the answers of `from` that tie for the best score.
  void append_best(const SumCircuit& from, std::span<const double> scores, SumCircuit& to);

 private:
  void add_up_leaves(const SumCircuit& circuit, std::span<const double> scores);
  bool run_plain(const SumCircuit& circuit, double& log_total);
  void add_up_in_logarithms(const SumCircuit& circuit);
  double run_in_logarithms(const SumCircuit& circuit);
  double add_trees(const SumCircuit& circuit, bool in_logarithms);
  template <class Choose>
  void descend(const SumCircuit& circuit, std::vector<SumCircuit::Node> open, Choose&& choose,
               std::vector<std::uint32_t>& places);
  void maximise(const SumCircuit& circuit, std::span<const double> scores);
  template <class Keeps>
  void copy(const SumCircuit& from, Keeps&& keeps, SumCircuit& to);

  // By node.
  std::vector<double> values_;
  std::vector<double> flows_;  // Of a leaf, at the end: the probability that an answer uses it.
  std::vector<SumCircuit::Node> copies_;

  std::vector<SumCircuit::Node> copied_roots_;
  MatrixTree matrix_tree_;
  // By arc.
  std::vector<double> logs_;
  std::vector<double> probabilities_;
};

}  // namespace kumiko
