#include "base/diagnostic.h"

#include <algorithm>
#include <array>
#include <clocale>
#include <cwchar>

namespace kumiko {
namespace {

// An option in a message is its name and its value between these. UTF-8 has no such bytes.
constexpr char kOptionStart = '\xFD';
constexpr char kOptionValue = '\xFE';
constexpr char kOptionEnd = '\xFF';

std::string spell_plainly(std::string_view name, std::string_view value) {
  return "'" + std::string(name) + (value.empty() ? "" : ": ") + std::string(value) + "'";
}

std::string with_options_spelt(std::string_view text, OptionSpelling spelling) {
  std::string spelt;
  while (true) {
    const std::size_t start = text.find(kOptionStart);
    const std::size_t value = text.find(kOptionValue, start);
    const std::size_t end = text.find(kOptionEnd, value);
    if (end == std::string_view::npos) return spelt.append(text);
    spelt.append(text.substr(0, start));
    spelt += spelling(text.substr(start + 1, value - start - 1),
                      text.substr(value + 1, end - value - 1));
    text.remove_prefix(end + 1);
  }
}

// A piece of a source line and, as wide on a terminal, the line that goes under it.
struct Underlined {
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

std::string lines_of(const Diagnostic::Excerpt& excerpt) {
  Underlined lines;
  lines.append(excerpt.before, ' ');
  const std::size_t caret = lines.underline.size();
  lines.append(excerpt.marked, '~');
  std::string underline = lines.underline;
  underline.resize(std::max(underline.size(), caret + 1));
  underline[caret] = '^';
  lines.append(excerpt.after, ' ');
  return "\n  " + lines.text + "\n  " + underline;
}

}  // namespace

std::string to_string(const Position& position) {
  std::string text = position.file;
  if (position.line > 0) text += ':' + std::to_string(position.line);
  if (position.column > 0) text += ':' + std::to_string(position.column);
  return text;
}

std::string_view name_of(Code code) {
  constexpr auto kNames =
      std::to_array<std::string_view>({"syntax",          "unknown_name", "conflicting_declaration",
                                       "wrong_arguments", "wrong_type",   "unbound_variable",
                                       "misplaced",       "bad_formula",  "suspicious_formula",
                                       "cannot_read",     "cannot_write", "not_text",
                                       "bad_data",        "no_data",      "missing_table",
                                       "damaged_file",    "newer_format", "gold_out_of_reach",
                                       "seen_data",       "past_limit",   "out_of_time",
                                       "overflow",        "not_proven",   "unsolved",
                                       "infeasible",      "bad_request",  "not_used",
                                       "remark"});
  static_assert(kNames.size() == static_cast<std::size_t>(Code::remark) + 1);
  return kNames[static_cast<std::size_t>(code)];
}

Diagnostic Diagnostic::info(std::string message) {
  return {Severity::info, Code::remark, std::move(message)};
}

Diagnostic Diagnostic::note(Code code, std::string message, Position place) {
  return {Severity::note, code, std::move(message), std::move(place)};
}

Diagnostic Diagnostic::warning(Code code, std::string message, Position place) {
  return {Severity::warning, code, std::move(message), std::move(place)};
}

Diagnostic Diagnostic::error(Code code, std::string message, Position place) {
  return {Severity::error, code, std::move(message), std::move(place)};
}

std::string option(std::string_view name, std::string_view value) {
  return kOptionStart + std::string(name) + kOptionValue + std::string(value) + kOptionEnd;
}

std::string to_text(const Diagnostic& diagnostic, OptionSpelling spelling) {
  constexpr std::array kSeverities{"", "note: ", "warning: ", "error: "};
  std::string text = diagnostic.place.file.empty() ? "" : to_string(diagnostic.place) + ": ";
  text.append(kSeverities.at(static_cast<std::size_t>(diagnostic.severity)));
  text =
      with_options_spelt(text + diagnostic.message, spelling != nullptr ? spelling : spell_plainly);
  if (diagnostic.end.line > 0) text += lines_of(diagnostic.excerpt);
  return diagnostic.notes.empty() ? text : text + '\n' + to_text(diagnostic.notes, spelling);
}

std::string to_text(const std::vector<Diagnostic>& diagnostics, OptionSpelling spelling) {
  std::string text;
  for (const Diagnostic& diagnostic : diagnostics) {
    text.append(text.empty() ? "" : "\n").append(to_text(diagnostic, spelling));
  }
  return text;
}

}  // namespace kumiko
