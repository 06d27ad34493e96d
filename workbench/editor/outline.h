#pragma once

// What a file declares, told from its tokens alone. Text that is being typed seldom parses, and the
// compiler leaves out a statement with a mistake.

#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "formulas/parsing/tokens.h"

namespace kumiko::editor {

using Tokens = std::span<const pml::Token>;

// Each starts with its keyword, and runs to its `;` or `}`, or else up to the next statement.
[[nodiscard]] std::vector<Tokens> statements_of(Tokens tokens);

struct Declaration {
  enum class Kind : std::uint8_t {
    predicate,  // By `predicate`, `define` or `columns`.
    listing,    // Of a predicate, as after `hidden:`.
    weight,
    type,
    constant,    // Of a type.
    named_term,  // By `const`.
    label,       // The name of a formula.
  };

  Kind kind;
  std::string_view name;  // Without quotes.
  Location location;
  std::string_view keyword;
  Location statement;
};

// In the order of the files. They point into `sources`.
[[nodiscard]] std::vector<Declaration> declarations_in(const Sources& sources);

// A constant's text is the same with quotes and without.
[[nodiscard]] inline std::string_view bare_text(const pml::Token& token) {
  return token.kind == pml::Token::Kind::string ? pml::unquoted(token.text) : token.text;
}

[[nodiscard]] inline bool is_word(const pml::Token& token) {
  return token.kind == pml::Token::Kind::name || token.kind == pml::Token::Kind::capitalised;
}

// Whether a `(` follows. The token must be one of a file's, which end in a token of their own.
[[nodiscard]] inline bool is_call(const pml::Token& token) {
  return token.kind == pml::Token::Kind::name && (&token + 1)->text == "(";
}

}  // namespace kumiko::editor
