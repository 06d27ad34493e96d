#pragma once

#include <string_view>
#include <unordered_set>
#include <vector>

#include "formulas/diagnostics.h"
#include "formulas/parsing/syntax.h"

namespace kumiko::pml {

using NameSet = std::unordered_set<std::string_view>;

// The statements of one file. One with a syntax error is reported and left out, and the names that
// it may have introduced go into `unsure`, so that their other uses raise no further errors.
[[nodiscard]] std::vector<Node> parse_file(std::string_view text, std::uint32_t file,
                                           Diagnostics& errors, NameSet& unsure);

}  // namespace kumiko::pml
