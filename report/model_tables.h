#pragma once

#include <vector>

#include "report/table.h"
#include "runtime/model/weights_text.h"

namespace kumiko {

// An outline, the predicates that data gives or inference decides, and the formulas.
[[nodiscard]] std::vector<ReportTable> model_tables(const LoadedModel& model);

// A table for each weight, whose columns are named after its types. A .mln model has one table of
// its formulas. Throws UsageError for an unknown name.
[[nodiscard]] std::vector<ReportTable> weight_tables(const LoadedModel& model,
                                                     const WeightsRequest& request);

}  // namespace kumiko
