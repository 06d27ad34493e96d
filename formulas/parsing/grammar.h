#pragma once

#include <algorithm>
#include <array>
#include <optional>
#include <string>
#include <string_view>

#include "formulas/parsing/syntax.h"
#include "formulas/parsing/tokens.h"

namespace kumiko::pml {

inline constexpr auto kModelKeywords = std::to_array<std::string_view>(
    {"factor",    "weight",   "predicate", "type",   "hidden",   "observed", "global",  "latent",
     "auxiliary", "include",  "define",    "domain", "stage",    "gold",     "without", "world",
     "task",      "training", "index",     "layer",  "features", "const",    "columns"});

inline constexpr auto kScriptKeywords = std::to_array<std::string_view>(
    {"set", "load", "save", "collect", "learn", "test", "print", "solve", "next", "clear", "types",
     "inspect", "greedy", "atoms", "scores", "weights"});

inline bool is_keyword(std::string_view word) {
  return std::ranges::count(kModelKeywords, word) + std::ranges::count(kScriptKeywords, word) > 0;
}

// Thrown at the first token that a statement cannot go on with.
struct SyntaxError {
  const Token* token = nullptr;
  std::string_view expected;  // What could have come here, or
  std::string refusal;        // a whole message.
};

// Parses one statement up to its `;` and advances `next`. Gives nothing if no statement starts
// there. `end` is the file's `end` token. Throws SyntaxError.
[[nodiscard]] std::optional<Node> parse_statement(const Token*& next, const Token* end);

}  // namespace kumiko::pml
