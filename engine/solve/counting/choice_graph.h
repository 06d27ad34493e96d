#pragma once

// A component seen as multi-valued choices, made of its at-most-one groups. Each condition becomes
// a property of options, a link that reads which options were taken, or a counter that reads only
// how many literals failed.

#include <cstdint>
#include <span>
#include <vector>

#include "engine/solve/counting/splitter.h"

namespace kumiko::counting {

// How a component is searched. None is always the best: three cases with 50 candidates each have
// 51^3 combinations, but the candidates pass on only 2^3 sets of cases.
enum class Strategy : std::uint8_t {
  // Which groups become choices where groups overlap.
  smallest_first,
  largest_first,
  // Each variable by itself and in its order, so that no gate is guessed before its inputs.
  as_numbered,
};

class ChoiceGraph {
 public:
  // It is met as long as its terms' losses stay within the slack.
  struct Counter {
    std::int32_t slack;
    std::int32_t most_loss;
    std::uint32_t place;
  };
  struct Term {
    std::uint32_t choice;
    std::uint32_t counter;
    std::uint32_t first_loss;  // In `losses`, by the option's index within its choice.
    std::int32_t most_loss;
  };

  // False if that takes more than `max_size`.
  bool build(const Component& component, Strategy strategy, std::size_t max_size);

  [[nodiscard]] std::uint32_t size() const { return options.size(); }
  // Stands for the variable of each choice's last option, which leaves all its variables false.
  [[nodiscard]] std::uint32_t none() const { return choice_of.size(); }

  Lists<std::uint32_t> options;  // By choice: their variables. They are also numbered throughout.
  std::vector<std::uint32_t> choice_of;  // By variable.
  std::vector<std::uint32_t> option_of;  // By variable.
  bool has_overlaps = false;             // Another order of groups may give other choices.

  std::vector<std::uint8_t> forbidden;  // By option.
  Lists<std::uint32_t> earnings;        // By option: places.
  // A link is a short conjunction over several choices. It earns a score, or if hard must not hold.
  std::vector<std::uint32_t> link_places;
  Lists<Literal> link_literals;
  std::vector<Counter> counters;
  Lists<Term> terms;  // By counter.
  std::vector<std::int32_t> losses;

 private:
  struct Earning {
    std::uint32_t option;
    std::uint32_t place;
  };

  void partition(const Component& component, Strategy strategy);
  void take(std::uint32_t variable);
  void close_choice();
  void add(std::span<const Literal> literals, Conditions::Entry entry);
  Counter count_losses(std::span<const Literal> literals, Conditions::Entry entry);

  std::vector<std::uint32_t> groups_;  // Conditions.
  std::vector<Earning> earned_;
  std::vector<std::uint32_t> open_losses_;  // By choice: its first loss in the counter being made.
};

}  // namespace kumiko::counting
