#include "engine/solve/dominance.h"

#include <algorithm>

#include "engine/world/id_index.h"

namespace kumiko {

std::uint32_t Dominance::run(const Problem& problem, std::vector<Fixed>& fixed) {
  bound_gains(problem);
  memberships_.assign(problem.variable_count(), {});
  for (std::uint32_t g = 0; g < problem.groups.size(); ++g) {
    for (const std::uint32_t v : problem.groups[g]) memberships_[v].required += problem.required[g];
  }
  fixed.resize(problem.variable_count());
  for (std::uint32_t v = 0; v < problem.variable_count(); ++v) {
    const bool useless = (gains_[v].most <= 0) & (memberships_[v].required == 0);
    fixed[v] = useless ? Fixed::as_false : Fixed::open;
  }
  // Only a group with rivals left can keep a variable from being set.
  for (std::uint32_t g = 0; g < problem.groups.size(); ++g) {
    std::uint32_t open = 0;
    for (const std::uint32_t v : problem.groups[g]) open += fixed[v] == Fixed::open ? 1 : 0;
    if (open < 2) continue;
    for (const std::uint32_t v : problem.groups[g]) ++memberships_[v].groups;
  }
  eliminate_dead_ends(problem, fixed);
  std::uint32_t count = 0;
  for (std::uint32_t v = 0; v < problem.variable_count(); ++v) {
    if (fixed[v] == Fixed::open && memberships_[v].groups == 0 && gains_[v].least >= 0) {
      fixed[v] = Fixed::as_true;
    }
    count += fixed[v] == Fixed::open ? 0 : 1;
  }
  return count;
}

void Dominance::bound_gains(const Problem& problem) {
  gains_.resize(problem.variable_count());
  for (std::uint32_t v = 0; v < problem.variable_count(); ++v) {
    gains_[v] = {problem.scores[v], problem.scores[v]};
  }
  for (const Product& product : problem.products) {
    const double reward = std::max(product.score, 0.0);
    const double cost = product.score - reward;
    for (const std::uint32_t v : {product.first, product.second}) {
      gains_[v].most += reward;
      gains_[v].least += cost;
    }
  }
  for (std::uint32_t c = 0; c < problem.counts.size(); ++c) {
    const double penalty = problem.counts[c].penalty;
    for (const Literal literal : problem.literals[c]) {
      if (is_negative(literal)) {
        gains_[variable_of(literal)].least -= penalty;
      } else {
        gains_[variable_of(literal)].most += penalty;
      }
    }
  }
}

void Dominance::eliminate_dead_ends(const Problem& problem, std::vector<Fixed>& fixed) {
  for (std::uint32_t g = 0; g < problem.groups.size(); ++g) {
    const std::span<const std::uint32_t> members = problem.groups[g];
    if (memberships_[members.front()].groups == 0) continue;
    std::uint32_t open = 0;
    std::uint32_t best = kNoId;
    double assured = -kInfinity;
    for (const std::uint32_t v : members) {
      if (fixed[v] != Fixed::open) continue;
      ++open;
      if (memberships_[v].groups == 1 && gains_[v].least > assured) {
        best = v;
        assured = gains_[v].least;
      }
    }
    if (open < 2 || best == kNoId) continue;
    for (const std::uint32_t v : members) {
      if (fixed[v] != Fixed::open || v == best || gains_[v].most > assured) continue;
      if (memberships_[v].required > problem.required[g]) continue;
      fixed[v] = Fixed::as_false;
      --open;
    }
    if (open == 1 && (assured >= 0 || problem.required[g] != 0)) fixed[best] = Fixed::as_true;
  }
}

}  // namespace kumiko
