#include "engine/solve/counting/definitions.h"

#include <algorithm>
#include <utility>

#include "engine/world/watch.h"

namespace kumiko::counting {

Definitions::Definitions(const Problem& problem, std::span<const std::uint8_t> is_given)
    : problem_(problem),
      is_given_(is_given),
      of_(problem.variable_count(), kNoId),
      is_used_(problem.counts.size()) {
  index();
  for_each_step(problem.counts.size(), [&](std::uint32_t c) {
    if (problem.counts[c].penalty != kHard || is_used_[c] != 0) return;
    if (problem.counts[c].need == 1) try_clause(c);
    if (is_used_[c] == 0 && c + 1 < problem.counts.size()) try_counts(c, c + 1);
  });
  break_cycles();
}

void Definitions::index() {
  partners_.fill(2 * problem_.variable_count(), [&](auto put) {
    const auto put_both = [&](Literal a, Literal b, std::uint32_t factor) {
      put(a, {b, factor});
      put(b, {a, factor});
    };
    for (std::uint32_t c = 0; c < problem_.counts.size(); ++c) {
      if (problem_.counts[c] != Count{1, kHard} || problem_.literals[c].size() != 2) continue;
      put_both(problem_.literals[c][0], problem_.literals[c][1], c);
    }
    for (std::uint32_t g = 0; g < problem_.groups.size(); ++g) {
      const std::span<const std::uint32_t> group = problem_.groups[g];
      if (group.size() != 2) continue;
      put_both(negated(positive(group[0])), negated(positive(group[1])),
               problem_.required[g] != 0 ? kNoId : problem_.counts.size() + g);
    }
  });
  for (Literal literal = 0; literal < partners_.size(); ++literal) {
    std::ranges::sort(partners_.edit(literal), {},
                      [](Partner each) { return std::pair(each.literal, each.factor); });
  }
  groups_.fill(problem_.variable_count(), [&](auto put) {
    for (std::uint32_t g = 0; g < problem_.groups.size(); ++g) {
      if (problem_.groups[g].size() == 2) continue;
      for (const std::uint32_t v : problem_.groups[g]) put(v, g);
    }
  });
}

bool Definitions::may_define(Literal literal) const {
  const std::uint32_t v = variable_of(literal);
  return !is_defined(v) && (is_given_.empty() || is_given_[v] == 0);
}

// Whether one of the two must hold. Factors that say just that are added to the open list.
bool Definitions::find_clause(Literal first, Literal second) {
  const auto found = std::ranges::equal_range(partners_[first], second, {}, &Partner::literal);
  for (const Partner partner : found) {
    if (partner.factor != kNoId) factors_.push(partner.factor);
  }
  if (!found.empty()) return true;
  const std::span<const std::uint32_t> groups = groups_[variable_of(first)];
  return is_negative(first) && is_negative(second) && first != second &&
         std::ranges::find_first_of(groups, groups_[variable_of(second)]) != groups.end();
}

void Definitions::add(Literal output, std::uint32_t need) {
  for (const std::uint32_t factor : factors_.open()) {
    if (factor < is_used_.size()) is_used_[factor] = 1;
  }
  of_[variable_of(output)] = found_.size();
  found_.push_back({output, need});
  inputs_.close();
  factors_.close();
}

// The clause says that the output needs one of the others. Each of those must also imply it.
bool Definitions::define_by_clause(std::uint32_t count, Literal output) {
  if (!may_define(output)) return false;
  for (const Literal input : problem_.literals[count]) {
    if (input == negated(output)) continue;
    if (!find_clause(output, negated(input))) {
      inputs_.discard();
      factors_.discard();
      return false;
    }
    inputs_.push(input);
  }
  factors_.push(count);
  add(output, 1);
  return true;
}

void Definitions::try_clause(std::uint32_t count) {
  const std::span<const Literal> clause = problem_.literals[count];
  if (clause.size() == 2) {
    // Of two equivalent variables, one in a group is better kept as an option of its choice.
    const Literal first = std::ranges::max(clause, {}, [&](Literal literal) {
      return std::pair(groups_[variable_of(literal)].empty(), literal);
    });
    if (define_by_clause(count, negated(first))) return;
  }
  for (const Literal literal : clause) {
    if (define_by_clause(count, negated(literal))) return;
  }
}

// The grounder writes a gate over a count as two counts in a row. In each, a literal of the gate is
// repeated often enough to meet it alone.
void Definitions::try_counts(std::uint32_t first, std::uint32_t second) {
  const std::uint32_t need = problem_.counts[first].need;
  const Count other = problem_.counts[second];
  if (other.penalty != kHard || need + other.need == 2) return;
  std::vector<Literal> inputs(problem_.literals[first].begin(), problem_.literals[first].end());
  std::vector<Literal> others;
  for (const Literal literal : problem_.literals[second]) others.push_back(negated(literal));
  const Literal guard = std::ranges::max(inputs);
  for (const Literal each : {inputs.front(), guard}) {
    if (!may_define(each) || std::ranges::count(inputs, each) < need ||
        std::ranges::count(others, each) < other.need) {
      continue;
    }
    std::erase(inputs, each);
    std::erase(others, each);
    std::ranges::sort(inputs);
    std::ranges::sort(others);
    if (inputs != others || need + other.need != inputs.size() + 1) return;
    for (const Literal input : inputs) inputs_.push(input);
    factors_.push(first);
    factors_.push(second);
    return add(negated(each), need);
  }
}

// A depth-first walk, in which a variable loses its definition if that leads back into the path.
void Definitions::break_cycles() {
  enum class Mark : std::uint8_t { unseen, on_path, done };
  std::vector<Mark> marks(of_.size());
  std::vector<std::pair<std::uint32_t, std::uint32_t>> path;  // Variables, and their next inputs.
  for (const Definition& start : found_) {
    if (marks[variable_of(start.output)] == Mark::unseen) path = {{variable_of(start.output), 0}};
    while (!path.empty()) {
      auto& [v, next] = path.back();
      marks[v] = Mark::on_path;
      if (!is_defined(v) || next == inputs(v).size()) {
        marks[v] = Mark::done;
        path.pop_back();
        continue;
      }
      const std::uint32_t input = variable_of(inputs(v)[next++]);
      if (marks[input] == Mark::on_path) of_[v] = kNoId;
      if (marks[input] == Mark::unseen) path.emplace_back(input, 0);
    }
  }
}

std::vector<std::uint8_t> Definitions::implied_factors() const {
  std::vector<std::uint8_t> is_implied(problem_.counts.size() + problem_.groups.size());
  for (const std::uint32_t definition : of_) {
    if (definition == kNoId) continue;
    for (const std::uint32_t factor : factors_[definition]) is_implied[factor] = 1;
  }
  return is_implied;
}

}  // namespace kumiko::counting
