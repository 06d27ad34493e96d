#pragma once

// Sums over the ways in which each node can take one arc to a head without a cycle, by Tutte's
// matrix-tree theorem. The determinant is found by eliminating nodes without any subtraction
// (Grassmann, Taksar and Heyman, 1985), so it stays exact when the best heads form a cycle, and the
// probabilities are its derivatives.

#include <cstdint>
#include <span>
#include <vector>

#include "engine/solve/lists.h"
#include "engine/solve/random.h"
#include "engine/solve/vectors.h"

namespace kumiko {

struct Forest {
  static constexpr std::uint32_t kRoot = 0;

  // By node, the head of each arc: the root, or a node's number plus one. No arc is a loop.
  Lists<std::uint32_t> heads;
  // Whether just one node may hang from the root (Koo, Globerson, Carreras and Collins, 2007).
  // Node 0 must then be able to.
  bool has_one_top = false;
};

// Keep one for each thread. Spans of numbers go by arc, and the forest must have some answer.
class MatrixTree {
 public:
  // Returns the logarithm of the sum. `logs` are the logarithms of the arcs' weights.
  double sum(const Forest& forest, std::span<const double> logs, std::span<double> probabilities);

  // Appends the arcs of an answer that is drawn in proportion to its weight.
  void draw(const Forest& forest, std::span<const double> logs, Random& random,
            std::vector<std::uint32_t>& arcs);

 private:
  vectors::Rows copy_cross(std::size_t node, std::size_t width, double zero);
  template <class Number>
  bool eliminate(const Forest& forest, std::span<const double> logs, double& log_total);
  template <class Number>
  void differentiate(const Forest& forest, std::span<double> probabilities);
  bool draw_by_walks(const Forest& forest, std::span<const double> logs, Random& random,
                     std::span<std::uint32_t> arcs);

  std::vector<double> weights_;      // By arc.
  std::vector<double> matrix_;       // By node and head.
  std::vector<double> derivatives_;  // The same.
  std::vector<double> pivots_;       // By node.
  std::vector<double> column_;
  std::vector<double> row_;
};

}  // namespace kumiko
