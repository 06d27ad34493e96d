#pragma once

#include <vector>

#include "report/table.h"
#include "workbench/errors/errors.h"

namespace kumiko {

// The list first, since a terminal shows the end.
[[nodiscard]] std::vector<ReportTable> error_tables(const ErrorAnalysis& analysis, Shown show);

}  // namespace kumiko
