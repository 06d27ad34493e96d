#pragma once

#include "formulas/diagnostics.h"
#include "formulas/program.h"
#include "formulas/reading.h"

namespace kumiko {

// Applies each `set collector.all.NAME` to its weight, and lists the other script statements in the
// program. The program must have all its weights.
void read_commands(const Reading& reading, Program& program, Diagnostics& errors);

}  // namespace kumiko
