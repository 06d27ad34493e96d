#include "engine/solve/sampling/controls.h"

#include <algorithm>
#include <cmath>
#include <functional>
#include <numeric>

#include "engine/world/watch.h"

namespace kumiko::sampling {
namespace {

constexpr double kLeastChance = 0.002;
constexpr double kLargestLogOdds = 12;

double away_from_certainty(double chance) {
  return std::clamp(chance, kLeastChance, 1 - kLeastChance);
}

// How much likelier one event is with another than without, if they have these probabilities and
// earn this score together. Their joint probability solves a quadratic equation (Plackett, 1965).
double slope_between(double own, double other, double score) {
  if (score == 0) return 0;
  other = away_from_certainty(other);
  const double odds = std::exp(std::clamp(score, -kLargestLogOdds, kLargestLogOdds));
  const double middle = 1 + (odds - 1) * (own + other);
  const double product = 2 * odds * own * other;
  const double both =
      product / (middle + std::sqrt(std::max(middle * middle - 2 * (odds - 1) * product, 0.0)));
  return (both - own * other) / (other * (1 - other));
}

}  // namespace

Controls::Controls(const ChainModel& model, std::span<const double> probabilities)
    : model_(&model) {
  probabilities_.reserve(probabilities.size());
  for (const double each : probabilities) probabilities_.push_back(away_from_certainty(each));
  for_each_step(model.variable_count(), [&](std::uint32_t v) {
    for (const auto [other, score] : model.links[v]) {
      link_slopes_.push_back(slope_between(probabilities_[v], probabilities_[other], score));
    }
  });
  for_each_step(model.rules.size(), [&](std::uint32_t rule) { add_rule(rule); });
}

// A clause turns on whether any of its literals holds. A conjunction turns on whether any fails,
// and an at-most-one rule on whether two do. Those events are the rule's triggers, and each is
// linked to there being another. Other counts have no echo.
void Controls::add_rule(std::uint32_t rule) {
  const std::span<const Literal> literals = model_->literals[rule];
  const auto [need, output, penalty] = model_->rules[rule];
  const bool is_clause = need == 1;
  const std::ptrdiff_t slack = std::ssize(literals) - need;
  const auto sign = [&](Literal literal) { return is_negative(literal) == is_clause ? -1 : 1; };
  const auto chance = [&](Literal literal) -> double {
    const float probability = probabilities_[variable_of(literal)];
    return sign(literal) > 0 ? probability : 1 - probability;
  };
  double total = 0;
  double none = 1;
  for (const Literal literal : literals) {
    total += chance(literal);
    none *= 1 - chance(literal);
  }
  const bool needs_one_trigger = is_clause || slack == 0;
  for (const Literal literal : literals) {
    const double own = chance(literal);
    double share = 1;
    double slope = 0;
    if (needs_one_trigger) {
      share = 1 / (1 - own);
      slope = none * share * slope_between(own, 1 - none * share, is_clause ? -penalty : penalty);
    } else if (slack == 1) {
      slope = slope_between(own, total - own, -penalty);
    }
    members_.push_back(
        {static_cast<float>(sign(literal) * share), static_cast<float>(sign(literal) * slope)});
  }
  scales_.push_back((needs_one_trigger ? none : 1) * (is_clause ? 1 : -1));
}

float Controls::drift(std::uint32_t rule, std::span<const float> changes) const {
  const Member* member = members_.data() + model_->literals.start(rule);
  float total = 0;
  for (const Literal literal : model_->literals[rule]) {
    total += member++->share * changes[variable_of(literal)];
  }
  return total;
}

void Controls::follow_definitions(std::span<float> changes) const {
  for (std::uint32_t v = 0; v < changes.size(); ++v) {
    const std::uint32_t rule = model_->defining_rules[v];
    if (rule == kNoId) continue;
    // The sign of a verdict does not matter, as no other variable reads it.
    const bool is_turned = is_negative(model_->rules[rule].output);
    changes[v] = (is_turned ? -1.0F : 1.0F) * scales_[rule] * drift(rule, changes);
  }
}

void Controls::find(std::span<float> surprises, std::span<float> echoes) const {
  follow_definitions(surprises);
  std::vector<float> further(echoes.begin(), echoes.end());
  follow_definitions(further);
  std::vector<float> both(echoes.size());
  std::ranges::transform(surprises, further, both.begin(), std::plus{});
  const float* slope = link_slopes_.data();
  for (std::uint32_t v = 0; v < echoes.size(); ++v) {
    float echo = 0;
    for (const ChainModel::Link& link : model_->links[v]) echo += *slope++ * both[link.other];
    echoes[v] = echo;
  }
  for (std::uint32_t rule = 0; rule < scales_.size(); ++rule) {
    if (model_->rules[rule].penalty == 0) continue;
    const float all = drift(rule, both);
    const Member* member = members_.data() + model_->literals.start(rule);
    for (const Literal literal : model_->literals[rule]) {
      const std::uint32_t v = variable_of(literal);
      echoes[v] += member->slope * (all - member->share * both[v]);
      ++member;
    }
  }
  // What one option gains, the others of its choice lose in proportion.
  for (const std::uint32_t choice : model_->free_choices) {
    const auto taken_from_others = [&](std::uint32_t v) {
      return v == kNoId ? 0 : echoes[v] / (1 - probabilities_[v]);
    };
    float all = 0;
    for (const std::uint32_t v : model_->choices[choice]) all += taken_from_others(v);
    for (const std::uint32_t v : model_->choices[choice]) {
      if (v == kNoId) continue;
      echoes[v] -= probabilities_[v] * (all - taken_from_others(v));
      if (further[v] != 0) echoes[v] = further[v];
    }
  }
  follow_definitions(echoes);
}

double take_off_controls(std::span<double> means, std::span<const double> first,
                         std::span<const double> second, double ridge) {
  const auto scatter = [](std::span<const double> a, std::span<const double> b) {
    return std::transform_reduce(a.begin(), a.end(), b.begin(), 0.0) -
           std::reduce(a.begin(), a.end()) * std::reduce(b.begin(), b.end()) /
               static_cast<double>(a.size());
  };
  const double of_first = scatter(first, first) + ridge;
  const double of_second = scatter(second, second) + ridge;
  const double shared = scatter(first, second);
  const double with_first = scatter(means, first);
  const double with_second = scatter(means, second);
  const double determinant = of_first * of_second - shared * shared;
  const double a = (with_first * of_second - with_second * shared) / determinant;
  const double b = (with_second * of_first - with_first * shared) / determinant;
  for (std::size_t i = 0; i < means.size(); ++i) means[i] -= a * first[i] + b * second[i];
  return a * a + b * b;
}

}  // namespace kumiko::sampling
