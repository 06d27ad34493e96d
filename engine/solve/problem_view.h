#pragma once

// Builds the shared view of choices and tallies for a Problem, whose scores stay where they are.

#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "engine/solve/choices.h"
#include "engine/solve/problem.h"

namespace kumiko {

class ProblemView {
 public:
  enum class Order : std::uint8_t {
    // The most rewarding and influential choices first, which lets a search prune early.
    by_promise,
    // As the atoms are numbered, which tends to keep neighbours together.
    by_variable,
    // The same, but a variable that has no score and stands for a few others, as a gate does, is a
    // choice of its own right after those.
    as_sequence,
  };

  // Which groups become choices where groups overlap. Required ones always come first.
  enum class Groups : std::uint8_t { largest_first, smallest_first, none };

  // Partitions the variables along groups.
  void find_choices(const Problem& problem, Order order, Groups groups = Groups::largest_first);
  // Calls `visit(literals, need)` for each hard count by which the groups that are not choices
  // still have to be enforced.
  template <class Visit>
  void for_each_other_group(const Problem& problem, Visit&& visit) {
    for (const std::uint32_t g : other_groups_) {
      literals_.clear();
      for (const std::uint32_t v : problem.groups[g]) literals_.push_back(negated(positive(v)));
      visit(std::span<const Literal>(literals_), literals_.size() - 1);
      if (problem.required[g] == 0) continue;
      for (Literal& literal : literals_) literal = negated(literal);
      visit(std::span<const Literal>(literals_), 1);
    }
  }
  [[nodiscard]] bool has_other_groups() const { return !other_groups_.empty(); }
  // One for each count, and for the groups that did not become choices. Terms are sorted by choice.
  void find_tallies(const Problem& problem);
  void add_hard_tallies(const CountList& counts);

  Choices choices;
  Tallies tallies;

 private:
  void rank_by_promise(const Problem& problem);
  void find_followers(const Problem& problem);
  void rank_as_sequence(const Problem& problem);

  std::vector<std::uint32_t> order_;
  std::vector<std::uint32_t> other_groups_;
  std::vector<Literal> literals_;
  std::vector<std::uint8_t> is_follower_;  // By variable.
  std::vector<double> ranks_;              // By choice. The highest goes first.
};

[[nodiscard]] inline double penalty_of(const Problem& problem, const Tallies::Tally& tally) {
  return tally.place == kNoId ? kHard : problem.counts[tally.place].penalty;
}

}  // namespace kumiko
