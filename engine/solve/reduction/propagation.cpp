#include "engine/solve/reduction/propagation.h"

namespace kumiko {

template <class Visit>
void Propagation::for_each_literal(const Problem& problem, std::uint32_t factor, Visit&& visit) {
  if (factor < problem.counts.size()) {
    if (problem.counts[factor].penalty != kHard) return;
    for (const Literal literal : problem.literals[factor]) visit(literal);
    return;
  }
  const std::uint32_t group = (factor - problem.counts.size()) / 2;
  const bool at_most = (factor - problem.counts.size()) % 2 == 0;
  if (!at_most && problem.required[group] == 0) return;
  for (const std::uint32_t v : problem.groups[group]) {
    visit(at_most ? negated(positive(v)) : positive(v));
  }
}

bool Propagation::run(const Problem& problem, std::vector<Fixed>& fixed) {
  fixed.assign(problem.variable_count(), Fixed::open);
  slacks_.clear();
  tight_.clear();
  for (std::uint32_t c = 0; c < problem.counts.size(); ++c) {
    slacks_.push_back(std::ssize(problem.literals[c]) - problem.counts[c].need);
    if (slacks_.back() == 0) tight_.push_back(c);
  }
  for (std::uint32_t g = 0; g < problem.groups.size(); ++g) {
    slacks_.push_back(1);
    slacks_.push_back(std::ssize(problem.groups[g]) - 1);
  }
  factors_.fill(2 * problem.variable_count(), [&](auto put) {
    for (std::uint32_t factor = 0; factor < slacks_.size(); ++factor) {
      for_each_literal(problem, factor, [&](Literal literal) { put(literal, factor); });
    }
  });

  bool consistent = true;
  while (consistent && !tight_.empty()) {
    const std::uint32_t factor = tight_.back();
    tight_.pop_back();
    for_each_literal(problem, factor, [&](Literal literal) {
      Fixed& value = fixed[variable_of(literal)];
      if (value != Fixed::open) return;
      value = is_negative(literal) ? Fixed::as_false : Fixed::as_true;
      for (const std::uint32_t other : factors_[negated(literal)]) {
        if (--slacks_[other] == 0) tight_.push_back(other);
        if (slacks_[other] < 0) consistent = false;
      }
    });
  }
  return consistent;
}

}  // namespace kumiko
