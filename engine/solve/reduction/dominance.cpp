#include "engine/solve/reduction/dominance.h"

#include <algorithm>

#include "engine/world/id_index.h"

namespace kumiko {
namespace {

// Each of a clause's variables reads all of it.
constexpr std::size_t kLongestRepairedClause = 16;

std::uint32_t count_fixed(const std::vector<Fixed>& fixed) {
  return fixed.size() - std::ranges::count(fixed, Fixed::open);
}

}  // namespace

std::uint32_t Dominance::fix_by_flips(const Problem& problem, std::vector<Fixed>& fixed) {
  bound_gains(problem);
  fixed.resize(problem.variable_count());
  for (std::uint32_t v = 0; v < problem.variable_count(); ++v) {
    const Variable& variable = variables_[v];
    const bool is_useless = (variable.most <= 0) & (variable.needed_true + variable.required == 0);
    fixed[v] = is_useless ? Fixed::as_false : Fixed::open;
  }
  contested_groups_.clear();
  for (std::uint32_t g = 0; g < problem.groups.size(); ++g) {
    std::uint32_t open = 0;
    for (const std::uint32_t v : problem.groups[g]) open += fixed[v] == Fixed::open ? 1 : 0;
    if (open < 2) continue;
    contested_groups_.push_back(g);
    for (const std::uint32_t v : problem.groups[g]) ++variables_[v].contested;
  }
  for (const std::uint32_t g : contested_groups_) eliminate_dead_ends(problem, g, fixed);
  std::uint32_t count = problem.variable_count();
  for (std::uint32_t v = 0; v < problem.variable_count(); ++v) {
    if (fixed[v] != Fixed::open) continue;
    const Variable& variable = variables_[v];
    if (variable.contested + variable.needed_false == 0 && variable.least >= 0) {
      fixed[v] = Fixed::as_true;
    } else {
      --count;
    }
  }
  return count;
}

void Dominance::bound_gains(const Problem& problem) {
  variables_.resize(problem.variable_count());
  for (std::uint32_t v = 0; v < problem.variable_count(); ++v) {
    variables_[v] = {problem.scores[v], problem.scores[v]};
  }
  for (const Product& product : problem.products) {
    const double reward = std::max(product.score, 0.0);
    const double cost = product.score - reward;
    for (const std::uint32_t v : {product.first, product.second}) {
      variables_[v].most += reward;
      variables_[v].least += cost;
    }
  }
  for (std::uint32_t c = 0; c < problem.counts.size(); ++c) {
    const double penalty = problem.counts[c].penalty;
    for (const Literal literal : problem.literals[c]) {
      Variable& variable = variables_[variable_of(literal)];
      if (penalty == kHard) {
        ++(is_negative(literal) ? variable.needed_false : variable.needed_true);
      } else if (is_negative(literal)) {
        variable.least -= penalty;
      } else {
        variable.most += penalty;
      }
    }
  }
  for (std::uint32_t g = 0; g < problem.groups.size(); ++g) {
    if (problem.required[g] == 0) continue;
    for (const std::uint32_t v : problem.groups[g]) ++variables_[v].required;
  }
}

void Dominance::eliminate_dead_ends(const Problem& problem, std::uint32_t group,
                                    std::vector<Fixed>& fixed) {
  std::uint32_t open = 0;
  std::uint32_t best = kNoId;
  double assured = -kInfinity;
  for (const std::uint32_t v : problem.groups[group]) {
    if (fixed[v] != Fixed::open) continue;
    ++open;
    const Variable& variable = variables_[v];
    if (variable.contested + variable.needed_false == 1 && variable.least > assured) {
      best = v;
      assured = variable.least;
    }
  }
  if (open < 2 || best == kNoId) return;
  const std::uint32_t required = problem.required[group];
  for (const std::uint32_t v : problem.groups[group]) {
    const Variable& variable = variables_[v];
    if (fixed[v] != Fixed::open || v == best || variable.most > assured) continue;
    if (variable.needed_true + variable.required > required) continue;
    fixed[v] = Fixed::as_false;
    --open;
  }
  if (open == 1 && (assured >= 0 || required != 0)) fixed[best] = Fixed::as_true;
}

// Variables are fixed one after another, so that no repair undoes an earlier decision. Two rivals
// cannot both be set, as each would have to gain strictly more than the other.
std::uint32_t Dominance::fix_by_repairs(const Problem& problem, std::vector<Fixed>& fixed) {
  price_rivals(problem, fixed);
  hard_counts_.fill(2 * problem.variable_count(), [&](auto put) {
    for (std::uint32_t c = 0; c < problem.counts.size(); ++c) {
      if (problem.counts[c].penalty != kHard) continue;
      for (const Literal literal : problem.literals[c]) put(literal, c);
    }
  });
  paid_for_.assign(2 * problem.variable_count(), kNoId);
  for (std::uint32_t v = 0; v < problem.variable_count(); ++v) {
    if (fixed[v] != Fixed::open) continue;
    const Variable& variable = variables_[v];
    if (can_afford(problem, positive(v), variable.least - rival_prices_[v], fixed)) {
      fixed[v] = Fixed::as_true;
    } else if (variable.required == 0 &&
               can_afford(problem, negated(positive(v)), -variable.most, fixed)) {
      fixed[v] = Fixed::as_false;
    }
  }
  for (const std::uint32_t g : contested_groups_) {
    const auto is_true = [&](std::uint32_t v) { return fixed[v] == Fixed::as_true; };
    if (std::ranges::none_of(problem.groups[g], is_true)) continue;
    for (const std::uint32_t v : problem.groups[g]) {
      if (!is_true(v)) fixed[v] = Fixed::as_false;
    }
  }
  return count_fixed(fixed);
}

void Dominance::price_rivals(const Problem& problem, const std::vector<Fixed>& fixed) {
  rival_prices_.assign(problem.variable_count(), 0);
  for (const std::uint32_t g : contested_groups_) {
    std::uint32_t dearest = kNoId;
    double highest = 0;
    double second = 0;
    for (const std::uint32_t v : problem.groups[g]) {
      if (fixed[v] == Fixed::as_false) continue;
      const Variable& variable = variables_[v];
      const bool is_needed = variable.needed_true + variable.required > problem.required[g];
      const double price = is_needed ? kInfinity : variable.most;
      second = std::max(second, std::min(price, highest));
      if (price > highest) dearest = v;
      highest = std::max(highest, price);
    }
    for (const std::uint32_t v : problem.groups[g]) {
      rival_prices_[v] += v == dearest ? second : highest;
    }
  }
}

// The most that making the literal hold can cost; infinite if that may break a hard factor.
double Dominance::price(Literal literal, const std::vector<Fixed>& fixed) const {
  const Variable& variable = variables_[variable_of(literal)];
  const Fixed value = fixed[variable_of(literal)];
  if (value != Fixed::open)
    return (value == Fixed::as_true) != is_negative(literal) ? 0 : kInfinity;
  if (is_negative(literal)) {
    return variable.needed_true + variable.required > 0 ? kInfinity : std::max(variable.most, 0.0);
  }
  return variable.needed_false + variable.contested > 0 ? kInfinity
                                                        : std::max(-variable.least, 0.0);
}

// Whether `margin` is more than it costs to mend the clauses that making the literal hold may
// break.
bool Dominance::can_afford(const Problem& problem, Literal literal, double margin,
                           const std::vector<Fixed>& fixed) {
  for (const std::uint32_t c : hard_counts_[negated(literal)]) {
    const std::span<const Literal> clause = problem.literals[c];
    if (margin <= 0 || problem.counts[c].need > 1 || clause.size() > kLongestRepairedClause) {
      return false;
    }
    Literal repair = literal;
    double lowest = kInfinity;
    for (const Literal other : clause) {
      if (variable_of(other) == variable_of(literal)) continue;
      const double cost = paid_for_[other] == literal ? 0 : price(other, fixed);
      if (cost < lowest) repair = other;
      lowest = std::min(lowest, cost);
    }
    paid_for_[repair] = literal;
    margin -= lowest;
  }
  return margin > 0;
}

}  // namespace kumiko
