#pragma once

#include "formulas/checking/draft.h"

namespace kumiko::pml {

// Drafts a `factor` or `gold` statement. The result is of no use if a mistake was reported.
[[nodiscard]] Factor read_factor(const Node& statement, Draft& draft);

// The same for `define`, `domain` and `stage`.
[[nodiscard]] Rule read_rule(const Node& statement, Draft& draft);

}  // namespace kumiko::pml
