#pragma once

// What readers of every format ask of bytes and short texts.

#include <charconv>
#include <optional>
#include <string_view>

namespace kumiko {

inline constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";

constexpr bool is_digit(char byte) { return byte >= '0' && byte <= '9'; }
// Whether a byte of UTF-8 is not the first of its character.
constexpr bool continues_character(char byte) { return (byte & 0xC0) == 0x80; }

// Nothing unless the whole of `text` is a number that fits.
template <class Number = int>
std::optional<Number> to_number(std::string_view text) {
  Number value{};
  const auto [end, error] = std::from_chars(text.begin(), text.end(), value);
  if (error != std::errc() || end != text.end()) return std::nullopt;
  return value;
}

// The same, but it may start with a plus.
template <class Number>
std::optional<Number> to_signed_number(std::string_view text) {
  if (text.starts_with('+') && !text.starts_with("+-")) text.remove_prefix(1);
  return to_number<Number>(text);
}

template <class... Choices>
constexpr bool is_one_of(std::string_view text, const Choices&... choices) {
  return ((text == choices) || ...);
}

}  // namespace kumiko
