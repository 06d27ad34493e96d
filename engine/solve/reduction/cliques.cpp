#include "engine/solve/reduction/cliques.h"

#include <algorithm>
#include <functional>
#include <utility>

#include "engine/world/watch.h"

namespace kumiko {
namespace {

// With fewer exclusions than this the search does as well without.
constexpr std::uint32_t kFewestExclusions = 12;
constexpr std::int64_t kWorkPerMember = 200;

}  // namespace

bool Cliques::merge(Problem& problem) {
  const Lists<std::uint32_t>& groups = problem.groups;
  if (groups.size() < kFewestExclusions) return false;
  std::uint32_t exclusions = 0;
  for (std::uint32_t g = 0; g < groups.size(); ++g) exclusions += groups[g].size() == 2 ? 1 : 0;
  if (exclusions < std::max(kFewestExclusions, problem.variable_count() / 2)) return false;

  groups_of_.fill(problem.variable_count(), [&](auto put) {
    for (std::uint32_t g = 0; g < groups.size(); ++g) {
      for (const std::uint32_t v : groups[g]) put(v, g);
    }
  });
  marks_.assign(problem.variable_count(), 0);
  first_mark_ = 1;
  is_covered_.assign(groups.size(), 0);
  merged_.clear();
  work_left_ = kWorkPerMember * std::ssize(groups.items());
  for (std::uint32_t g = 0; g < groups.size() && work_left_ > 0; ++g) {
    if (groups[g].size() != 2 || is_covered_[g] != 0) continue;
    if (groups.size() > kStepsBetweenCheckpoints) checkpoint();
    grow(problem, g);
  }
  if (merged_.empty()) return false;

  required_.assign(merged_.size(), 0);
  for (std::uint32_t g = 0; g < groups.size(); ++g) {
    if (is_covered_[g] != 0 && problem.required[g] == 0) continue;
    merged_.add(groups[g]);
    required_.push_back(problem.required[g]);
  }
  std::swap(problem.groups, merged_);
  std::swap(problem.required, required_);
  return true;
}

// Those that exclude most of the others come first, since a stray one would end the clique early.
void Cliques::rank_candidates(const Problem& problem, std::uint32_t member) {
  const auto is_candidate = [&](std::uint32_t v) { return marks_[v] == first_mark_ + 2; };
  candidates_.clear();
  for (const std::uint32_t g : groups_of_[member]) {
    for (const std::uint32_t v : problem.groups[g]) {
      if (is_candidate(v)) candidates_.push_back({0, v});
    }
  }
  if (candidates_.size() < 3) return;
  for (auto& [rivals, v] : candidates_) {
    for (const std::uint32_t g : groups_of_[v]) {
      rivals += std::ranges::count_if(problem.groups[g], is_candidate) - 1;
      work_left_ -= std::ssize(problem.groups[g]);
    }
  }
  std::ranges::stable_sort(candidates_, std::greater{}, &Candidate::rivals);
}

void Cliques::grow(const Problem& problem, std::uint32_t seed) {
  for (const std::uint32_t v : problem.groups[seed]) admit(problem, v);
  rank_candidates(problem, problem.groups[seed].front());
  for (const Candidate& candidate : candidates_) {
    if (marks_[candidate.variable] == first_mark_ + merged_.open().size()) {
      admit(problem, candidate.variable);
    }
  }
  const std::span<std::uint32_t> clique = merged_.open();
  const std::uint64_t member = first_mark_ + clique.size() + 1;
  first_mark_ = member + 1;
  if (clique.size() == 2) return merged_.discard();
  for (const std::uint32_t v : clique) marks_[v] = member;
  const auto is_member = [&](std::uint32_t v) { return marks_[v] == member; };
  for (const std::uint32_t v : clique) {
    for (const std::uint32_t g : groups_of_[v]) {
      if (std::ranges::all_of(problem.groups[g], is_member)) is_covered_[g] = 1;
    }
  }
  std::ranges::sort(clique);
  merged_.close();
}

void Cliques::admit(const Problem& problem, std::uint32_t variable) {
  const std::size_t size = merged_.open().size();
  for (const std::uint32_t g : groups_of_[variable]) {
    for (const std::uint32_t v : problem.groups[g]) {
      if (size == 0 || marks_[v] == first_mark_ + size) marks_[v] = first_mark_ + size + 1;
    }
    work_left_ -= std::ssize(problem.groups[g]);
  }
  marks_[variable] = 0;
  merged_.push(variable);
}

}  // namespace kumiko
