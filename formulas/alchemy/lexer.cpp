#include "formulas/alchemy/lexer.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "base/text.h"

namespace kumiko::mln {
namespace {

constexpr auto kLongSymbols = std::to_array<std::string_view>(
    {"<=>", "...", "=/=", "=>", "=<", "<=", ">=", "!=", "==", "<>", ":-", ":=", "&&", "||"});
constexpr std::string_view kSymbols = "()[]{},.!?^*+-/%=<>:|@#&'";
constexpr std::size_t kMaxQuotedBytes = 40;

bool is_small(char byte) { return (byte >= 'a' && byte <= 'z') || byte == '_'; }
bool is_letter(char byte) { return is_small(byte) || (byte >= 'A' && byte <= 'Z'); }

}  // namespace

Lexeme Lexer::next() {
  skip_blanks();
  const std::size_t begin = next_;
  if (starts_line_) after_value_ = in_definition_ = false;
  const Lexeme::Kind kind = scan();
  const std::string_view text = text_.substr(begin, next_ - begin);
  in_definition_ = in_definition_ || text == ":=";
  after_value_ = kind != Lexeme::Kind::symbol || text[0] == ')' || text[0] == ']';
  return {kind,
          std::exchange(starts_line_, false) || kind == Lexeme::Kind::end,
          text,
          {file_, static_cast<std::uint32_t>(begin), static_cast<std::uint32_t>(next_)}};
}

void Lexer::skip_blanks() {
  while (true) {
    const char byte = at(next_);
    if (byte == ' ' || byte == '\t' || byte == '\f') {
      ++next_;
    } else if (byte == '\n' || byte == '\r') {
      starts_line_ = true;
      depth_ = 0;
      ++next_;
    } else if (in_definition_ && text_.substr(next_).starts_with("fn:")) {
      next_ += 3;
    } else if (byte == '/' && at(next_ + 1) == '/') {
      next_ = std::min(text_.find_first_of("\r\n", next_), text_.size());
    } else if (byte == '/' && at(next_ + 1) == '*') {
      const std::size_t close = text_.find("*/", next_ + 2);
      if (close == std::string_view::npos) return;
      starts_line_ |= text_.substr(next_, close - next_).find('\n') != std::string_view::npos;
      next_ = close + 2;
    } else {
      return;
    }
  }
}

bool Lexer::starts_number() const {
  std::size_t offset = next_;
  if (!after_value_ && (at(offset) == '-' || at(offset) == '+')) ++offset;
  if (!after_value_ && at(offset) == '.') ++offset;
  return is_digit(at(offset));
}

// Letters beyond ASCII count, but not the blocks that hold no-break spaces and curly quotes.
bool Lexer::is_name_byte(std::size_t offset) const {
  const auto byte = static_cast<unsigned char>(at(offset));
  if (byte < 0x80) return is_letter(at(offset)) || is_digit(at(offset));
  return byte != 0xC2 && byte != 0xE2 && byte != 0xEF && (byte != 0xE3 || at(offset + 1) != '\x80');
}

// LoMRF's `++` or `--`, which ends an argument.
bool Lexer::starts_step() const {
  const char sign = at(next_);
  if ((sign != '+' && sign != '-') || at(next_ + 1) != sign || !has_formulas_) return false;
  const char after = at(text_.find_first_not_of(" \t", next_ + 2));
  return after == ',' || after == ')';
}

Lexeme::Kind Lexer::scan() {
  if (next_ == text_.size()) return Lexeme::Kind::end;
  if (at(next_) == '?' && (has_formulas_ || depth_ > 0) && is_name_byte(next_ + 1)) {
    ++next_;
    scan_name();
    return Lexeme::Kind::name;
  }
  if (at(next_) == '$' && has_formulas_ && is_name_byte(next_ + 1)) {
    for (++next_; is_name_byte(next_);) ++next_;
    return Lexeme::Kind::capitalised;
  }
  if (starts_number()) return scan_number();
  if (is_name_byte(next_)) return scan_name();
  if (at(next_) == '"') return scan_string();
  return scan_symbol();
}

Lexeme::Kind Lexer::scan_number() {
  const auto skip_digits = [&] {
    while (is_digit(at(next_))) ++next_;
  };
  Lexeme::Kind kind = at(next_) == '.' ? Lexeme::Kind::real : Lexeme::Kind::integer;
  ++next_;
  skip_digits();
  // The dot of "2." is part of a weight, but ends a hard formula.
  if (at(next_) == '.' && (is_digit(at(next_ + 1)) || starts_line_)) {
    kind = Lexeme::Kind::real;
    ++next_;
    skip_digits();
  }
  const std::size_t exponent = next_ + (at(next_ + 1) == '-' || at(next_ + 1) == '+' ? 2 : 1);
  if ((at(next_) == 'e' || at(next_) == 'E') && is_digit(at(exponent))) {
    kind = Lexeme::Kind::real;
    next_ = exponent;
    skip_digits();
  }
  const bool is_punctuated = syntax_.dialect == Dialect::pracmln && is_name_byte(next_ + 1) &&
                             (at(next_) == '.' || at(next_) == ':');
  const bool goes_on = is_name_byte(next_) || is_punctuated || (at(next_) == '-' && !has_formulas_);
  if (!goes_on || (starts_line_ && has_formulas_)) return kind;
  scan_name();
  return Lexeme::Kind::capitalised;
}

Lexeme::Kind Lexer::scan_name() {
  const bool small = is_small(at(next_));
  const std::size_t begin = next_;
  const auto subtracts = [&] {
    if (starts_step()) return true;
    if (!small || !has_formulas_ || syntax_.dialect == Dialect::pracmln) return false;
    const bool has_no_dashes = syntax_.dialect == Dialect::lomrf ||
                               (syntax_.dialect == Dialect::rockit && in_square_brackets_);
    return (depth_ > 0 && (has_no_dashes || is_digit(at(next_ + 1)))) ||
           (in_definition_ && next_ - begin <= 2);
  };
  while (is_letter(at(next_)) || is_digit(at(next_))) ++next_;  // The usual case, kept quick.
  while (is_name_byte(next_) || at(next_) == '\'' || (at(next_) == '-' && !subtracts())) {
    ++next_;
  }
  if (syntax_.dialect == Dialect::pracmln) scan_punctuated_name();
  return small && !syntax_.marks_variables ? Lexeme::Kind::name : Lexeme::Kind::capitalised;
}

// pracmln has constants such as `cup.n.01`. A last `.` may end a formula, and a last `!` marks a
// key.
void Lexer::scan_punctuated_name() {
  constexpr std::string_view kMarks = "-'.:;$~\\!/";
  const std::size_t begin = next_;
  while ((is_name_byte(next_) || kMarks.find(at(next_)) != std::string_view::npos) &&
         !text_.substr(next_).starts_with("//")) {
    ++next_;
  }
  if (!has_formulas_ && depth_ > 0) return;
  const bool ends_argument = at(next_) == ',' || at(next_) == ')';
  while (next_ > begin && (at(next_ - 1) == '!' || (!ends_argument && !is_name_byte(next_ - 1)))) {
    --next_;
  }
}

Lexeme::Kind Lexer::scan_string() {
  for (++next_; next_ < text_.size() && at(next_) != '\n' && at(next_) != '\r'; ++next_) {
    if (at(next_) == '\\' && (at(next_ + 1) == '"' || at(next_ + 1) == '\\')) {
      ++next_;
    } else if (at(next_) == '"') {
      ++next_;
      return Lexeme::Kind::string;
    }
  }
  return Lexeme::Kind::invalid;
}

Lexeme::Kind Lexer::scan_symbol() {
  if (after_value_ && starts_step()) {
    next_ += 2;
    return Lexeme::Kind::symbol;
  }
  if (starts_line_ && text_.substr(next_).starts_with("---")) {
    next_ += 3;
    return Lexeme::Kind::symbol;
  }
  const std::string_view rest = text_.substr(next_++);
  const char byte = rest[0];
  if (byte == '[' || byte == ']') in_square_brackets_ = byte == '[';
  if (byte == '(' || byte == '[') ++depth_;
  if (byte == ')' || byte == ']') --depth_;
  if (byte == '(' || byte == ')' || byte == ',') return Lexeme::Kind::symbol;
  if (rest.starts_with("/*")) {
    next_ = text_.size();
    return Lexeme::Kind::invalid;
  }
  for (const std::string_view symbol : kLongSymbols) {
    if (symbol[0] != byte || !rest.starts_with(symbol)) continue;
    next_ += symbol.size() - 1;
    return Lexeme::Kind::symbol;
  }
  if (kSymbols.find(byte) != std::string_view::npos) return Lexeme::Kind::symbol;
  while (continues_character(at(next_))) ++next_;
  return Lexeme::Kind::invalid;
}

const Lexeme* declared_name(std::span<const Lexeme> statement) {
  const Lexeme* name = &statement[statement[0].text == "*" ? 1 : 0];
  if (!is_word(*name)) return nullptr;
  if (is_word(name[1])) ++name;
  if (name[1].text != "(") return name[1].kind == Lexeme::Kind::end ? name : nullptr;
  const auto close = std::ranges::find(statement, ")", &Lexeme::text);
  return statement.end() - close <= 2 ? name : nullptr;
}

std::optional<double> to_finite_number(std::string_view text) {
  const std::optional<double> number = to_signed_number<double>(text);
  return number && std::isfinite(*number) ? number : std::nullopt;
}

std::string complaint(std::string_view expected, const Lexeme& found) {
  if (found.kind == Lexeme::Kind::end)
    return fmt::format("expected {} before the line ends", expected);
  if (found.kind == Lexeme::Kind::invalid) {
    if (found.text.starts_with("/*")) return "this comment never ends; close it with '*/'";
    if (found.text.starts_with('"')) return "this quote is not closed on its line";
    if (found.text[0] <= ' ' || found.text[0] > '~') {
      return fmt::format("expected {}, found a character that may only stand in quotes", expected);
    }
  }
  if (found.kind == Lexeme::Kind::string || found.text.size() > kMaxQuotedBytes) {
    return fmt::format("expected {} here", expected);
  }
  return fmt::format("expected {}, found '{}'", expected, found.text);
}

}  // namespace kumiko::mln
