#include "engine/solve/problem.h"

#include <algorithm>
#include <functional>

namespace kumiko {
namespace {

// Sorts the literals, and returns whether none is repeated.
bool sort_distinct(std::span<Literal> literals) {
  if (std::ranges::adjacent_find(literals, std::greater_equal{}) == literals.end()) return true;
  std::ranges::sort(literals);
  return std::ranges::adjacent_find(literals) == literals.end();
}

}  // namespace

double Problem::score(const Assignment& values) const {
  double total = 0;
  for (std::uint32_t v = 0; v < variable_count(); ++v) total += scores[v] * values[v];
  for (const Product& p : products) total += p.score * (values[p.first] & values[p.second]);
  for (std::uint32_t g = 0; g < groups.size(); ++g) {
    std::uint32_t taken = 0;
    for (const std::uint32_t v : groups[g]) taken += values[v];
    if (taken > 1 || taken < required[g]) return -kInfinity;
  }
  for (std::uint32_t c = 0; c < counts.size(); ++c) {
    std::uint32_t held = 0;
    for (const Literal literal : literals[c]) held += holds(literal, values) ? 1 : 0;
    if (held < counts[c].need) total -= counts[c].penalty;
  }
  return total;
}

void Problem::clear() {
  scores.clear();
  origins.clear();
  products.clear();
  groups.clear();
  required.clear();
  literals.clear();
  counts.clear();
  places.clear();
}

void ProblemBuilder::start(Problem& problem) {
  problem_ = &problem;
  problem.clear();
  covers_.clear();
  contradictory_ = has_units_ = false;
}

void ProblemBuilder::add_pair(Literal first, Literal second, double score) {
  const std::uint32_t a = variable_of(first);
  const std::uint32_t b = variable_of(second);
  if (a == b) {
    if (first == second) add_score(first, score);
    return;
  }
  if (score == 0) return;
  // Multiply out, with !a = 1 - a.
  if (is_negative(first)) add_score(second, score);
  if (is_negative(second)) problem_->scores[a] += is_negative(first) ? -score : score;
  problem_->products.push_back({a, b, is_negative(first ^ second) ? -score : score});
}

void ProblemBuilder::close_count(std::int64_t need, double penalty) {
  const std::span<Literal> literals = problem_->literals.open();
  const auto size = static_cast<std::int64_t>(literals.size());
  if (need <= 0 || need > size || penalty == 0) {
    if (need > size && penalty == kHard) contradictory_ = true;
  } else if (penalty == kHard) {
    if (need == size) has_units_ = true;
    if (need == size || !recast_hard_count(literals, need)) return keep_count(need, kHard);
  } else if (size == 1) {
    add_score(literals[0], penalty);
  } else if (size > 2) {
    return keep_count(need, penalty);
  } else if (need == 2) {
    add_pair(literals[0], literals[1], penalty);
  } else {
    add_pair(negated(literals[0]), negated(literals[1]), -penalty);
  }
  problem_->literals.discard();
}

void ProblemBuilder::close_scored_count(std::int64_t need, double score) {
  if (score >= 0) return close_count(need, score);
  const std::span<Literal> literals = problem_->literals.open();
  for (Literal& literal : literals) literal = negated(literal);
  close_count(std::ssize(literals) - need + 1, -score);
}

void ProblemBuilder::keep_count(std::uint32_t need, double penalty) {
  problem_->literals.close();
  problem_->counts.push_back({need, penalty});
}

// Adds the count as a group or a cover, if it is one.
bool ProblemBuilder::recast_hard_count(std::span<Literal> literals, std::uint32_t need) {
  std::size_t negatives = 0;
  for (const Literal literal : literals) negatives += is_negative(literal) ? 1 : 0;
  const bool is_group = negatives == literals.size() && need + 1 == literals.size();
  const bool is_cover = negatives == 0 && need == 1;
  if (!(is_group || is_cover) || !sort_distinct(literals)) return false;
  Lists<std::uint32_t>& lists = is_group ? problem_->groups : covers_;
  for (const Literal literal : literals) lists.push(variable_of(literal));
  lists.close();
  if (is_group) problem_->required.push_back(0);
  return true;
}

void ProblemBuilder::close_group(bool required, std::uint32_t taken) {
  const std::span<const std::uint32_t> members = problem_->groups.open();
  if (taken == 0 && members.size() > 1) {
    problem_->groups.close();
    problem_->required.push_back(required ? 1 : 0);
    return;
  }
  if (taken > 1) contradictory_ = true;
  if (taken > 0 || required) {
    for (const std::uint32_t v : members) push(taken > 0 ? negated(positive(v)) : positive(v));
    close_count(taken > 0 ? std::ssize(members) : 1, kHard);
  }
  problem_->groups.discard();
}

void ProblemBuilder::finish() {
  if (covers_.empty()) return;
  const Lists<std::uint32_t>& groups = problem_->groups;
  groups_by_first_.fill(problem_->variable_count(), [&](auto put) {
    for (std::uint32_t g = 0; g < groups.size(); ++g) put(groups[g].front(), g);
  });
  for (std::uint32_t c = 0; c < covers_.size(); ++c) {
    const std::span<const std::uint32_t> cover = covers_[c];
    const std::span<const std::uint32_t> candidates = groups_by_first_[cover.front()];
    const auto same = std::ranges::find_if(
        candidates, [&](std::uint32_t g) { return std::ranges::equal(groups[g], cover); });
    if (same != candidates.end()) {
      problem_->required[*same] = 1;
    } else {
      for (const std::uint32_t v : cover) push(positive(v));
      keep_count(1, kHard);
    }
  }
}

}  // namespace kumiko
