#include "formulas/sources.h"

#include <fmt/core.h>

#include <algorithm>
#include <clocale>
#include <cwchar>

#include "base/input_file.h"
#include "base/text.h"

namespace kumiko {
namespace {

// A longer line is shown only this far to each side of the place.
constexpr std::size_t kContextBytes = 160;

std::size_t line_start(std::string_view text, std::size_t offset) {
  return text.substr(0, offset).rfind('\n') + 1;
}

std::size_t character_start(std::string_view text, std::size_t offset) {
  while (offset > 0 && offset < text.size() && continues_character(text[offset])) --offset;
  return offset;
}

// A piece of a source line and, as wide on a terminal, the line that goes under it.
struct Excerpt {
  std::string text;
  std::string underline;

  void append(std::string_view piece, char mark) {
    static const locale_t utf8 = newlocale(LC_CTYPE_MASK, "C.UTF-8", nullptr);
    const locale_t previous = uselocale(utf8);
    while (!piece.empty()) {
      wchar_t character = 0;
      std::mbstate_t state{};
      const std::size_t size = std::mbrtowc(&character, piece.data(), piece.size(), &state);
      const bool valid = size > 0 && size <= piece.size();
      const int width = valid ? wcwidth(character) : -1;
      if (width >= 0) {
        text += piece.substr(0, size);
        underline.append(width, mark);
      } else {  // Control characters must not reach the terminal.
        text += character == '\t' ? ' ' : '?';
        underline += mark;
      }
      piece.remove_prefix(valid ? size : 1);
    }
    uselocale(previous);
  }
};

}  // namespace

Position Sources::position(Location location) const {
  if (location.file >= files.size()) return {};
  const SourceFile& file = files[location.file];
  const std::string_view before = std::string_view(file.text).substr(0, location.begin);
  const std::string_view line = before.substr(line_start(before, before.size()));
  return {file.name, count_line_feeds(before) + 1,
          line.size() - std::ranges::count_if(line, continues_character) + 1};
}

std::string_view Sources::text(Location location) const {
  if (location.file >= files.size()) return {};
  return std::string_view(files[location.file].text)
      .substr(location.begin, location.end - location.begin);
}

std::string Sources::report(Location location, std::string_view severity,
                            std::string_view message) const {
  if (location.file >= files.size()) return fmt::format("{}: {}", severity, message);
  const std::string_view all = files[location.file].text;
  const std::size_t begin = location.begin;
  const std::size_t start = line_start(all, begin);
  const std::size_t stop = std::min(all.find_first_of("\r\n", begin), all.size());
  const std::size_t from = character_start(all, begin - std::min(begin - start, kContextBytes));
  const std::size_t to = character_start(all, std::min(stop, begin + kContextBytes));
  const std::size_t end = std::clamp<std::size_t>(location.end, begin, std::max(begin, to));

  Excerpt excerpt;
  if (from > start) excerpt.append("...", ' ');
  excerpt.append(all.substr(from, begin - from), ' ');
  const std::size_t caret = excerpt.underline.size();
  excerpt.append(all.substr(begin, end - begin), '~');
  excerpt.underline.resize(std::max(excerpt.underline.size(), caret + 1));
  excerpt.underline[caret] = '^';
  const std::string underline = excerpt.underline;
  excerpt.append(all.substr(end, std::max(end, to) - end), ' ');
  if (to < stop) excerpt.append("...", ' ');
  return fmt::format("{}: {}: {}\n  {}\n  {}", to_string(position(location)), severity, message,
                     excerpt.text, underline);
}

}  // namespace kumiko
