#include "corpus_io/atoms/syntax.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <utility>

#include "base/input_file.h"
#include "base/text.h"

namespace kumiko::atoms {
namespace {

constexpr std::size_t kNotFound = std::string_view::npos;
constexpr std::size_t kMostConstantsShown = 8;
constexpr std::size_t kLongestExcerpt = 60;

constexpr bool is_blank(char byte) { return byte == ' ' || byte == '\t' || byte == '\r'; }
constexpr bool is_space(char byte) {
  return static_cast<unsigned char>(byte) <= ' ' && (is_blank(byte) || byte == '\n');
}

std::string_view trimmed(std::string_view text) {
  while (!text.empty() && is_space(text.front())) text.remove_prefix(1);
  while (!text.empty() && is_space(text.back())) text.remove_suffix(1);
  return text;
}

std::string excerpt(std::string_view text) {
  if (text.size() <= kLongestExcerpt) return std::string(text);
  std::size_t size = kLongestExcerpt;
  while (size > 0 && continues_character(text[size])) --size;
  return std::string(text.substr(0, size)) + "...";
}

// Where the line starts, if only blanks precede `at` on it. Files joined by `cat` keep their
// byte-order marks, so one counts as a blank.
std::size_t start_of_blank_line(std::string_view lines, std::size_t at) {
  while (at > 0 && is_blank(lines[at - 1])) --at;
  if (lines.substr(0, at).ends_with(kByteOrderMark)) at -= kByteOrderMark.size();
  return at == 0 || lines[at - 1] == '\n' ? at : kNotFound;
}

const char* first_row(std::string_view lines) {
  while (!lines.empty()) {
    const std::string_view line = trimmed(take_line(lines));
    if (!line.empty() && !line.starts_with("//")) return line.data();
  }
  return nullptr;
}

template <class Number>
void append_number(Number number, std::string& out) {
  std::array<char, 32> digits;
  out.append(digits.data(), std::to_chars(digits.begin(), digits.end(), number).ptr);
}

bool can_be_bare(std::string_view text) {
  return !text.empty() && !text.starts_with('>') && !text.starts_with("//") &&
         !text.starts_with(kByteOrderMark) &&
         std::ranges::none_of(text, [](char byte) { return is_space(byte) || byte == '"'; });
}

bool needs_escapes(std::string_view text) {
  char before = 0;
  for (const char byte : text) {
    if (byte == '\n' || byte == '\r' || (before == '"' && is_blank(byte))) return true;
    before = byte;
  }
  return false;
}

}  // namespace

Position Text::position(const char* at) const {
  return {std::string(file), first_line + count_line_feeds(lines.substr(0, at - lines.data()))};
}

void Text::refuse(const char* at, std::string_view message) const {
  throw InputError(position(at), message);
}

Header find_header(std::string_view lines, std::size_t from) {
  for (std::size_t mark = lines.find('>', from); mark != kNotFound; mark = lines.find('>', from)) {
    from = std::min(lines.find('\n', mark), lines.size() - 1) + 1;
    const std::size_t begin = start_of_blank_line(lines, mark);
    if (begin == kNotFound) continue;
    const std::string_view line = lines.substr(mark, from - mark);
    const bool starts_world = line.starts_with(">>");
    return {begin, from, starts_world, trimmed(line.substr(starts_world ? 2 : 1))};
  }
  return {};
}

bool has_rows(std::string_view lines) { return first_row(lines) != nullptr; }

Tables::Tables(const Text& text) : text_(text), header_(find_header(text.lines, 0)) {
  const auto refuse_rows_from = [&](std::size_t begin) {
    if (const char* row = first_row(text.lines.substr(0, header_.begin).substr(begin))) {
      text.refuse(row, "this row is in no table; start one with a line such as '>word'");
    }
  };
  refuse_rows_from(0);
  if (header_.name.find('\r') != kNotFound) text.refuse(header_.name.data(), kLoneCarriageReturns);
  if (!header_.starts_world) return;
  const std::size_t after = header_.end;
  header_ = find_header(text.lines, after);
  refuse_rows_from(after);
}

std::optional<TableText> Tables::next() {
  if (!header_) return std::nullopt;
  const Header header = std::exchange(header_, find_header(text_.lines, header_.end));
  const char* line = text_.lines.data() + header.begin;
  if (header.starts_world) text_.refuse(line, "'>>' starts a world, and this file cannot hold one");
  if (header.name.empty() || std::ranges::any_of(header.name, is_space)) {
    text_.refuse(line, "'>' must be followed by one name, with the rows on the next lines");
  }
  return TableText{header.name, text_.lines.substr(0, header_.begin).substr(header.end)};
}

void Rows::skip_blanks() {
  while (at_ != end_ && is_blank(*at_)) ++at_;
}

bool Rows::next() {
  while (true) {
    while (at_ != end_ && is_space(*at_)) ++at_;
    if (at_ == end_) return false;
    row_ = at_;
    if (!std::string_view(at_, end_).starts_with("//")) return true;
    at_ = std::find(at_, end_, '\n');
  }
}

bool Rows::row_ends() {
  skip_blanks();
  return at_ == end_ || *at_ == '\n';
}

void Rows::end_row(std::size_t width) {
  if (!row_ends()) refuse_width(width, "more; put text that holds a space in double quotes");
}

std::string_view Rows::field(std::size_t width) {
  if (row_ends()) refuse_width(width, "fewer");
  if (*at_ == '"') return quoted();
  if (*at_ == 'e' && at_ + 1 != end_ && at_[1] == '"') return escaped();
  const char* begin = at_;
  while (at_ != end_ && !is_space(*at_)) ++at_;
  return {begin, at_};
}

// As in thebeast, only a quote before white space closes the text, and a backslash is a backslash.
std::string_view Rows::quoted() {
  const char* begin = at_ + 1;
  for (const char* at = begin; at != end_ && *at != '\n'; ++at) {
    if (*at == '"' && (at + 1 == end_ || is_space(at[1]))) {
      at_ = at + 1;
      return {begin, at};
    }
  }
  refuse("a quoted text is not closed; it ends at a '\"' before a space or the end of the line");
}

std::string_view Rows::escaped() {
  constexpr std::string_view kLetters = "nrt\"\\";
  constexpr std::string_view kMeanings = "\n\r\t\"\\";
  unescaped_.clear();
  for (at_ += 2; at_ != end_ && *at_ != '\n' && *at_ != '"'; ++at_) {
    if (*at_ != '\\') {
      unescaped_ += *at_;
      continue;
    }
    const std::size_t letter = ++at_ == end_ ? kNotFound : kLetters.find(*at_);
    if (letter == kNotFound) refuse(R"(the escapes of e"..." are \n, \r, \t, \" and \\)");
    unescaped_ += kMeanings[letter];
  }
  if (at_ == end_ || *at_ != '"' || (++at_ != end_ && !is_space(*at_))) {
    refuse(R"(e"..." must end at a '"' before a space or the end of the line)");
  }
  return unescaped_;
}

std::int32_t Rows::integer(std::size_t width) {
  // Nearly every Int is a few digits, which are read in one pass.
  constexpr std::ptrdiff_t kSafeDigits = 9;
  skip_blanks();
  const char* at = at_;
  std::int32_t plain = 0;
  for (; at != end_ && at - at_ < kSafeDigits && *at >= '0' && *at <= '9'; ++at) {
    plain = 10 * plain + (*at - '0');
  }
  if (at != at_ && at != end_ && is_space(*at)) {
    at_ = at;
    return plain;
  }
  const std::string_view text = field(width);
  const std::optional<std::int32_t> number = to_signed_number<std::int32_t>(text);
  if (!number) {
    refuse(fmt::format("'{}' needs an Int here, a whole number of at most 32 bits, but has '{}'",
                       name_, excerpt(text)));
  }
  return *number;
}

double Rows::real(std::size_t width) {
  const std::string_view text = field(width);
  const std::optional<double> number = to_signed_number<double>(text);
  if (!number || !std::isfinite(*number)) {
    refuse(fmt::format("'{}' needs a finite number here, such as -1.5 or 2e-3, but has '{}'", name_,
                       excerpt(text)));
  }
  return *number;
}

void Rows::append_untyped_field(std::string& out) {
  skip_blanks();
  const char* start = at_;
  const std::string_view text = field(0);
  const bool may_be_real = text.data() == start && text.find('.') != kNotFound;
  if (const auto real = may_be_real ? to_signed_number<double>(text) : std::nullopt) {
    append_real(*real, out);
  } else {
    append_constant(text, true, out);
  }
}

void Rows::refuse_width(std::size_t width, std::string_view found) const {
  refuse(fmt::format("a row of '{}' has {} field{}, but this one has {}", name_, width,
                     width == 1 ? "" : "s", found));
}

void Rows::refuse_constant(const Type& type, std::string_view text) const {
  std::string known;
  for (std::size_t i = 0; i < std::min(type.constants.size(), kMostConstantsShown); ++i) {
    known += (i == 0 ? "" : ", ") + type.constants[i];
  }
  if (type.constants.size() > kMostConstantsShown) known += ", ...";
  refuse(fmt::format("'{}' is not a constant of the closed type {} ({})", excerpt(text), type.name,
                     known));
}

void append_constant(std::string_view text, bool prefer_bare, std::string& out) {
  if (prefer_bare && can_be_bare(text)) {
    out += text;
    return;
  }
  if (!needs_escapes(text)) {
    out.append(1, '"').append(text).append(1, '"');
    return;
  }
  out += "e\"";
  for (const char byte : text) {
    if (byte == '\n' || byte == '\r' || byte == '"' || byte == '\\') out += '\\';
    out += byte == '\n' ? 'n' : byte == '\r' ? 'r' : byte;
  }
  out += '"';
}

void append_real(double real, std::string& out) { append_number(real, out); }
void append_integer(Value integer, std::string& out) { append_number(integer, out); }

}  // namespace kumiko::atoms
