#include "engine/solve/methods/tableau_search.h"

#include <Eigen/Core>
#include <algorithm>
#include <cmath>

#include "engine/solve/methods/part_result.h"
#include "engine/world/id_index.h"

namespace kumiko {
namespace {

constexpr std::size_t kMostEntries = 12'000'000;  // In all nodes on a path.
constexpr int kMostPivots = 5000;                 // At one node. More must be going in circles.

constexpr double kDiveShare = 0.25;      // Of the last level's work.
constexpr double kFirstStep = 1.0 / 16;  // As a share of the gap, or of the usual score.
// Steps adapt so that each level takes about this multiple of the last one's work.
constexpr double kLevelGrowth = 4;

double norm_of(std::span<const double> slopes) {
  return Eigen::VectorXd::Map(slopes.data(), slopes.size()).squaredNorm() + Tableau::kSlip;
}

}  // namespace

TableauSearch::TableauSearch(const Problem& problem, LinearProgram program, Tableau root,
                             double reach)
    : program_(std::move(program)),
      resolution_(problem),
      root_(std::move(root)),
      reach_(reach),
      best_(program_.constant - resolution_.usual_score - 2 * resolution_.least_gain),
      records_(program_.columns.size() + 1),
      bound_(root_.score) {
  for (const auto& column : program_.columns) best_ += std::min(column.score, 0.0);
  columns_.fill(program_.columns.size(), [&](auto put) {
    for (std::uint32_t row = 0; row < program_.rows.size(); ++row) {
      for (const auto [column, coefficient] : program_.rows[row]) put(column, {row, coefficient});
    }
  });
}

void TableauSearch::run(const Problem& problem, Budget& budget, PartResult& result) {
  best_ = std::max(best_, result.score);
  while (!has_ended_ && !budget.is_spent()) {
    checkpoint();
    const double before = budget.used();
    if (depth_ > 0) {
      descend(problem, budget, result);
    } else {
      start_level(result);
      if (nodes_.empty()) nodes_.emplace_back();
      nodes_[0].tableau.copy(root_, floor());
      visit(problem, budget, result, nodes_[0]);
    }
    work_ += budget.used() - before;
    if (depth_ == 0 && !has_ended_) {
      bound_ = std::min(bound_, std::max(floor(), reach_));
      result.conclude(bound_, best_, resolution_);
      has_ended_ = !result.is_open() || floor() <= reach_;
    } else if (is_diving_ && work_ > kDiveShare * level_work_) {
      depth_ = 0;
    }
  }
  if (has_ended_) nodes_ = {};
}

void TableauSearch::start_level(const PartResult& result) {
  is_diving_ = !is_diving_;
  const double work = std::exchange(work_, 0);
  if (is_diving_) {
    level_ = -kInfinity;
    const double growth = std::max(work / std::max(level_work_, 1.0), std::sqrt(kLevelGrowth));
    if (level_work_ > 0) step_ *= std::max(std::log(kLevelGrowth) / std::log(growth), 0.5);
    level_work_ = work;
    return;
  }
  if (step_ == 0) step_ = kFirstStep * std::min(bound_ - best_, 4 * resolution_.usual_score);
  level_ = std::min(bound_, result.bound) - step_;
  // A level just above the best answer would cost nearly as much as the proof.
  if (level_ - best_ < step_ / 2) level_ = -kInfinity;
}

// Tries the next value of the deepest node.
void TableauSearch::descend(const Problem& problem, Budget& budget, PartResult& result) {
  if (depth_ == nodes_.size()) nodes_.emplace_back();
  Node& parent = nodes_[depth_ - 1];
  Node& child = nodes_[depth_];
  const std::uint32_t variable = parent.variable;
  const std::uint8_t value = std::exchange(parent.value, 1 - parent.value);
  const double score = parent.tableau.score;
  const double change = std::abs(parent.tableau.point[variable] - value);
  if (score > floor()) child.tableau.copy(parent.tableau, floor());
  // The last child takes its parent's place.
  if (std::exchange(parent.is_last, true)) {
    std::swap(parent, child);
    --depth_;
  }
  if (score <= floor()) return;
  Node& node = nodes_[depth_];
  const bool is_open = move(node.tableau, variable, value, true) && relax(node.tableau, budget);
  budget.charge(std::exchange(node.tableau.work, 0));
  const double fall =
      score - (is_open ? node.tableau.score : std::min(node.tableau.score, floor()));
  for (Record* record : {&records_[variable][value], &records_.back()[value]}) {
    record->total += fall / change;
    ++record->count;
  }
  if (is_open) visit(problem, budget, result, node);
}

// Adds the node to the path, unless it is closed or is an answer.
void TableauSearch::visit(const Problem& problem, Budget& budget, PartResult& result, Node& node) {
  const Tableau& tableau = node.tableau;
  if (tableau.score <= floor() || (depth_ == 0 && !relax(node.tableau, budget))) return;
  budget.charge(static_cast<double>(tableau.entries.size()) / 2);
  // The score was carried from pivot to pivot, so adding it up afresh shows their errors.
  double score = program_.constant;
  for (std::size_t v = 0; v < tableau.point.size(); ++v) {
    score += program_.columns[v].score * tableau.point[v];
  }
  has_ended_ |= std::abs(score - tableau.score) > resolution_.least_gain;
  if (pick_branch(node)) {
    std::size_t entries = 0;
    for (const Node& each : std::span(nodes_).first(depth_)) entries += each.tableau.entries.size();
    has_ended_ |= entries > kMostEntries;
    ++depth_;
    return;
  }
  Assignment values(problem.variable_count());
  for (std::size_t v = 0; v < values.size(); ++v) values[v] = tableau.point[v] > 0.5 ? 1 : 0;
  result.offer(problem, values);
  best_ = std::max(best_, result.score);
  has_ended_ |= tableau.score > floor();
}

bool TableauSearch::move(Tableau& tableau, std::uint32_t variable, double value, bool stays) {
  const double change = value - tableau.point[variable];
  tableau.find_slopes(std::array{LinearProgram::Entry{variable, change > 0 ? 1 : -1}}, slopes_);
  return tableau.pivot(slopes_, std::abs(change), variable, stays, floor());
}

// Returns the row that the point misses by the most, or kNoId.
std::uint32_t TableauSearch::find_violated_row(const Tableau& tableau, double& excess) {
  sums_.assign(program_.rows.size(), 0);
  for (std::uint32_t v = 0; v < tableau.point.size(); ++v) {
    const double value = tableau.point[v];
    if (value == 0) continue;
    for (const auto [row, coefficient] : columns_[v]) sums_[row] += coefficient * value;
  }
  std::uint32_t worst = kNoId;
  double most = Tableau::kSlip;
  for (std::uint32_t row = 0; row < sums_.size(); ++row) {
    const double over = sums_[row] - program_.limits[row].most;
    const double missed = program_.limits[row].is_exact ? std::abs(over) : over;
    if (missed <= most) continue;
    most = missed;
    excess = over;
    worst = row;
  }
  return worst;
}

// Pivots until the point obeys every constraint, each time on the one that is furthest away for its
// slopes. Returns false if no answer above the floor is left.
bool TableauSearch::relax(Tableau& tableau, Budget& budget) {
  for (int pivots = 0; pivots < kMostPivots; ++pivots) {
    if (tableau.entries.size() > kStepsBetweenCheckpoints) checkpoint();
    budget.charge(std::exchange(tableau.work, 0) + tableau.point.size() + 3 * program_.rows.size());
    std::uint32_t variable = kNoId;
    double furthest = 0;
    for (std::size_t i = 0; i < tableau.moving.size(); ++i) {
      const double outside = std::abs(tableau.point[tableau.moving[i]] - 0.5) - 0.5;
      if (outside <= Tableau::kSlip) continue;
      const double distance = outside * outside / norm_of(tableau.row(i));
      if (distance > furthest) variable = tableau.moving[i];
      furthest = std::max(furthest, distance);
    }
    double excess = 0;
    const std::uint32_t row = find_violated_row(tableau, excess);
    if (row != kNoId) tableau.find_slopes(program_.rows[row], slopes_);
    if (row != kNoId && excess * excess >= furthest * norm_of(slopes_)) {
      for (double& slope : slopes_) slope *= excess > 0 ? -1 : 1;
      const bool stays = program_.limits[row].is_exact;
      if (!tableau.pivot(slopes_, std::abs(excess), kNoId, stays, floor())) return false;
    } else if (variable == kNoId) {
      return true;
    } else if (!move(tableau, variable, tableau.point[variable] > 0 ? 1 : 0, false)) {
      return false;
    }
  }
  has_ended_ = true;
  return false;
}

// Takes the fractional variable that promises to lower the bound most on both sides, by the first
// pivot and by what it has cost before. A dive raises the one that is nearest to 1. Returns false
// if there is none.
bool TableauSearch::pick_branch(Node& node) const {
  const Tableau& tableau = node.tableau;
  const double gap = tableau.score - floor();
  double most = -1;
  for (std::size_t i = 0; i < tableau.moving.size(); ++i) {
    const std::uint32_t v = tableau.moving[i];
    const double value = tableau.point[v];
    if (!program_.columns[v].is_integer || std::min(value, 1 - value) <= Tableau::kSlip) continue;
    const auto expected = [&](int side, double at_once, double change) {
      const Record& own = records_[v][side];
      const Record& all = records_.back()[side];
      const double usual =
          (own.total + (all.total + resolution_.least_gain) / (all.count + 1)) / (own.count + 1);
      return std::min(change * (at_once + usual), gap);
    };
    const auto [raising, lowering] = tableau.unit_prices(i);
    const double down = expected(0, lowering, value);
    const double up = expected(1, raising, 1 - value);
    const double merit = is_diving_ ? value : down * up;
    if (merit <= most) continue;
    most = merit;
    node.variable = v;
    node.value = up <= down || is_diving_ ? 1 : 0;
  }
  node.is_last = false;
  return most >= 0;
}

}  // namespace kumiko
