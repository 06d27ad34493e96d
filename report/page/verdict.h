#pragma once

// What a page says first: its scores in words.

#include <string>
#include <vector>

#include "report/table.h"
#include "workbench/compare/compare.h"

namespace kumiko {

[[nodiscard]] std::string verdict_on(const std::string& system, const ScoreSheet& scores);
// A sentence for each system that has a baseline, or for the only system.
[[nodiscard]] std::vector<std::string> verdicts_on(const Comparison& comparison);

// Resampling cannot measure a p below about 1 / 1,000, so one at that floor becomes "< 0.001".
void mark_lowest_p(ReportTable& table);

}  // namespace kumiko
