#pragma once

#include "formulas/checking/draft.h"

namespace kumiko::pml {

// Applies each `set collector.all.NAME` to its weight, and lists the other script statements in the
// program. The program must have all its weights.
void read_commands(const Reading& reading, Draft& draft);

}  // namespace kumiko::pml
