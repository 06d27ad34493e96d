#include "engine/solve/score_gaps.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "engine/ground/network.h"

namespace kumiko {
namespace {

// Exact, as fmod is.
double common_divisor(double a, double b) {
  while (b != 0) a = std::exchange(b, std::fmod(a, b));
  return a;
}

}  // namespace

void ScoreGaps::close(std::span<double> scores) {
  std::vector<double> sizes;
  double below = 0;  // The total size of the smaller scores, as shrunk.
  for (const double score : scores) {
    if (is_large(score)) {
      sizes.push_back(std::abs(score));
    } else {
      below += std::abs(score);
    }
  }
  std::ranges::sort(sizes);
  std::vector<double> units(sizes.size() + 1);  // Each divides the sizes from there up.
  for (std::size_t i = sizes.size(); i-- > 0;) units[i] = common_divisor(sizes[i], units[i + 1]);

  tiers_ = {{.least = 0, .unit = 1, .step = 1}};
  for (std::size_t i = 0; i < sizes.size(); ++i) {
    // A power of two keeps every multiple exact.
    const double step = below == 0 ? 1 : std::exp2(std::ilogb(below) + 2);
    if (tiers_.back().shrunk(units[i]) > step) tiers_.push_back({sizes[i], units[i], step});
    below += tiers_.back().shrunk(sizes[i]);
  }
  for (double& score : scores) {
    score =
        (std::ranges::upper_bound(tiers_, std::abs(score), {}, &Tier::least) - 1)->shrunk(score);
  }
}

// A lead of k units in a tier is at least k / 2 steps, and at most 1.5 k units in all.
double ScoreGaps::widened(double lead) const {
  for (std::size_t i = tiers_.size() - 1; i > 0; --i) {
    if (2 * lead >= tiers_[i].step) return 3 * lead / tiers_[i].step * tiers_[i].unit;
  }
  return lead;
}

}  // namespace kumiko
