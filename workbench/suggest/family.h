#pragma once

// Every formula that is searched has one form: in each *case* of a premise, the number of *matches*
// of a conclusion is at most or at least so many. An implication wants at least one match, and an
// exclusion at most none.

#include <cstdint>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "formulas/value.h"

namespace kumiko::suggestion {

using Slot = std::size_t;  // A variable's number. Those of a conclusion follow its premise's.
inline constexpr std::size_t kMostSlots = 24;

struct SlotName {
  TypeId type = kIntType;
  std::string name;  // It is changed if another variable has it.
};

// An atom or a comparison. A join takes conjuncts in order, and a comparison or a negated atom must
// come after the atoms that bind its variables.
struct Conjunct {
  enum class Kind : std::uint8_t {
    decision,  // An atom of Sample::decisions[source].
    fact,      // One of Sample::facts[source].
    less,
    at_most,
    equal,
    is,    // Its one variable has the `value`.
    step,  // Binds the first variable to the second plus the `value`.
  };

  Kind kind = Kind::decision;
  std::vector<Slot> slots;
  std::size_t source = 0;
  Value value = 0;
  bool is_negated = false;
};

struct Premise {
  std::vector<SlotName> variables;
  std::vector<Conjunct> conjuncts;
  std::vector<Slot> keys;     // A case is a value for each of these.
  std::optional<Slot> label;  // One of the keys.
  // If the conclusion is about an item that the facts tie to another: its key, and that other's.
  std::optional<std::pair<Slot, Slot>> far_and_near;
  bool follows_fact = false;  // It has a fact that does more than give a variable its range.
};

struct Conclusion {
  std::vector<SlotName> variables;  // Its own.
  std::vector<Conjunct> conjuncts;
  std::optional<Slot> label;  // One of its own, by whose values matches are also counted apart.
  // It is written as a count. The premise's hidden atoms then only pick the cases, and are left
  // out.
  bool is_count = false;
  bool is_filtered = false;  // It counts only the items that a fact holds of.
  // For the formulas with each kind of bound. One without a name is not tried. {0} stands for the
  // formula's first hidden atom, {1} for its last, and {2} for the bound.
  std::string name_at_least;
  std::string name_at_most;
};

// Formulas that share their premise, so that its cases are found once.
struct Family {
  Premise premise;
  std::vector<Conclusion> conclusions;
};

struct Bound {
  bool is_upper = false;
  std::size_t count = 1;
};

// Confines a formula to a value of the premise's label, and to one of the conclusion's.
struct Labels {
  static constexpr Value kAny = -1;

  Value of_premise = kAny;
  Value of_conclusion = kAny;
};

struct Breaches {
  std::size_t cases = 0;
  std::size_t broken = 0;

  void operator+=(const Breaches& more) {
    cases += more.cases;
    broken += more.broken;
  }
  [[nodiscard]] double rate() const {
    return cases == 0 ? 0 : static_cast<double>(broken) / static_cast<double>(cases);
  }
};

struct Candidate {
  const Family* family = nullptr;
  const Conclusion* conclusion = nullptr;
  Bound bound;
  // It holds for each of these. All of them have kAny in the same places.
  std::vector<Labels> labels{Labels{}};
  std::vector<Conjunct> conditions;  // On the premise's keys.
  // The log of how many other labels and conditions the search could have given it.
  double choices = 0;

  Breaches gold;
  Breaches answers;
  // How many formulas that are as simple would be expected to beat chance by as much, if the labels
  // were independent. It is a p-value times the number of such formulas.
  double false_alarms = 0;
  double merit = 0;  // For choosing which to try first.
};

}  // namespace kumiko::suggestion
