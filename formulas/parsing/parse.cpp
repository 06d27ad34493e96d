// Runs the grammar statement by statement, words its complaints, and recovers from them.

#include "formulas/parsing/parse.h"

#include <algorithm>

#include "base/text.h"
#include "formulas/parsing/grammar.h"
#include "formulas/program_limits.h"

namespace kumiko::pml {
namespace {

constexpr std::size_t kMaxQuotedBytes = 40;
// A file with this many is no formula file, and is not read to its end.
constexpr std::size_t kMaxSyntaxErrors = 10 * kMaxReportedErrors;

// What people write out of habit from other languages.
constexpr auto kHabits = std::to_array<std::pair<std::string_view, std::string_view>>({
    {"&&", "write '&' for \"and\""},
    {"^", "write '&' for \"and\", or pow(x, y) for a power"},
    {"and", "write '&'"},
    {"or", "write '||'"},
    {"v", "write '||' for \"or\""},
    {"~", "write '!' for \"not\""},
    {"=", "write '==' to compare"},
    {"->", "write '=>' for \"implies\""},
    {"#", "a comment starts with '//'"},
    {"%", "a comment starts with '//'"},
    {".", "a statement ends with ';'"},
    {"\xE3\x80\x80", "this is a full-width space; use an ordinary one"},
});

std::vector<std::string_view> keywords() {
  std::vector<std::string_view> all(kModelKeywords.begin(), kModelKeywords.end());
  all.insert(all.end(), kScriptKeywords.begin(), kScriptKeywords.end());
  return all;
}

bool starts_statement(const Token* token) {
  return token->starts_line && token->kind == Token::Kind::name && token[1].text != "(" &&
         is_keyword(token->text);
}

std::string describe(const Token& token) {
  if (token.kind == Token::Kind::end) return "the end of the file";
  if (token.kind == Token::Kind::string) return "a quoted constant";
  const auto first = static_cast<unsigned char>(token.text[0]);
  if (first < ' ' || first == 0x7F) return fmt::format("the control character {:#04x}", first);
  return fmt::format("'{}'", token.text.substr(0, kMaxQuotedBytes));
}

std::string advice(const Token& token) {
  for (const auto& [habit, fix] : kHabits) {
    if (token.text == habit) return fmt::format("; {}", fix);
  }
  if (token.kind == Token::Kind::invalid && (token.text[0] & 0x80) != 0) {
    return "; outside quotes and comments, use ASCII only; write a constant as in \"ガ\"";
  }
  return "";
}

void report(const SyntaxError& error, const Token* first, Diagnostics& errors) {
  const Token& token = *error.token;
  if (!error.refusal.empty()) return errors.add(token.location, Code::syntax, "{}", error.refusal);
  if (token.kind == Token::Kind::invalid && token.text.starts_with("/*")) {
    return errors.add(token.location, Code::syntax, "this comment never ends; close it with '*/'");
  }
  if (token.kind == Token::Kind::invalid && (token.text[0] == '"' || token.text[0] == '\'')) {
    return errors.add(token.location, Code::syntax, "this quote is not closed on its line; add {}",
                      token.text[0]);
  }
  if (&token == first && token.kind != Token::Kind::invalid) {
    const bool atom = token.text == "!" || (&token)[1].text == "(";
    return errors.add(token.location, Code::syntax, "a statement cannot start with {}{}",
                      describe(token),
                      atom ? "; put 'factor:' before a formula"
                           : errors.suggest(token.text, keywords,
                                            "; start with a word such as 'factor' or 'hidden'"));
  }
  if (&token != first && (token.kind == Token::Kind::end || starts_statement(&token))) {
    const Location before = (&token)[-1].location;
    return errors.add({before.file, before.end, before.end}, Code::syntax, "expected {} after this",
                      error.expected);
  }
  errors.add(token.location, Code::syntax, "expected {}, found {}{}", error.expected,
             describe(token), advice(token));
}

// A block's lines are no statements. One that is never closed ends before a keyword at the margin.
const Token* skip_block(const Token* first) {
  int depth = 0;
  const Token* next = first + 1;
  for (; next->kind != Token::Kind::end; ++next) {
    if (starts_statement(next) && (depth <= 0 || *(next->text.data() - 1) == '\n')) break;
    depth += static_cast<int>(next->text == "{") - static_cast<int>(next->text == "}");
  }
  return next;
}

// Where the statement after a broken one starts.
const Token* recover(const Token* first, const Token* next) {
  if (first->text == "features") return std::max(skip_block(first), next);
  for (; next->kind != Token::Kind::end; ++next) {
    if (next->text == ";" && next[1].text != "add" && next[1].text != "if") return next + 1;
    if (next != first && starts_statement(next)) break;
  }
  return next;
}

// Other statements can do without a broken `predicate`, `define` or factor, as types are inferred.
void note_unsure_names(const Token* first, const Token* last, NameSet& unsure) {
  const std::string_view keyword = first->text;
  const bool is_misspelt = !is_keyword(keyword) && first[1].text != "(";
  if (is_one_of(keyword, "type", "weight", "domain", "const")) {
    const bool is_labelled = keyword == "domain" && last - first > 3 && first[2].text == ":";
    last = std::min(last, first + (is_labelled ? 4 : 2));
  } else if (keyword != "hidden" && keyword != "latent" && keyword != "auxiliary" && !is_misspelt) {
    return;
  }
  for (const Token* token = first + 1; token < last; ++token) {
    if (token->kind == Token::Kind::name || token->kind == Token::Kind::capitalised) {
      unsure.insert(token->text);
    }
  }
}

}  // namespace

std::vector<Node> parse_file(std::string_view text, std::uint32_t file, Diagnostics& errors,
                             NameSet& unsure) {
  const std::vector<Token> tokens = tokenize(text, file);
  const Token* const end = &tokens.back();
  std::vector<Node> statements;
  for (const Token* next = tokens.data(); next != end;) {
    const Token* const first = next;
    if (first->text == ";") {
      ++next;
      continue;
    }
    try {
      std::optional<Node> statement = parse_statement(next, end);
      if (!statement) throw SyntaxError{.token = first, .expected = "a statement"};
      const bool is_block = first->text == "features" && !statement->part(Node::Kind::like);
      if (next->text != ";" && !is_block) {
        const SyntaxError missing{.token = next, .expected = "';'"};
        if (next != end && !starts_statement(next)) throw SyntaxError(missing);
        report(missing, first, errors);
      }
      statements.push_back(std::move(*statement));
    } catch (const SyntaxError& error) {
      report(error, first, errors);
      next = recover(first, error.token);
      note_unsure_names(first, next, unsure);
      if (errors.size() >= kMaxSyntaxErrors) errors.throw_if_any();
    }
  }
  return statements;
}

}  // namespace kumiko::pml
