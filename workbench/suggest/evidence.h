#pragma once

// What the counts of a formula's breaches say for it.
//
// Breaking a formula less often than the answers do does not make it a rule of the gold: a model
// that favours one label breaks many formulas by that alone. So the gold must also break it less
// often than chance does, where chance is the gold with its dependencies shuffled away.

#include <array>
#include <span>

#include "workbench/suggest/counting.h"

namespace kumiko::suggestion {

enum Side : std::uint8_t { kGold, kAnswers, kChance };
template <class Each>
using BySide = std::array<Each, 3>;
inline constexpr BySide<Side> kSides{kGold, kAnswers, kChance};

// The log of how much likelier the counts are with two rates of breaches than with one. It is 0
// unless `rarer` has the lower rate.
[[nodiscard]] double separation(const Breaches& rarer, const Breaches& commoner);

// The gold's separation from the answers or from chance, whichever is less.
[[nodiscard]] double strength_of(const BySide<Breaches>& counts);

// Whether the gold obeys it often enough to call it a rule, and the answers clearly less often.
[[nodiscard]] bool looks_like_rule(const Breaches& gold, const Breaches& answers);

// One conclusion's matches in one premise's cases.
struct Observation {
  const Sample& sample;
  const BySide<Cases>& cases;
  BySide<Matches> matches;
  std::optional<Matches> unlinked;  // In the gold's cases, as unlinked() changes them.
};

// Whether the gold obeys the formula in these cases because of the tie between its two items. If it
// did so for any two, the tie would only make a simpler formula longer and weaker.
[[nodiscard]] bool tie_matters(const Observation& seen, const Bits& within, Bound bound,
                               std::span<const Labels> labels);

// Gives the candidate its counts, merit and false alarms, and returns whether it is worth solving
// for. `within` has the cases that meet its conditions. The caller has yet to multiply the false
// alarms by the number of conclusions.
[[nodiscard]] bool weigh(const Observation& seen, const BySide<Bits>& within, Candidate& candidate);

}  // namespace kumiko::suggestion
