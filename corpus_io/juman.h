#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "corpus_io/document.h"

namespace kumiko {

// Reads a JUMAN morpheme line: eleven fields, or the Kyoto corpus's older seven. What follows them
// goes to Token::semantics and Token::tags. Unescaped words are kept in `document`.
[[nodiscard]] std::optional<Token> parse_juman_line(std::string_view line, Document& document);

// `text` with its katakana as hiragana, the script of JUMAN's readings.
[[nodiscard]] std::string to_hiragana(std::string_view text);

// Whether a word with JUMAN's part of speech `pos` can head a phrase.
[[nodiscard]] bool is_content_word(std::string_view pos);

// The morpheme that knp's or KWJA's tags mark as the head, or else the first content word.
[[nodiscard]] int choose_head_token(const Document& document, IndexRange tokens);

}  // namespace kumiko
