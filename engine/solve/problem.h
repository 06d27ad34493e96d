#pragma once

// A network in the normal form that best answers, sums and samples all read. Constants are dropped,
// so scores compare only within one problem.

#include <cstdint>
#include <limits>
#include <span>
#include <vector>

#include "engine/ground/network.h"
#include "engine/solve/lists.h"

namespace kumiko {

inline constexpr double kInfinity = std::numeric_limits<double>::infinity();
inline constexpr double kHard = kInfinity;  // As a penalty.

// Earns its score if two different variables are both true. Several may have the same variables.
struct Product {
  std::uint32_t first;
  std::uint32_t second;
  double score;
  bool operator==(const Product&) const = default;
};

// Costs its penalty, which is positive, unless `need` of its literals hold. They may repeat.
struct Count {
  std::uint32_t need;
  double penalty;
  bool operator==(const Count&) const = default;
};

struct Problem {
  static constexpr std::size_t kLargeSize = 1'000'000;

  std::vector<double> scores;          // By variable. Variable 0 is like any other.
  std::vector<std::uint32_t> origins;  // By variable: its number in the network.
  std::vector<Product> products;

  // At most one variable of a group is true; of a required group, exactly one. A group is sorted
  // and has two variables or more.
  Lists<std::uint32_t> groups;
  std::vector<std::uint8_t> required;

  Lists<Literal> literals;  // By count.
  std::vector<Count> counts;

  // Only in a problem that serves for any scores (see Splitter). By count: the place of the score
  // that it earns when it is met, or kNoId if it is hard.
  std::vector<std::uint32_t> places;

  [[nodiscard]] std::uint32_t variable_count() const { return scores.size(); }
  // The number of variables and of their occurrences in factors.
  [[nodiscard]] std::size_t size() const {
    return scores.size() + 2 * products.size() + groups.items().size() + literals.items().size();
  }
  // Minus infinity if a hard factor is broken.
  [[nodiscard]] double score(const Assignment& values) const;
  void clear();
  // For a problem that is no longer needed. A small one keeps its memory for the next.
  void release_if_large() {
    if (size() > kLargeSize) *this = {};
  }

  bool operator==(const Problem&) const = default;
};

// Of an exact method on a problem.
enum class Outcome : std::uint8_t { solved, infeasible, gave_up };

// Adds factors to a problem, each in the simplest form that it has.
class ProblemBuilder {
 public:
  // Clears the problem. Its variables are the caller's to add.
  void start(Problem& problem);

  void add_score(Literal literal, double score) {
    problem_->scores[variable_of(literal)] += is_negative(literal) ? -score : score;
  }
  void add_pair(Literal first, Literal second, double score);

  // A count is its literals, then close_count().
  void push(Literal literal) { problem_->literals.push(literal); }
  void close_count(std::int64_t need, double penalty);
  // The same for a count that earns a score of either sign when it is met.
  void close_scored_count(std::int64_t need, double score);

  // A group is its variables, in order, then close_group(). `taken` more are true already.
  void push_member(std::uint32_t variable) { problem_->groups.push(variable); }
  void close_group(bool required, std::uint32_t taken = 0);

  void finish();

  void contradict() { contradictory_ = true; }
  [[nodiscard]] bool is_contradictory() const { return contradictory_; }
  // Whether some hard count needs all its literals.
  [[nodiscard]] bool has_units() const { return has_units_; }

 private:
  void keep_count(std::uint32_t need, double penalty);
  bool recast_hard_count(std::span<Literal> literals, std::uint32_t need);

  Problem* problem_ = nullptr;
  bool contradictory_ = false;
  bool has_units_ = false;
  Lists<std::uint32_t> covers_;  // Hard clauses without negation: each may make a group required.
  Lists<std::uint32_t> groups_by_first_;
};

}  // namespace kumiko
