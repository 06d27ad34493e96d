#include "corpus_io/text/sentences.h"

#include <unictype.h>

#include "corpus_io/text/characters.h"

namespace kumiko::text {
namespace {

constexpr std::u32string_view kOpeningBrackets = U"「『（(｢【［〈《“";
constexpr std::u32string_view kClosingBrackets = U"」』）)｣】］〉》”";
constexpr std::u32string_view kStops = U"。｡！？!?．.";

bool is_among(char32_t code, std::u32string_view codes) {
  return codes.find(code) != std::u32string_view::npos;
}

bool is_latin_or_digit(char32_t code) {
  return (code < U'ɐ' || (code >= U'０' && code <= U'ｚ')) && uc_is_alnum(code);
}

// The dots of 3.5, No.1 and "1. はじめに" end nothing, nor does the mark in Yahoo!ニュース or in
// 行こう！と言った.
bool ends_sentence(char32_t before, char32_t mark, std::string_view after) {
  if (mark == U'。' || mark == U'｡') return true;
  if (is_latin_or_digit(before)) return false;
  if (mark == U'．' || mark == U'.') {
    return before != mark && (after.empty() || take_code_point(after) != mark);
  }
  const bool is_quoted = after.starts_with("と") && !after.starts_with("とても") &&
                         !after.starts_with("ところで") && !after.starts_with("とにかく");
  return !is_quoted && !after.starts_with("って") && !after.starts_with("、");
}

// Further marks, spaces and emoji belong to the sentence before.
void skip_trailers(std::string_view& rest, std::size_t most) {
  for (std::string_view after = rest; !after.empty() && most-- > 0; rest = after) {
    const char32_t code = take_code_point(after);
    const bool is_emoji = code >= U'\U0001F000' && code < U'\U00020000';
    if (!is_among(code, kStops) && !is_among(code, kClosingBrackets) && !is_emoji &&
        !uc_is_property_white_space(code) && !uc_is_property_grapheme_extend(code) &&
        code != U'\u200D') {
      return;
    }
  }
}

}  // namespace

std::size_t length_of_sentence(std::string_view line) {
  std::string_view rest = line;
  const auto taken = [&] { return line.size() - rest.size(); };
  std::size_t stop_in_brackets = 0;  // The first one since the outermost bracket opened.
  std::size_t last_pause = 0;
  int depth = 0;
  char32_t before = 0;
  for (std::size_t length = 0; !rest.empty() && length < kLongestSentence; ++length) {
    if (const std::size_t address = length_of_address(rest); address > 0) {
      rest.remove_prefix(address);
      before = 0;
      continue;
    }
    const char32_t code = take_code_point(rest);
    if (is_among(code, kOpeningBrackets)) ++depth;
    if (depth > 0 && is_among(code, kClosingBrackets) && --depth == 0) stop_in_brackets = 0;
    if (is_among(code, U"、，,､ 　")) last_pause = taken();
    if (is_among(code, kStops) && ends_sentence(before, code, rest)) {
      if (depth == 0) {
        skip_trailers(rest, kLongestSentence - length);
        return taken();
      }
      if (stop_in_brackets == 0) stop_in_brackets = taken();
    }
    before = code;
  }
  // A bracket that does not close in time holds nothing together.
  if (stop_in_brackets > 0) return stop_in_brackets;
  return rest.empty() || last_pause == 0 ? taken() : last_pause;
}

}  // namespace kumiko::text
