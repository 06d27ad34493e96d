#pragma once

#include <string>
#include <vector>

#include "formulas/program.h"

namespace kumiko {

// A predicate that a task offers, so that formulas may use it without declaring it.
struct SuppliedPredicate {
  std::string name;
  std::vector<std::string> types;  // "Int", "Double", or a type that is open unless declared.
  PredicateKind kind = PredicateKind::observed;  // Or `label`.
  std::string description;
  std::string example;
};

struct CompileOptions {
  std::vector<SuppliedPredicate> supplied;
  std::vector<std::string> without;  // As `without NAME;` after the last file.
};

// Parses and checks a program. Throws one InputError that lists every mistake in source order.
[[nodiscard]] Program compile(Sources sources, const CompileOptions& options = {});

}  // namespace kumiko
