#include "workbench/editor/addresses.h"

#include <fmt/core.h>

#include <cctype>
#include <charconv>
#include <filesystem>

#include "base/input_file.h"
#include "base/text.h"

namespace kumiko::editor {
namespace {

// Of the character that starts with this byte.
std::size_t utf16_units(char byte) {
  constexpr unsigned char kFirstOfFourBytes = 0xF0;
  if (continues_character(byte)) return 0;
  return static_cast<unsigned char>(byte) >= kFirstOfFourBytes ? 2 : 1;
}

bool ends_line(std::string_view text, std::size_t at) {
  return text[at] == '\n' || (text[at] == '\r' && text.substr(at + 1, 1) != "\n");
}

}  // namespace

Cursor cursor_at(std::string_view text, std::size_t offset) {
  Cursor cursor;
  for (std::size_t at = 0; at < std::min(offset, text.size()); ++at) {
    cursor.column += utf16_units(text[at]);
    if (ends_line(text, at)) cursor = {cursor.line + 1, 0};
  }
  return cursor;
}

std::size_t offset_of(std::string_view text, Cursor cursor) {
  std::size_t at = 0;
  for (std::size_t line = 0; at < text.size() && line < cursor.line; ++at) {
    if (ends_line(text, at)) ++line;
  }
  for (std::size_t column = 0; at < text.size() && text[at] != '\r' && text[at] != '\n'; ++at) {
    column += utf16_units(text[at]);
    if (column > cursor.column) break;
  }
  return at;
}

std::size_t offset_of(std::string_view text, const Position& position) {
  std::string_view rest = text;
  for (std::size_t line = 1; line < position.line && !rest.empty(); ++line) take_line(rest);
  for (std::size_t column = 1; column < position.column && !rest.empty(); ++column) {
    do {
      rest.remove_prefix(1);
    } while (!rest.empty() && continues_character(rest[0]));
  }
  return text.size() - rest.size();
}

std::optional<std::string> path_of_uri(std::string_view uri) {
  for (const std::string_view start : {"file://localhost/", "file:///", "file:/"}) {
    if (!uri.starts_with(start) || uri.substr(start.size()).starts_with('/')) continue;
    std::string path = "/";
    for (std::size_t at = start.size(); at < uri.size(); ++at) {
      const std::string_view digits = uri.substr(at + 1, 2);
      auto byte = static_cast<unsigned char>(uri[at]);
      if (byte == '%' && digits.size() == 2 &&
          std::from_chars(digits.begin(), digits.end(), byte, 16).ptr == digits.end()) {
        at += 2;
      }
      path += static_cast<char>(byte);
    }
    return std::filesystem::path(path).lexically_normal();
  }
  return std::nullopt;
}

std::string uri_of_path(std::string_view path) {
  std::string uri = "file://";
  for (const char byte : path) {
    const auto code = static_cast<unsigned char>(byte);
    const bool is_plain =
        std::isalnum(code) != 0 || std::string_view("/-._~").find(byte) != std::string_view::npos;
    uri += is_plain ? std::string(1, byte) : fmt::format("%{:02X}", code);
  }
  return uri;
}

}  // namespace kumiko::editor
