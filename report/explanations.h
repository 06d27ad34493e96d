#pragma once

#include <vector>

#include "report/table.h"
#include "workbench/audit/audit.h"
#include "workbench/explain.h"

namespace kumiko {

// As it would follow "because".
[[nodiscard]] std::string_view describe(Obstacle obstacle);

// Reasons past the first `most` are added up in one row.
[[nodiscard]] std::vector<ReportTable> explanation_tables(const Program& program,
                                                          const Explanation& explanation,
                                                          std::size_t most);

[[nodiscard]] std::vector<ReportTable> audit_tables(const Audit& audit);

}  // namespace kumiko
