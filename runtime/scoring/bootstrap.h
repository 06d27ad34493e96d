#pragma once

#include <span>
#include <vector>

#include "runtime/scoring/scores.h"

namespace kumiko {

inline constexpr int kResamples = 2000;

// One system's F less another's, between -1 and 1.
struct FDifference {
  double value = 0;
  double low = 0;  // The middle 95% of the resampled differences.
  double high = 0;
  double p = 1;  // Two-sided: twice the share of resamples on the rarer side of 0.
};

// For each of `measures`, resamples the documents with replacement, the same ones for both sheets.
// They must list the same documents. The draws are seeded, so the result is always the same.
// One document shows nothing of how scores vary, so its interval is the whole range, and p is 1.
// Each is widened, by Bonferroni's rule, until so many `intervals` all hold in 95% of cases.
[[nodiscard]] std::vector<FDifference> paired_bootstrap(const ScoreSheet& baseline,
                                                        const ScoreSheet& system,
                                                        std::span<const std::size_t> measures,
                                                        std::size_t intervals = 1);

}  // namespace kumiko
