#pragma once

// Best answers, sums and samples of a tree whose arcs have scores of their own and no others. The
// solver's arborescence and matrix-tree methods do the work.

#include <cstdint>
#include <span>
#include <vector>

#include "engine/solve/counting/matrix_tree.h"
#include "engine/solve/methods/arborescence.h"

namespace kumiko {

struct DenseTree {
  // The arcs in the order of the matrix-tree theorem, with the cell of each.
  struct Matrix {
    Forest forest;
    std::vector<std::uint32_t> cells;
  };

  Heads heads;                       // By node. No arc is a loop.
  std::vector<std::uint32_t> cells;  // Of each arc's score, which may be minus infinity.
  bool has_one_top = false;
  Matrix matrix;  // For scores that forbid no arc.
};

// Keep one for each thread. Each total is minus infinity if there is no tree. `earned` and
// `marginals` go by cell, and must hold zeros.
class TreePass {
 public:
  // Makes the tree's matrix. False if there is no tree.
  bool complete(DenseTree& tree, std::size_t cell_count);

  double find_best(const DenseTree& tree, std::span<const double> scores, std::span<double> earned);
  // Returns the logarithm of the partition function.
  double find_marginals(const DenseTree& tree, std::span<const double> scores,
                        std::span<double> marginals);

  // False if there is no tree. After that, draw() gives trees in proportion to exp(score).
  bool prepare_draws(const DenseTree& tree, std::span<const double> scores);
  void draw(Random& random, std::span<double> earned);

 private:
  // These speak of `taken_`.
  [[nodiscard]] bool has_its_tops(const DenseTree& tree) const;
  [[nodiscard]] bool is_tree(const DenseTree& tree) const;
  bool take_each_best(const DenseTree& tree, std::span<const double> scores);
  bool take_best(const DenseTree& tree, std::span<const double> scores);
  void arrange(const DenseTree& tree, DenseTree::Matrix& matrix) const;

  MatrixTree matrix_tree_;
  Taken taken_;
  DenseTree::Matrix rearranged_;
  const DenseTree::Matrix* matrix_ = nullptr;
  // By arc.
  std::vector<double> logs_;
  std::vector<double> numbers_;
};

}  // namespace kumiko
