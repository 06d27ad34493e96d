#pragma once

#include "formulas/checking/draft.h"

namespace kumiko::pml {

// Once the solver has run: gives a drafted statement's terms their types and its constants their
// values, converts an Int that meets a Double, and reports what does not fit.
void assign_types(Factor& factor, Draft& draft);
void assign_types(Rule& rule, Draft& draft);

}  // namespace kumiko::pml
