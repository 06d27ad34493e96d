#pragma once

// Finds a premise's cases and a conclusion's matches by joins over true atoms alone. There are far
// fewer of those than of atoms, so this is much quicker than grounding.

#include <optional>
#include <span>
#include <vector>

#include "workbench/suggest/bits.h"
#include "workbench/suggest/family.h"
#include "workbench/suggest/sample.h"

namespace kumiko::suggestion {

inline constexpr std::size_t kLargestBound = 12;

struct Cases {
  // The world, and then a column for each of the premise's variables. Only the keys' have values.
  Table rows;
  Bits all;
  std::vector<Bits> by_label;  // If the premise has one.

  [[nodiscard]] const Bits& with_label(Value label) const {
    return label == Labels::kAny ? all : by_label[label];
  }
};

class Matches {
 public:
  Matches() = default;
  Matches(std::size_t cases, std::size_t labels, std::size_t levels)
      : levels_(levels), reached_((labels + 1) * levels, Bits(cases)) {}

  void add(std::size_t of_case, Value label);

  // The cases that break the bound, counting only matches with the label.
  [[nodiscard]] Bits broken(Bound bound, Value label) const;
  [[nodiscard]] Value label_count() const {
    return static_cast<Value>(reached_.size() / levels_) - 1;
  }

 private:
  std::size_t levels_ = 1;
  std::vector<Bits> reached_;  // By label and level: the cases with more matches than the level.
};

// Both give nothing if the join would be too large. A formula like that is too slow to solve, too.
[[nodiscard]] std::optional<Cases> find_cases(const Sample& sample, const TrueAtoms& atoms,
                                              const Premise& premise,
                                              std::span<const Conjunct> conditions = {});
[[nodiscard]] std::optional<Matches> find_matches(const Sample& sample, const TrueAtoms& atoms,
                                                  const Premise& premise, const Cases& cases,
                                                  const Conclusion& conclusion);

// The same cases, each with its far item drawn at random from the others of its world. Nothing if
// the premise has no such item, or no fact lists the world's items.
[[nodiscard]] std::optional<Cases> unlinked(const Sample& sample, const Premise& premise,
                                            const Cases& cases);

struct Violations {
  Breaches counts;
  std::vector<std::size_t> records;  // Those with a broken case, in rising order.
};

[[nodiscard]] Violations violations_of(const Sample& sample, const TrueAtoms& atoms,
                                       const Candidate& candidate);

}  // namespace kumiko::suggestion
