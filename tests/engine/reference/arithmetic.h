#pragma once

#include <vector>

#include "formulas/program.h"

namespace kumiko::reference {

// The result, of the given type, of an operation that is not an aggregate.
[[nodiscard]] Value calculate(Term::Kind operation, TypeId type,
                              const std::vector<Value>& operands);

}  // namespace kumiko::reference
