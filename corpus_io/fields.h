#pragma once

#include <algorithm>
#include <string_view>

#include "base/text.h"

// Small steps over a line of a corpus file. Only ASCII counts as blank: U+3000 is a word.

namespace kumiko {

constexpr bool is_blank(char byte) { return byte == ' ' || byte == '\t'; }
constexpr bool is_line_mark(char byte) { return byte == '\t' || byte == '\n' || byte == '\r'; }

constexpr std::string_view trim_start(std::string_view text) {
  while (!text.empty() && is_blank(text.front())) text.remove_prefix(1);
  return text;
}

constexpr std::string_view trim_end(std::string_view text) {
  while (!text.empty() && is_blank(text.back())) text.remove_suffix(1);
  return text;
}

constexpr bool is_number(std::string_view text) {
  return !text.empty() && std::all_of(text.begin(), text.end(), is_digit);
}

constexpr bool contains(std::string_view text, std::string_view part) {
  return text.find(part) != std::string_view::npos;
}

// Removes `prefix` if `text` starts with it.
constexpr bool skip(std::string_view& text, std::string_view prefix) {
  if (!text.starts_with(prefix)) return false;
  text.remove_prefix(prefix.size());
  return true;
}

// Removes and returns what comes before the first `separator`, or all. The separator goes too.
template <class Separator>
constexpr std::string_view take_until(std::string_view& text, Separator separator) {
  const std::size_t end = std::min(text.find(separator), text.size());
  const std::string_view field = text.substr(0, end);
  std::size_t width = 1;
  if constexpr (!std::is_same_v<Separator, char>) width = std::string_view(separator).size();
  text.remove_prefix(std::min(end + width, text.size()));
  return field;
}

// The same, up to a space or a tab.
constexpr std::string_view take_word(std::string_view& text) {
  std::size_t end = 0;
  while (end < text.size() && !is_blank(text[end])) ++end;
  const std::string_view word(text.data(), end);
  text.remove_prefix(std::min(end + 1, text.size()));
  return word;
}

// Removes and returns what comes after the last `separator`, or all. The separator goes too.
constexpr std::string_view take_last(std::string_view& text, char separator) {
  const std::size_t at = text.rfind(separator);
  const std::string_view field = text.substr(at + 1);
  text = text.substr(0, at == std::string_view::npos ? 0 : at);
  return field;
}

// What comes before `part`, a view into `text`, on its line.
constexpr std::string_view line_before(std::string_view part, std::string_view text) {
  std::string_view before(text.begin(), part.begin());
  return take_last(before, '\n');
}

}  // namespace kumiko
