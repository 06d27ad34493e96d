#pragma once

#include "engine/ground/plan.h"
#include "engine/world/rows.h"

namespace kumiko {

// Computes an arithmetic, comparison or truth column. Returns false if an Int overflows. A Double
// that is not finite is left for whoever uses it to refuse, since a later test may drop its row.
bool calculate(const Column& column, Columns operands, std::span<Value> out);
// The same for arithmetic from Doubles to a Double.
void calculate_reals(Term::Kind kind, Columns operands, std::span<Value> out);

}  // namespace kumiko
