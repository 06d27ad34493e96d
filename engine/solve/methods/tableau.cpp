#include "engine/solve/methods/tableau.h"

#include <Eigen/Core>
#include <algorithm>
#include <cmath>

#include "engine/world/id_index.h"

namespace kumiko {
namespace {

constexpr double kEntryWork = 0.3;
constexpr double kLeastEntry = 1e-11;
constexpr double kLeastSlope = 1e-7;
constexpr double kPriceSlip = 1e-11;  // As a share of the price.

}  // namespace

void Tableau::copy(const Tableau& other, double floor) {
  score = other.score;
  point = other.point;
  prices.clear();
  loosened.clear();
  moving.clear();
  places_.assign(point.size(), kFixed);
  std::vector<std::uint32_t> kept;
  for (std::uint32_t j = 0; j < other.width(); ++j) {
    if (score - other.prices[j] <= floor) continue;
    if (other.loosened[j] != kNoId) places_[other.loosened[j]] = ~std::ssize(kept);
    kept.push_back(j);
    prices.push_back(other.prices[j]);
    loosened.push_back(other.loosened[j]);
  }
  entries.resize(other.moving.size() * width());
  for (std::size_t i = 0; i < other.moving.size(); ++i) {
    const std::span<const double> from = other.row(i);
    double* const to = entries.data() + moving.size() * width();
    for (std::size_t j = 0; j < width(); ++j) to[j] = from[kept[j]];
    double& value = point[other.moving[i]];
    const double bound = value > 0.5 ? 1 : 0;
    if (std::abs(value - bound) < kSlip &&
        std::all_of(to, to + width(), [](double entry) { return std::abs(entry) < kLeastEntry; })) {
      value = bound;
      continue;
    }
    places_[other.moving[i]] = moving.size();
    moving.push_back(other.moving[i]);
  }
  entries.resize(moving.size() * width());
  work = kEntryWork * entries.size() + point.size() + other.width();
}

void Tableau::find_slopes(std::span<const LinearProgram::Entry> terms,
                          std::vector<double>& slopes) const {
  slopes.assign(width(), 0);
  for (const auto [variable, coefficient] : terms) {
    const std::int32_t place = places_[variable];
    if (place >= 0) {
      Eigen::VectorXd::Map(slopes.data(), width()) +=
          coefficient * Eigen::VectorXd::Map(row(place).data(), width());
    } else if (place != kFixed) {
      slopes[~place] += point[variable] == 0 ? coefficient : -coefficient;
    }
  }
}

// Of directions that are about as cheap, the steepest keeps rounding errors smallest.
std::size_t Tableau::find_cheapest(std::span<const double> slopes) const {
  double least = kInfinity;
  for (std::size_t j = 0; j < width(); ++j) {
    if (slopes[j] > kLeastSlope) least = std::min(least, prices[j] / slopes[j]);
  }
  std::size_t cheapest = width();
  double steepest = kLeastSlope;
  least += kPriceSlip * (least + std::abs(score) * kPriceSlip);
  for (std::size_t j = 0; j < width() && least < kInfinity; ++j) {
    if (slopes[j] <= steepest || prices[j] > least * slopes[j]) continue;
    cheapest = j;
    steepest = slopes[j];
  }
  return cheapest;
}

bool Tableau::pivot(std::span<const double> slopes, double need, std::uint32_t variable, bool stays,
                    double floor) {
  const std::size_t j = find_cheapest(slopes);
  if (j == width()) return false;
  const double rate = prices[j] / slopes[j];
  score -= rate * need;
  if (score <= floor) return false;
  for (std::size_t other = 0; other < width(); ++other) {
    const double price = other == j ? rate : std::max(prices[other] - rate * slopes[other], 0.0);
    prices[other] = score - price > floor ? price : kInfinity;
  }
  if (stays) prices[j] = kInfinity;
  work += 6 * (width() + moving.size());

  if (const std::uint32_t entering = loosened[j]; entering != kNoId) {
    places_[entering] = moving.size();
    moving.push_back(entering);
    entries.resize(entries.size() + width());
    entries[entries.size() - width() + j] = point[entering] == 0 ? 1 : -1;
  }
  for (std::size_t i = 0; i < moving.size(); ++i) {
    double* const own = &entries[i * width()];
    const double share = std::abs(own[j]) < kLeastEntry ? 0 : own[j] / slopes[j];
    if (share != 0) {
      Eigen::VectorXd::Map(own, width()) -= share * Eigen::VectorXd::Map(slopes.data(), width());
      point[moving[i]] += share * need;
      work += kEntryWork * width();
    }
    own[j] = share;
  }

  loosened[j] = variable;
  if (variable == kNoId) return true;
  const std::int32_t place = places_[variable];
  std::copy(entries.end() - width(), entries.end(), entries.begin() + place * width());
  entries.resize(entries.size() - width());
  places_[moving[place] = moving.back()] = place;
  moving.pop_back();
  places_[variable] = ~static_cast<std::int32_t>(j);
  point[variable] = point[variable] > 0.5 ? 1 : 0;
  return true;
}

std::pair<double, double> Tableau::unit_prices(std::size_t i) const {
  double raising = kInfinity;
  double lowering = kInfinity;
  const std::span<const double> slopes = row(i);
  for (std::size_t j = 0; j < width(); ++j) {
    if (slopes[j] > kLeastSlope && prices[j] < raising * slopes[j]) raising = prices[j] / slopes[j];
    if (-slopes[j] > kLeastSlope && prices[j] < -lowering * slopes[j]) {
      lowering = -prices[j] / slopes[j];
    }
  }
  return {raising, lowering};
}

}  // namespace kumiko
