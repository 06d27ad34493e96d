#include "engine/solve/counting/matrix_tree.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "engine/solve/vectors.h"
#include "engine/world/watch.h"

namespace kumiko {
namespace {

constexpr std::size_t kNodesWithoutCheckpoints = 100;

struct PlainNumber {
  static constexpr double kZero = 0;
  static double add(double a, double b) { return a + b; }
  static double times(double a, double b) { return a * b; }
  static double over(double a, double b) { return a / b; }
  static constexpr auto fill_with_zeros = vectors::fill_with_zeros;
  static void from_logs(std::span<double> logs) { vectors::exponentiate(logs, 0, logs.data()); }
  static double to_log(double a) { return std::log(a); }
  static double from_plain(double plain) { return plain; }
  static double to_plain(double a) { return a; }
  // Whether what has underflowed beside this pivot can have made no difference.
  static bool is_safe(double pivot) { return pivot > 1e-50 && pivot < 1e50; }
  static constexpr auto add_outer_product = vectors::add_outer_product;
  static void multiply_both_ways(vectors::Rows rows, const double* table, const double* row,
                                 double* by_column, double* by_row) {
    vectors::add_up_rows(rows, table, by_column);
    vectors::add_up_columns(rows, table, row, by_row);
  }
};

struct LogNumber {
  static constexpr double kZero = -HUGE_VAL;
  static double add(double a, double b) {
    if (a < b) std::swap(a, b);
    return b == kZero ? a : a + std::log1p(std::exp(b - a));
  }
  static double times(double a, double b) { return a + b; }
  static double over(double a, double b) { return a - b; }
  static void fill_with_zeros(std::vector<double>& logs, std::size_t size) {
    logs.assign(size, kZero);
  }
  static void from_logs(std::span<double>) {}
  static double to_log(double a) { return a; }
  static double from_plain(double plain) { return std::log(plain); }
  static double to_plain(double a) { return std::exp(a); }
  static bool is_safe(double) { return true; }
  static void add_outer_product(vectors::Rows rows, const double* row, double* table) {
    for (const double number : rows.column) {
      for (std::size_t j = 0; j < rows.width; ++j) table[j] = add(table[j], number + row[j]);
      table += rows.stride;
    }
  }
  static void multiply_both_ways(vectors::Rows rows, const double* table, const double* row,
                                 double* by_column, double* by_row) {
    std::fill_n(by_column, rows.width, kZero);
    std::fill_n(by_row, rows.column.size(), kZero);
    for (std::size_t i = 0; i < rows.column.size(); ++i, table += rows.stride) {
      for (std::size_t j = 0; j < rows.width && rows.column[i] != kZero; ++j) {
        by_column[j] = add(by_column[j], rows.column[i] + table[j]);
        by_row[i] = add(by_row[i], table[j] + row[j]);
      }
    }
  }
};

// With one top, the root's arcs count as infinitely light until only node 0 is left.
std::size_t first_in_pivot(const Forest& forest, std::size_t node) {
  return forest.has_one_top && node > 0 ? 1 : 0;
}

std::span<const double> of_node(const Forest& forest, std::span<const double> by_arc,
                                std::uint32_t node) {
  return by_arc.subspan(forest.heads.start(node), forest.heads[node].size());
}

}  // namespace

// Copies out how the earlier nodes take this one as their head, and the heads that it can take.
vectors::Rows MatrixTree::copy_cross(std::size_t node, std::size_t width, double zero) {
  for (std::size_t other = 0; other < node; ++other)
    column_[other] = matrix_[other * width + node + 1];
  std::fill_n(std::copy_n(&matrix_[node * width], node + 1, row_.begin()), vectors::kLanes, zero);
  return {std::span(column_).first(node), vectors::padded(node + 1), width};
}

// The last node goes first. Those that could take it as their head take its heads instead.
template <class Number>
bool MatrixTree::eliminate(const Forest& forest, std::span<const double> logs, double& log_total) {
  const std::size_t size = forest.heads.size();
  const std::size_t width = vectors::padded(size + 1);
  Number::fill_with_zeros(matrix_, size * width);
  vectors::fill_with_zeros(weights_, vectors::padded(logs.size()));
  pivots_.resize(size);
  column_.resize(size);
  row_.resize(width + vectors::kLanes);
  log_total = 0;
  for (std::uint32_t node = 0, arc = 0; node < size; ++node) {
    double best = -HUGE_VAL;
    for (const double log : of_node(forest, logs, node)) best = std::max(best, log);
    log_total += best;
    for (const double log : of_node(forest, logs, node)) weights_[arc++] = log - best;
  }
  Number::from_logs(weights_);
  for (std::uint32_t node = 0, arc = 0; node < size; ++node) {
    for (const std::uint32_t head : forest.heads[node]) {
      matrix_[node * width + head] = Number::add(matrix_[node * width + head], weights_[arc++]);
    }
  }
  for (std::size_t node = size; node-- > 0;) {
    if (node > kNodesWithoutCheckpoints) checkpoint();
    double* const row = &matrix_[node * width];
    const double pivot =
        std::accumulate(row + first_in_pivot(forest, node), row + node + 1, Number::kZero,
                        [](double a, double b) { return Number::add(a, b); });
    if (!Number::is_safe(pivot)) return false;
    pivots_[node] = pivot;
    log_total += Number::to_log(pivot);
    for (std::size_t head = 0; head <= node; ++head) row[head] = Number::over(row[head], pivot);
    Number::add_outer_product(copy_cross(node, width, Number::kZero), row_.data(), matrix_.data());
  }
  return true;
}

// Goes back through the elimination. Its one subtraction is of probabilities, and so is harmless.
template <class Number>
void MatrixTree::differentiate(const Forest& forest, std::span<double> probabilities) {
  const std::size_t size = forest.heads.size();
  const std::size_t width = vectors::padded(size + 1);
  Number::fill_with_zeros(derivatives_, size * width);
  std::vector<double> by_other(size);
  for (std::size_t node = 0; node < size; ++node) {
    if (node > kNodesWithoutCheckpoints) checkpoint();
    const double* const row = &matrix_[node * width];
    double* const own = &derivatives_[node * width];
    Number::multiply_both_ways(copy_cross(node, width, Number::kZero), derivatives_.data(),
                               row_.data(), own, by_other.data());
    for (std::size_t other = 0; other < node; ++other) {
      derivatives_[other * width + node + 1] = by_other[other];
    }
    double unused = 1;
    for (std::size_t head = 0; head <= node; ++head) {
      own[head] = Number::to_plain(Number::times(own[head], row[head]));
      unused -= own[head];
    }
    for (std::size_t head = 0; head <= node; ++head) {
      if (head >= first_in_pivot(forest, node)) own[head] += unused * Number::to_plain(row[head]);
      own[head] =
          own[head] > 0
              ? Number::over(Number::over(Number::from_plain(own[head]), row[head]), pivots_[node])
              : Number::kZero;
    }
  }
  for (std::uint32_t node = 0, arc = 0; node < size; ++node) {
    for (const std::uint32_t head : forest.heads[node]) {
      probabilities[arc] =
          Number::to_plain(Number::times(weights_[arc], derivatives_[node * width + head]));
      ++arc;
    }
  }
}

double MatrixTree::sum(const Forest& forest, std::span<const double> logs,
                       std::span<double> probabilities) {
  double log_total = 0;
  if (eliminate<PlainNumber>(forest, logs, log_total)) {
    differentiate<PlainNumber>(forest, probabilities);
  } else {
    eliminate<LogNumber>(forest, logs, log_total);
    differentiate<LogNumber>(forest, probabilities);
  }
  return log_total;
}

// Wilson's (1996) walks, which draw the heads on each cycle again. Which cycles came up says
// nothing of the answer, so giving up after too many of them brings no bias.
bool MatrixTree::draw_by_walks(const Forest& forest, std::span<const double> logs, Random& random,
                               std::span<std::uint32_t> arcs) {
  const std::uint32_t size = forest.heads.size();
  weights_.clear();
  pivots_.assign(size, 0);
  for (std::uint32_t node = 0; node < size; ++node) {
    const double best = std::ranges::max(of_node(forest, logs, node));
    for (const double log : of_node(forest, logs, node)) {
      pivots_[node] += weights_.emplace_back(std::exp(log - best));
    }
  }
  std::vector<std::uint8_t> is_rooted(size + 1);  // By head.
  is_rooted[Forest::kRoot] = 1;
  const auto head_of = [&](std::uint32_t head) { return forest.heads.items()[arcs[head - 1]]; };
  std::size_t steps_left = std::size_t{size} * size * size / 4 + 2 * std::size_t{size};
  for (std::uint32_t start = 1; start <= size; ++start) {
    for (std::uint32_t at = start; is_rooted[at] == 0; at = head_of(at)) {
      if (steps_left-- == 0) return false;
      checkpoint_at(steps_left);
      arcs[at - 1] = forest.heads.start(at - 1) +
                     random.index(of_node(forest, weights_, at - 1), pivots_[at - 1]);
    }
    for (std::uint32_t at = start; is_rooted[at] == 0; at = head_of(at)) is_rooted[at] = 1;
  }
  return true;
}

void MatrixTree::draw(const Forest& forest, std::span<const double> logs, Random& random,
                      std::vector<std::uint32_t>& arcs) {
  const std::uint32_t size = forest.heads.size();
  const std::vector<std::uint32_t>& heads = forest.heads.items();
  std::vector<double> left(logs.begin(), logs.end());  // Minus infinity once ruled out.
  std::vector<double> probabilities(logs.size());
  const auto keep_only = [&](std::uint32_t kept, std::uint32_t node) {
    std::fill_n(left.begin() + forest.heads.start(node), forest.heads[node].size(), -HUGE_VAL);
    left[kept] = 0;
  };
  const Forest any_top{forest.heads};
  if (forest.has_one_top) {
    sum(forest, left, probabilities);
    for (std::size_t arc = 0; arc < heads.size(); ++arc) {
      if (heads[arc] == Forest::kRoot) {
        left[arc] = -HUGE_VAL;
      } else {
        probabilities[arc] = 0;
      }
    }
    const std::uint32_t top = random.index(probabilities, 1);
    std::uint32_t node = 0;
    while (forest.heads.start(node + 1) <= top) ++node;
    keep_only(top, node);
  }
  arcs.resize(arcs.size() + size);
  const std::span<std::uint32_t> drawn = std::span(arcs).last(size);
  if (draw_by_walks(any_top, left, random, drawn)) return;
  for (std::uint32_t node = 0; node < size; ++node) {
    sum(any_top, left, probabilities);
    drawn[node] = forest.heads.start(node) + random.index(of_node(forest, probabilities, node), 1);
    keep_only(drawn[node], node);
  }
}

}  // namespace kumiko
