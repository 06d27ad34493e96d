#pragma once

#include <span>
#include <string>
#include <vector>

#include "formulas/parsing/parse.h"

namespace kumiko::pml {

// A program's statements in reading order, with `include` and `without` carried out.
struct Reading {
  std::vector<Node> statements;
  NameSet unsure;              // Names that a statement with a syntax error may have introduced.
  NameSet removed;             // The names in statements that `without` removed.
  bool is_incomplete = false;  // Some statement could not be parsed.
};

// `without` holds names to remove after the last file.
[[nodiscard]] Reading read_statements(const Sources& sources, std::span<const std::string> without,
                                      Diagnostics& errors);

}  // namespace kumiko::pml
