#pragma once

// A problem seen as multi-valued variables. Each of its variables is an option of one choice, and
// exactly one option of each choice is taken. No answer is lost, so sums over answers can use this.

#include <cstdint>
#include <span>
#include <vector>

#include "engine/solve/problem.h"

namespace kumiko {

// Partitions the variables along groups: required ones first, then the largest.
class Choices {
 public:
  void build(const Problem& problem);

  [[nodiscard]] std::uint32_t size() const { return options_.size(); }
  // Each option's variable, or kNoId for the option of leaving all of them false.
  [[nodiscard]] std::span<const std::uint32_t> operator[](std::uint32_t choice) const {
    return options_[choice];
  }
  // Options are also numbered through all choices.
  [[nodiscard]] std::uint32_t option_count() const { return options_.items().size(); }
  [[nodiscard]] std::uint32_t first_option(std::uint32_t choice) const {
    return options_.start(choice);
  }

  struct Place {
    std::uint32_t choice;
    std::uint32_t index;  // Among the choice's options.
  };
  [[nodiscard]] Place place(std::uint32_t variable) const { return places_[variable]; }
  [[nodiscard]] std::uint32_t option(std::uint32_t variable) const {
    return first_option(places_[variable].choice) + places_[variable].index;
  }

  // The groups that are not choices, and so still have to be enforced.
  [[nodiscard]] const std::vector<std::uint32_t>& other_groups() const { return other_groups_; }

  // Turns an index for each choice into a value for each variable.
  void decode(std::span<const std::uint32_t> taken, Assignment& values) const;

 private:
  struct Draft {
    double priority;
    std::uint32_t list;
  };
  void close_draft(const Problem& problem, bool required);

  Lists<std::uint32_t> options_;
  std::vector<Place> places_;
  std::vector<std::uint32_t> other_groups_;
  std::vector<std::uint32_t> group_order_;
  Lists<std::uint32_t> draft_options_;
  std::vector<Draft> drafts_;
};

// A problem's counts and other groups, in terms of choices. Each option of a term loses some
// literals against the term's best option, and the penalty is due if the losses exceed the slack.
class Tallies {
 public:
  struct Tally {
    std::int32_t slack;
    double penalty;
  };
  struct Term {
    std::uint32_t choice;
    std::uint32_t first_loss;
  };

  void build(const Problem& problem, const Choices& choices);

  [[nodiscard]] std::uint32_t size() const { return tallies_.size(); }
  [[nodiscard]] const Tally& operator[](std::uint32_t tally) const { return tallies_[tally]; }
  // Never empty, and sorted by choice.
  [[nodiscard]] std::span<const Term> terms(std::uint32_t tally) const { return terms_[tally]; }
  // By the option's index in its choice.
  [[nodiscard]] const std::int32_t* losses(const Term& term) const {
    return &losses_[term.first_loss];
  }

 private:
  void push(const Choices& choices, Literal literal);
  void close(const Choices& choices, std::int32_t need, double penalty);

  std::vector<Tally> tallies_;
  Lists<Term> terms_;
  std::vector<std::int32_t> losses_;
  std::vector<std::uint32_t> open_losses_;  // By choice: its first loss in the open tally.
  std::int32_t negatives_ = 0;              // In the open tally.
};

}  // namespace kumiko
