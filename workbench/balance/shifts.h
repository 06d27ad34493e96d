#pragma once

// Which shifts are tried, and which is best. ShiftedInference says what a shift is.

#include <functional>
#include <map>

#include "models/scorer.h"

namespace kumiko {

// A walk ends where F has fallen to this share of its best. Large shifts are slow to solve for, but
// a rare measure may peak well after the headline.
inline constexpr double kPastHeadlinePeak = 0.985;
inline constexpr double kPastAllPeaks = 0.9;

// Calls `headline` for the shift 0, and then for larger and larger ones in each direction, until F
// is below `share` of its best. `unit` is the size of a typical score. No shift comes twice.
void walk_shifts(double unit, double share, const std::function<Tally(double)>& headline);

// That of the highest F, and of equals the nearest to 0.
[[nodiscard]] double best_shift(const std::map<double, Tally>& by_shift);

}  // namespace kumiko
