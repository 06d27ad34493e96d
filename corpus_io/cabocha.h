#pragma once

#include <optional>
#include <string_view>

#include "corpus_io/document.h"

namespace kumiko {

// A morpheme line of cabocha -f1, in the layout of 0.6 and later or in that of 0.53.
struct CabochaLine {
  Token token;                // With the dictionary's own conjugation; `tags` is the attributes.
  std::string_view pos;       // All levels.
  std::string_view name_tag;  // "O", "B-PERSON", "I-PERSON", or empty.
};

// Token::tags is a view into the line even when empty.
[[nodiscard]] std::optional<CabochaLine> parse_cabocha_line(std::string_view line);

}  // namespace kumiko
