#include "engine/solve/dense/tree_pass.h"

#include <algorithm>
#include <cmath>

namespace kumiko {
namespace {

constexpr double kFirstToll = 16;
constexpr double kTollGrowth = 16;

}  // namespace

bool TreePass::has_its_tops(const DenseTree& tree) const {
  std::size_t tops = 0;
  for (std::uint32_t node = 0; node < taken_.size(); ++node) {
    tops += tree.heads[node][taken_[node]] == kNoId ? 1 : 0;
  }
  return !tree.has_one_top || tops == 1;
}

// With one top, the root's arcs pay a rising toll. A tree that is best under some toll and has one
// top is the best of those that have.
bool TreePass::take_best(const DenseTree& tree, std::span<const double> scores) {
  if (!take_each_best(tree, scores)) return false;
  // As it is for gold, and for the scores of a good parser.
  if (is_tree(tree)) return true;
  const std::vector<std::uint32_t>& heads = tree.heads.items();
  numbers_.resize(heads.size());
  for (double toll = 0;; toll = std::max(kFirstToll, toll * kTollGrowth)) {
    double largest = 0;
    for (std::size_t arc = 0; arc < heads.size(); ++arc) {
      const double score = scores[tree.cells[arc]];
      numbers_[arc] = (heads[arc] == kNoId ? toll : 0) - score;
      if (score > -HUGE_VAL) largest = std::max(largest, std::abs(score));
    }
    if (!take_best_tree(tree.heads, numbers_, taken_)) return false;
    if (has_its_tops(tree)) return true;
    if (toll > 4 * largest * tree.heads.size()) return false;
  }
}

// The theorem wants a node that can be the top to come first, so that of `taken_` trades places.
void TreePass::arrange(const DenseTree& tree, DenseTree::Matrix& matrix) const {
  std::uint32_t top = 0;
  while (tree.heads[top][taken_[top]] != kNoId) ++top;
  const auto traded = [&](std::uint32_t node) {
    return node == top ? 0 : (node == 0 ? top : node);
  };
  matrix = {.forest = {.has_one_top = tree.has_one_top}};
  for (std::uint32_t place = 0; place < tree.heads.size(); ++place) {
    std::uint32_t arc = tree.heads.start(traded(place));
    for (const std::uint32_t head : tree.heads[traded(place)]) {
      matrix.forest.heads.push(head == kNoId ? Forest::kRoot : traded(head) + 1);
      matrix.cells.push_back(tree.cells[arc++]);
    }
    matrix.forest.heads.close();
  }
}

bool TreePass::complete(DenseTree& tree, std::size_t cell_count) {
  if (!take_best(tree, std::vector<double>(cell_count))) return false;
  arrange(tree, tree.matrix);
  return true;
}

// Each walk towards the root marks the nodes with its start, and ends at any node that is marked.
bool TreePass::is_tree(const DenseTree& tree) const {
  std::vector<std::uint32_t> marks(taken_.size(), kNoId);
  for (std::uint32_t start = 0; start < marks.size(); ++start) {
    std::uint32_t at = start;
    for (; at != kNoId && marks[at] == kNoId; at = tree.heads[at][taken_[at]]) marks[at] = start;
    if (at != kNoId && marks[at] == start) return false;
  }
  return has_its_tops(tree);
}

bool TreePass::take_each_best(const DenseTree& tree, std::span<const double> scores) {
  taken_.resize(tree.heads.size());
  for (std::uint32_t node = 0; node < taken_.size(); ++node) {
    const std::uint32_t* cells = tree.cells.data() + tree.heads.start(node);
    double best = -HUGE_VAL;
    std::uint32_t found = 0;
    for (std::uint32_t i = 0; i < tree.heads[node].size(); ++i) {
      found = scores[cells[i]] > best ? i : found;
      best = std::max(best, scores[cells[i]]);
    }
    if (best == -HUGE_VAL) return false;
    taken_[node] = found;
  }
  return true;
}

double TreePass::find_best(const DenseTree& tree, std::span<const double> scores,
                           std::span<double> earned) {
  if (!take_best(tree, scores)) return -HUGE_VAL;
  double total = 0;
  for (std::uint32_t node = 0; node < taken_.size(); ++node) {
    const std::uint32_t cell = tree.cells[tree.heads.start(node) + taken_[node]];
    earned[cell] = 1;
    total += scores[cell];
  }
  return total;
}

bool TreePass::prepare_draws(const DenseTree& tree, std::span<const double> scores) {
  const auto gather = [&](const DenseTree::Matrix& matrix) {
    matrix_ = &matrix;
    logs_.resize(matrix.cells.size());
    bool is_whole = true;
    for (std::size_t arc = 0; arc < logs_.size(); ++arc) {
      is_whole &= (logs_[arc] = scores[matrix.cells[arc]]) > -HUGE_VAL;
    }
    return is_whole;
  };
  if (gather(tree.matrix)) return true;
  if (!take_best(tree, scores)) return false;
  arrange(tree, rearranged_);
  gather(rearranged_);
  return true;
}

double TreePass::find_marginals(const DenseTree& tree, std::span<const double> scores,
                                std::span<double> marginals) {
  if (!prepare_draws(tree, scores)) return -HUGE_VAL;
  numbers_.resize(logs_.size());
  const double log_total = matrix_tree_.sum(matrix_->forest, logs_, numbers_);
  for (std::size_t arc = 0; arc < logs_.size(); ++arc)
    marginals[matrix_->cells[arc]] = numbers_[arc];
  return log_total;
}

void TreePass::draw(Random& random, std::span<double> earned) {
  taken_.clear();
  matrix_tree_.draw(matrix_->forest, logs_, random, taken_);
  for (const std::uint32_t arc : taken_) earned[matrix_->cells[arc]] = 1;
}

}  // namespace kumiko
