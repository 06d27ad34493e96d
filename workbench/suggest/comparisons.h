#pragma once

// Relations that no fact states, but that follow from the numbers that facts give to items: one
// item's number is lower than another's, or their intervals overlap.

#include <vector>

#include "workbench/suggest/fact_patterns.h"

namespace kumiko::suggestion {

[[nodiscard]] std::vector<FactPattern> comparisons_in(const std::vector<FactTable>& tables,
                                                      const Sample& sample);

}  // namespace kumiko::suggestion
