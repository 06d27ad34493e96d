// In a permutation, adding a number to all scores of a column changes no probability, but it draws
// a repair that looks at one row alone to that column. Lagrange multipliers for the hard counts
// take that out again. They are found by iterative scaling, as in Sinkhorn's (1964) method.

#include <algorithm>
#include <cmath>

#include "engine/solve/sampling/chain_model.h"
#include "engine/world/watch.h"

namespace kumiko::sampling {
namespace {

constexpr int kScalingRounds = 200;
constexpr double kDamping = 0.5;  // An exact count is two rules, which both move.
constexpr double kLargestScaling = 2;
constexpr std::size_t kShortestPricedRule = 4;  // Averages say little of short clauses.

}  // namespace

void ChainModel::find_subsidies() {
  std::vector<std::uint32_t> priced;
  for (std::uint32_t rule = 0; rule < rules.size(); ++rule) {
    const auto is_option = [&](Literal each) { return roles[variable_of(each)] == Role::option; };
    if (rules[rule].penalty == kHard && literals[rule].size() >= kShortestPricedRule &&
        rules[rule].need < std::ssize(literals[rule]) &&
        std::ranges::all_of(literals[rule], is_option)) {
      priced.push_back(rule);
    }
  }
  if (priced.empty()) return;
  subsidies.assign(variable_count(), 0);
  std::vector<double> prices(rules.size());
  std::vector<double> chances(variable_count());
  for (int round = 0; round < kScalingRounds; ++round) {
    checkpoint();
    for (const std::uint32_t choice : free_choices) {
      const auto score = [&](std::uint32_t v) {
        return v == kNoId ? 0 : own_scores[v] + subsidies[v];
      };
      const double best = score(std::ranges::max(choices[choice], {}, score));
      double total = 0;
      for (const std::uint32_t v : choices[choice]) total += std::exp(score(v) - best);
      for (const std::uint32_t v : choices[choice]) {
        if (v != kNoId) chances[v] = std::exp(score(v) - best) / total;
      }
    }
    for (const std::uint32_t rule : priced) {
      double held = 0;
      for (const Literal literal : literals[rule]) {
        const double chance = chances[variable_of(literal)];
        held += is_negative(literal) ? 1 - chance : chance;
      }
      // The odds that a literal should have of holding, over those that it has.
      const auto size = static_cast<double>(literals[rule].size());
      const double need = rules[rule].need;
      const double lack = std::log(need * std::max(size - held, 0.0) / (held * (size - need)));
      const double step =
          std::max(kDamping * std::clamp(lack, -kLargestScaling, kLargestScaling), -prices[rule]);
      prices[rule] += step;
      for (const Literal literal : literals[rule]) {
        subsidies[variable_of(literal)] += is_negative(literal) ? -step : step;
      }
    }
  }
}

}  // namespace kumiko::sampling
