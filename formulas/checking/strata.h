#pragma once

#include <vector>

#include "formulas/diagnostics.h"
#include "formulas/program.h"

namespace kumiko::pml {

// Follows what each predicate reads: marks the used ones, puts their defines into the program in an
// order in which they can be computed, and reports recursion through a negation and gold labels
// that are read outside `gold` formulas.
void arrange_defines(Program& program, std::vector<Rule> defines, Diagnostics& errors);

}  // namespace kumiko::pml
