#pragma once

// What .atoms files and text weights share: `>name` starts a table, and each line is a row of
// fields. Lines are counted only to report an error.

#include <optional>
#include <string>
#include <string_view>

#include "base/error.h"
#include "formulas/program.h"

namespace kumiko::atoms {

inline constexpr std::string_view kLoneCarriageReturns =
    "lines end in CR alone; save the file with LF or CRLF";

// Whole lines of a file.
struct Text {
  std::string_view lines;
  std::string_view file;
  std::size_t first_line = 1;

  // `at` points into `lines`.
  [[nodiscard]] Position position(const char* at) const;
  [[noreturn]] void refuse(const char* at, std::string_view message) const;
};

// A line that starts with '>', after any blanks.
struct Header {
  std::size_t begin = std::string_view::npos;  // Of the line; npos if there is no such line.
  std::size_t end = 0;                         // Past its line feed.
  bool starts_world = false;                   // It has ">>".
  std::string_view name;

  explicit operator bool() const { return begin != std::string_view::npos; }
};

// The first header at or after `from`, which is the start of a line.
[[nodiscard]] Header find_header(std::string_view lines, std::size_t from);

// Whether the lines hold more than blanks and comments.
[[nodiscard]] bool has_rows(std::string_view lines);

struct TableText {
  std::string_view name;
  std::string_view rows;
};

// Walks the tables of one world, or of a file of weights or global atoms.
class Tables {
 public:
  // The text may start with one ">>" line. Any row before the first table is refused.
  explicit Tables(const Text& text);

  [[nodiscard]] std::optional<TableText> next();

 private:
  const Text& text_;
  Header header_;
};

// Reads rows field by field. Throws InputError.
class Rows {
 public:
  Rows(const Text& text, const TableText& table)
      : text_(text), name_(table.name), at_(table.rows.data()), end_(at_ + table.rows.size()) {}

  // Moves to the next row, passing blank lines and comments. The last row must have been ended.
  bool next();
  // Whether the row has no more fields. If so, it is ended.
  bool row_ends();
  // Ends the row, which should have had `width` fields.
  void end_row(std::size_t width);

  // Without its quotes. Valid until the next call.
  std::string_view field(std::size_t width);
  std::int32_t integer(std::size_t width);
  double real(std::size_t width);
  // Spells the next field so that `Ga` and `"Ga"`, or `0.50` and `0.5`, come out the same.
  void append_untyped_field(std::string& out);

  // `constant(type, text)` gives nothing for a text outside a closed type.
  template <class Constant>
  Value value(const Program& program, TypeId type, std::size_t width, Constant&& constant) {
    if (type == kIntType) return integer(width);
    if (type == kDoubleType) return from_real(real(width));
    const std::string_view text = field(width);
    const std::optional<Value> known = constant(type, text);
    if (!known) refuse_constant(program.types[type], text);
    return *known;
  }

  [[noreturn]] void refuse(std::string_view message) const { text_.refuse(row_, message); }

 private:
  void skip_blanks();
  std::string_view quoted();
  std::string_view escaped();
  [[noreturn]] void refuse_width(std::size_t width, std::string_view found) const;
  [[noreturn]] void refuse_constant(const Type& type, std::string_view text) const;

  const Text& text_;
  std::string_view name_;
  const char* at_;
  const char* end_;
  const char* row_ = at_;
  std::string unescaped_;
};

// The row of a true atom without arguments.
inline constexpr std::string_view kEmptyRow = "()";

// Writes a field that Rows reads back as `text`, whatever that holds.
void append_constant(std::string_view text, bool prefer_bare, std::string& out);
void append_real(double real, std::string& out);
void append_integer(Value integer, std::string& out);

// `text_of(type, value)` names a constant.
template <class TextOf>
void append_value(const Program& program, TypeId type, Value value, TextOf&& text_of,
                  std::string& out) {
  if (type == kIntType) return append_integer(value, out);
  if (type == kDoubleType) return append_real(to_real(value), out);
  const std::string_view text = text_of(type, value);
  append_constant(text, program.types[type].closed || program.types[type].is_numeral(text), out);
}

}  // namespace kumiko::atoms
