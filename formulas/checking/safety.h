#pragma once

#include "formulas/checking/draft.h"

namespace kumiko::pml {

// Checks that something gives values to every Int and Double of a typed statement, and fills in
// the `free_ints`.
void check_safety(Factor& factor, Draft& draft);
void check_safety(Rule& rule, Draft& draft, bool is_stage);

}  // namespace kumiko::pml
