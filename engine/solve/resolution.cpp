#include "engine/solve/resolution.h"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <numeric>
#include <vector>

namespace kumiko {
namespace {

// What is left of weights that cancel, and of rounding in a sum.
constexpr double kAbsoluteNoise = 1e-12;
constexpr double kRelativeNoise = 4e-15;
// Among more distinct scores, two come close by chance.
constexpr std::size_t kMostCompared = 32;
constexpr double kRoundDigits = 1e4;  // Round numbers lie this many tolerances apart.
constexpr double kWidestRangeOfScores =
    1e8;  // Between the largest score and what must be told apart.
constexpr double kUnitMargin = 0.01;

double power_of_ten_above(double size) { return std::pow(10, std::ceil(std::log10(size))); }

double distance_from_grid(double score, double grid) {
  return std::abs(score - grid * std::round(score / grid));
}

class Detail {
 public:
  Detail(std::span<const double> scores, double tolerance) : tolerance_(tolerance) {
    double largest = 0;
    for (const double score : scores) largest = std::max(largest, std::abs(score));
    noise_ = std::max(kAbsoluteNoise * std::min(largest, 1.0), kRelativeNoise * largest);
  }

  bool operator()(double difference) const {
    return std::abs(difference) > noise_ && std::abs(difference) < tolerance_;
  }

 private:
  double tolerance_;
  double noise_;
};

bool has_near_twins(std::span<const double> scores, const Detail& is_detail) {
  std::vector<double> sizes;
  for (const double score : scores) {
    if (std::ranges::count(sizes, std::abs(score)) == 0) sizes.push_back(std::abs(score));
    if (sizes.size() > kMostCompared) return false;
  }
  std::ranges::sort(sizes);
  const auto are_near = [&](double a, double b) { return is_detail(b - a); };
  return std::ranges::adjacent_find(sizes, are_near) != sizes.end();
}

}  // namespace

bool are_coarser_than(std::span<const double> scores, double tolerance) {
  const double grid = power_of_ten_above(4 * tolerance);
  return std::ranges::all_of(scores, [&](double score) {
    return distance_from_grid(score, grid) <= kAbsoluteNoise + kRelativeNoise * std::abs(score);
  });
}

bool have_detail_within(std::span<const double> scores, double tolerance) {
  const Detail is_detail(scores, tolerance);
  if (std::ranges::any_of(scores, is_detail) || has_near_twins(scores, is_detail)) return true;
  const double grid = power_of_ten_above(kRoundDigits * tolerance);
  const auto distance = [&](double score) { return distance_from_grid(score, grid); };
  return std::ranges::all_of(scores, [&](double score) { return distance(score) < tolerance; }) &&
         std::ranges::any_of(scores, is_detail, distance);
}

Resolution::Resolution(const Problem& problem) {
  std::vector<double> scores = problem.scores;
  for (const Product& product : problem.products) scores.push_back(product.score);
  for (const Count& count : problem.counts) {
    if (count.penalty != kHard) scores.push_back(count.penalty);
  }
  double largest = 0;
  for (const double score : scores) largest = std::max(largest, std::abs(score));
  for (const double score : scores) usual_score += std::abs(score);
  usual_score /= std::max<double>(1, std::ssize(scores) - std::ranges::count(scores, 0));
  if (largest == 0) usual_score = 1;
  least_gain = tolerance = largest / kWidestRangeOfScores;
  is_fine_enough = !have_detail_within(scores, tolerance);
  if (largest == 0 || !is_fine_enough) return;
  for (double grid = power_of_ten_above(largest); kUnitMargin * grid > tolerance; grid /= 10) {
    const auto is_on_grid = [&](double score) {
      return distance_from_grid(score, grid) <= kAbsoluteNoise * largest;
    };
    if (!std::ranges::all_of(scores, is_on_grid)) continue;
    std::int64_t steps = 0;
    for (const double score : scores) steps = std::gcd(steps, std::llround(score / grid));
    least_gain = (1 - kUnitMargin) * grid * static_cast<double>(steps);
    return;
  }
}

}  // namespace kumiko
