#pragma once

// How a program's predicates are described to people.

#include <string>

#include "formulas/program.h"

namespace kumiko {

// Such as "hidden".
[[nodiscard]] std::string name_of(PredicateKind kind);

// The comment at the end of the place's line, or else all the lines of comment right above it.
// Empty if there is none.
[[nodiscard]] std::string comment_at(const Sources& sources, Location location);

}  // namespace kumiko
