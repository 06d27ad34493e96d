#pragma once

// Compiles text, and prints the result with every bracket and conversion spelt out.

#include <string>

#include "formulas/compile.h"

namespace kumiko::testing {

// The text is the file "m.pml".
Program compiled(const std::string& text, const CompileOptions& options = {});

std::string shown(const Program& program, const Statement& statement, const Formula& formula);
std::string shown(const Program& program, const Statement& statement, const Term& term);
// The variables' names, separated by commas.
std::string shown(const Statement& statement, const std::vector<VariableId>& variables);

// Such as "Int x Role", for a predicate or else a weight.
std::string columns_of(const Program& program, const std::string& name);

}  // namespace kumiko::testing
