#include "formulas/parsing/tokens.h"

#include <boost/spirit/home/x3/char.hpp>
#include <boost/spirit/home/x3/core.hpp>
#include <boost/spirit/home/x3/operator.hpp>
#include <boost/spirit/home/x3/string.hpp>

namespace kumiko::pml {
namespace {

namespace x3 = boost::spirit::x3;
using x3::char_;
using x3::lit;

// Character classes are spelt out, because X3's own assert on bytes above 127.
const auto in_line = ~char_("\r\n");
const auto blanks = *(char_(" \t\r\n\f") | ("//" >> *in_line) | ("/*" >> *(char_ - "*/") >> "*/"));
const auto word_tail = *char_("a-zA-Z0-9_");
const auto digits = +char_('0', '9');
const auto exponent = char_("eE") >> -(lit('+') | '-') >> digits;
const auto name_text = char_("a-z_") >> word_tail;
const auto capitalised_text = char_('A', 'Z') >> word_tail;
const auto real_text = (-digits >> '.' >> digits >> -exponent) | (digits >> exponent);
const auto string_text = ('"' >> *(in_line - '"') >> '"') | ('\'' >> *(in_line - '\'') >> '\'');
const auto parameter = '$' >> word_tail;
const auto unclosed = ("/*" >> *char_) | (char_("\"'") >> *in_line);
const auto symbol = lit("<=>") | "*>=" | "..." | ".." | "=>" | "->" | "&&" |
                    (char_("<>=!") >> '=') | char_("-;:,.+*/()[]{}|=!&<>");
const auto character = char_ >> *char_('\x80', '\xBF');

Token::Kind scan(const char*& next, const char* end) {
  const auto take = [&](const auto& parser) { return x3::parse(next, end, parser); };
  if (next == end) return Token::Kind::end;
  if (take(name_text)) return Token::Kind::name;
  if (take(capitalised_text)) return Token::Kind::capitalised;
  if (take(real_text)) return Token::Kind::real;
  if (take(digits)) return Token::Kind::integer;
  if (take(string_text)) return Token::Kind::string;
  if (take(parameter)) return Token::Kind::parameter;
  if (take(unclosed)) return Token::Kind::invalid;
  if (take(symbol)) return Token::Kind::symbol;
  take(character);
  return Token::Kind::invalid;
}

}  // namespace

std::vector<Token> tokenize(std::string_view text, std::uint32_t file) {
  std::vector<Token> tokens;
  const char* next = text.data();
  const char* const end = next + text.size();
  const auto offset = [&](const char* at) { return static_cast<std::uint32_t>(at - text.data()); };
  do {
    const char* const gap = next;
    x3::parse(next, end, blanks);
    const char* const start = next;
    const Token::Kind kind = scan(next, end);
    tokens.push_back({.kind = kind,
                      .starts_line = std::find(gap, start, '\n') != start,
                      .text = {start, next},
                      .location = {file, offset(start), offset(next)}});
  } while (tokens.back().kind != Token::Kind::end);
  return tokens;
}

std::vector<Location> find_includes(std::string_view text, std::uint32_t file) {
  std::vector<Location> names;
  if (text.find("include") == std::string_view::npos) return names;
  const std::vector<Token> tokens = tokenize(text, file);
  for (std::size_t i = 1; i < tokens.size(); ++i) {
    if (tokens[i - 1].text == "include" && tokens[i].kind == Token::Kind::string) {
      names.push_back(tokens[i].location);
    }
  }
  return names;
}

}  // namespace kumiko::pml
