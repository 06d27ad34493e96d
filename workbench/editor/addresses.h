#pragma once

// How an editor names files and places in them.

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

#include "base/diagnostic.h"

namespace kumiko::editor {

// Both count from 0. A line ends in LF, CRLF or CR, and a column counts units of UTF-16: so 犬 is
// one, though three bytes, and 𠮷 is two.
struct Cursor {
  std::size_t line = 0;
  std::size_t column = 0;
};

[[nodiscard]] Cursor cursor_at(std::string_view text, std::size_t offset);
// A place past the end of its line, or of the text, means that end.
[[nodiscard]] std::size_t offset_of(std::string_view text, Cursor cursor);
// The same for a place as diagnostics give it.
[[nodiscard]] std::size_t offset_of(std::string_view text, const Position& position);

// Nothing unless it names a file of this machine, as a buffer that was never saved does not.
[[nodiscard]] std::optional<std::string> path_of_uri(std::string_view uri);
[[nodiscard]] std::string uri_of_path(std::string_view path);

}  // namespace kumiko::editor
