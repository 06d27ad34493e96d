#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "formulas/sources.h"

namespace kumiko::pml {

struct Token {
  enum class Kind : std::uint8_t {
    name,  // Starts with a small letter or `_`. Keywords are names too.
    capitalised,
    integer,
    real,
    string,
    parameter,  // `$1`, in scripts.
    symbol,     // `||` is two of these, since it may also close two counts.
    invalid,    // A stray character, or a string or comment that is never closed.
    end,
  };

  Kind kind = Kind::end;
  bool starts_line = false;
  std::string_view text;
  Location location;
};

// The tokens of one file, without blanks and comments. The last one is `end`.
[[nodiscard]] std::vector<Token> tokenize(std::string_view text, std::uint32_t file);

// Where the quoted name of each `include` stands.
[[nodiscard]] std::vector<Location> find_includes(std::string_view text, std::uint32_t file);

inline std::string_view unquoted(std::string_view text) { return text.substr(1, text.size() - 2); }

}  // namespace kumiko::pml
