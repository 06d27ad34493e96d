#pragma once

#include <string>
#include <vector>

#include "workbench/suggest/sample.h"

namespace kumiko::suggestion {

// The facts of one predicate in all worlds, with the world's number first.
struct FactTable {
  std::string predicate;
  std::vector<TypeId> types;
  Table rows;
  bool is_unread = false;
};

// Fills in the sample's `facts`, `facts_of_values` and `ranges`. It must have the rest.
void add_fact_patterns(std::vector<FactTable> tables, Sample& sample);

}  // namespace kumiko::suggestion
