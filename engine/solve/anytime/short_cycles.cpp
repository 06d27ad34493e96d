#include "engine/solve/anytime/short_cycles.h"

#include <algorithm>
#include <bit>
#include <map>
#include <set>

#include "engine/world/id_index.h"
#include "engine/world/watch.h"

namespace kumiko {
namespace {

// For each pair.
constexpr double kMostCycles = 4;
constexpr double kLeastConflicts = 0.05;
constexpr std::size_t kMostPairs = 100'000;
// The paths through a variable with more partners would be too many to look at.
constexpr std::size_t kMostPartners = 40;

using Ends = std::array<std::uint32_t, 2>;  // The later variable first.
using Triangle = std::array<std::uint32_t, 3>;

Ends ends_of(std::uint32_t a, std::uint32_t b) { return {std::max(a, b), std::min(a, b)}; }

// The total score of each pair of variables that are in no group.
std::map<Ends, double> find_plain_pairs(const Problem& problem) {
  std::vector<std::uint8_t> is_grouped(problem.variable_count());
  for (const std::uint32_t v : problem.groups.items()) is_grouped[v] = 1;
  std::map<Ends, double> pairs;
  for (const auto& [first, second, score] : problem.products) {
    if (is_grouped[first] + is_grouped[second] == 0) pairs[ends_of(first, second)] += score;
    if (pairs.size() > kMostPairs) return {};
  }
  return pairs;
}

// Each cycle is found from its last variable, and one of four is cut in two along a diagonal.
std::set<Triangle> find_triangles(const std::map<Ends, double>& pairs, std::uint32_t count) {
  Lists<std::uint32_t> partners;
  partners.fill(count, [&](auto put) {
    for (const auto& [ends, score] : pairs) {
      put(ends[0], ends[1]);
      put(ends[1], ends[0]);
    }
  });
  const auto repels = [&](std::uint32_t a, std::uint32_t b) { return pairs.at(ends_of(a, b)) < 0; };
  std::set<Triangle> triangles;
  double conflicts = 0;
  for (std::uint32_t last = 0; last < count && triangles.size() < kMostCycles * pairs.size();
       ++last) {
    checkpoint();
    std::map<std::uint32_t, std::vector<std::uint32_t>> middles;  // By the far end of a path.
    for (const std::uint32_t middle : partners[last]) {
      if (middle > last || partners[middle].size() > kMostPartners) continue;
      for (const std::uint32_t far : partners[middle]) {
        if (far < last) middles[far].push_back(middle);
      }
    }
    for (const auto& [far, between] : middles) {
      const bool is_closed = pairs.contains({last, far});
      if (!is_closed && between.size() < 2) continue;
      std::array<int, 2> signs{};  // How many paths make the ends agree, and how many differ.
      if (is_closed) ++signs[repels(last, far) ? 1 : 0];
      for (const std::uint32_t middle : between) {
        ++signs[repels(last, middle) != repels(middle, far) ? 1 : 0];
        triangles.insert({last, std::max(middle, far), std::min(middle, far)});
      }
      conflicts += std::ranges::min(signs);
    }
  }
  if (conflicts <= kLeastConflicts * std::ssize(pairs)) triangles.clear();
  return triangles;
}

// An even number of the three is true.
void add_parity(Problem& problem, const Triangle& variables) {
  for (const unsigned odd : {1U, 2U, 4U, 7U}) {
    for (std::size_t i = 0; i < 3; ++i)
      problem.literals.push(positive(variables[i]) | (odd >> i & 1));
    problem.literals.close();
    problem.counts.push_back({1, kHard});
  }
}

}  // namespace

std::optional<CycleProblem> state_short_cycles(const Problem& problem) {
  const std::map<Ends, double> pairs = find_plain_pairs(problem);
  const std::set<Triangle> triangles = find_triangles(pairs, problem.variable_count());
  if (triangles.empty()) return {};

  // A difference comes just before its later variable, so that messages follow the pairs.
  std::map<Ends, std::uint32_t> numbers;
  for (std::uint32_t v = 0; v < problem.variable_count(); ++v) numbers[{v, kNoId}];
  for (const auto [a, b, c] : triangles) numbers.insert({{{a, b}, 0}, {{a, c}, 0}, {{b, c}, 0}});
  CycleProblem made;
  Problem& own = made.problem;
  for (auto& [ends, number] : numbers) {
    number = own.variable_count();
    made.sources.push_back(ends);
    own.origins.push_back(number);
    own.scores.push_back(ends[1] == kNoId ? problem.scores[ends[0]] : 0);
  }
  const auto renamed = [&](std::uint32_t v) { return numbers.at({v, kNoId}); };
  for (std::uint32_t g = 0; g < problem.groups.size(); ++g) {
    for (const std::uint32_t v : problem.groups[g]) own.groups.push(renamed(v));
    own.groups.close();
  }
  own.required = problem.required;
  for (std::uint32_t c = 0; c < problem.counts.size(); ++c) {
    for (const Literal literal : problem.literals[c]) {
      own.literals.push(positive(renamed(variable_of(literal))) | (literal & 1));
    }
    own.literals.close();
  }
  own.counts = problem.counts;

  for (const auto& [first, second, score] : problem.products) {
    const auto difference = numbers.find(ends_of(first, second));
    if (difference == numbers.end()) {
      own.products.push_back({renamed(first), renamed(second), score});
      continue;
    }
    own.scores[renamed(first)] += score / 2;
    own.scores[renamed(second)] += score / 2;
    own.scores[difference->second] -= score / 2;
  }
  for (const auto& [ends, score] : pairs) {
    const auto difference = numbers.find(ends);
    if (difference == numbers.end()) continue;
    add_parity(own, {renamed(ends[0]), renamed(ends[1]), difference->second});
  }
  for (const auto [a, b, c] : triangles) {
    add_parity(own, {numbers.at({a, b}), numbers.at({a, c}), numbers.at({b, c})});
  }
  return made;
}

Assignment CycleProblem::extend(const Assignment& original) const {
  Assignment values;
  values.reserve(sources.size());
  for (const auto [a, b] : sources) values.push_back(original[a] ^ (b == kNoId ? 0 : original[b]));
  return values;
}

Assignment CycleProblem::restrict(const Assignment& values) const {
  Assignment original;
  for (std::size_t v = 0; v < values.size(); ++v) {
    if (sources[v][1] == kNoId) original.push_back(values[v]);
  }
  return original;
}

}  // namespace kumiko
