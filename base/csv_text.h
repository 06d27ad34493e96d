#pragma once

// Text in a CSV file that a spreadsheet must not take for a formula.

#include <algorithm>
#include <array>
#include <string>
#include <string_view>

namespace kumiko {

// Apostrophes are passed over, so that text which starts with one comes back as it was.
inline bool looks_like_formula(std::string_view text) {
  constexpr auto kStarts = std::to_array<std::string_view>(
      {"=", "+", "-", "@", "\t", "\r", "\n", "＝", "＋", "－", "＠"});
  text.remove_prefix(std::min(text.find_first_not_of(" '"), text.size()));
  return std::ranges::any_of(kStarts, [&](auto sign) { return text.starts_with(sign); });
}

// The cell, with an apostrophe in front and in quotes where it needs them.
inline std::string csv_text(std::string text) {
  if (looks_like_formula(text)) text.insert(0, "'");
  // Some spreadsheets split at other separators too, and readers drop the spaces around a cell.
  if (text.find_first_of(",;|\t\"\r\n") == std::string::npos && !text.starts_with(' ') &&
      !text.ends_with(' ')) {
    return text;
  }
  std::string quoted = "\"";
  for (const char byte : text) quoted.append(byte == '"' ? 2 : 1, byte);
  return quoted + '"';
}

// Takes off the apostrophe that csv_text() puts on.
inline std::string_view without_formula_guard(std::string_view cell) {
  return cell.starts_with('\'') && looks_like_formula(cell) ? cell.substr(1) : cell;
}

}  // namespace kumiko
