#pragma once

#include <string>
#include <vector>

#include "report/table.h"
#include "workbench/suggest/suggest.h"

namespace kumiko {

// The formulas, with the evidence for each in comments. Without formulas it holds only a comment.
[[nodiscard]] std::string formula_file(const Suggestions& suggestions);

// The same evidence. The scores come last.
[[nodiscard]] std::vector<ReportTable> suggestion_tables(const Suggestions& suggestions);

}  // namespace kumiko
