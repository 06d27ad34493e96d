#pragma once

// A query that is a formula becomes an atom of the latent predicate `query`, whose argument is the
// formula's text. A hard formula makes the two equivalent, which changes no other probability.

#include <span>
#include <string>
#include <string_view>

#include "formulas/program.h"

namespace kumiko {

inline constexpr std::string_view kQueryFile = "<--query>";
inline constexpr std::string_view kQueryPredicate = "query";

// The text of that file, in each of the two languages.
[[nodiscard]] std::string queries_as_pml(std::span<const std::string> formulas);
[[nodiscard]] std::string queries_as_mln(std::span<const std::string> formulas);
// A further statement for a model with stages: each query joins the latest stage among its atoms.
[[nodiscard]] std::string stage_of_queries();

inline constexpr std::string_view kFreeQueryVariable =
    "a formula in a query can have no free variable; write a constant, or a quantifier";

// For a program with a .pml text from above. Throws InputError.
void check_queries(const Program& program);

}  // namespace kumiko
