#pragma once

#include <span>
#include <string>

#include "formulas/program.h"

namespace kumiko {

// The statements that includes and `without` leave, as one formula file that compiles to the same
// program. Each feature shows the name of its weight. `without` is as in CompileOptions.
[[nodiscard]] std::string expand(const Program& program, std::span<const std::string> without);

}  // namespace kumiko
