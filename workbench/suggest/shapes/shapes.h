#pragma once

#include <vector>

#include "workbench/suggest/family.h"
#include "workbench/suggest/sample.h"

namespace kumiko::suggestion {

// The shapes of formula that people write, over the sample's predicates.
[[nodiscard]] std::vector<Family> families_for(const Sample& sample);

}  // namespace kumiko::suggestion
