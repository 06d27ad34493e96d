#pragma once

#include <vector>

#include "report/table.h"
#include "workbench/compare/compare.h"

namespace kumiko {

// The details first, then the times, and last the summary. Unless `all_measures`, a label's
// categories are shown only for all labels together.
[[nodiscard]] std::vector<ReportTable> comparison_tables(const Comparison& comparison,
                                                         bool all_measures = false);

// What the balance of precision and recall was tuned on.
[[nodiscard]] std::string balance_source(const Comparison& comparison);

// For a system that has no answer for some worlds.
[[nodiscard]] std::string describe_unanswered(const ComparedSystem& system);
[[nodiscard]] std::string describe_unproven(const ComparedSystem& system);

}  // namespace kumiko
