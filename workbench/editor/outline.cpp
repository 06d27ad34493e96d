#include "workbench/editor/outline.h"

#include <algorithm>

#include "base/text.h"
#include "formulas/parsing/grammar.h"

namespace kumiko::editor {
namespace {

using pml::Token;

// Keywords are not reserved, so `type(x)` and `weight, r;` start nothing.
bool starts_statement(Tokens tokens, std::size_t at, bool is_within_one) {
  return std::ranges::count(pml::kModelKeywords, tokens[at].text) > 0 &&
         (!is_within_one || tokens[at].starts_line) &&
         !is_one_of(tokens[at + 1].text, "(", ")", ",", ";");
}

void add_declarations(Tokens statement, std::vector<Declaration>& all) {
  using Kind = Declaration::Kind;
  const std::string_view keyword = statement[0].text;
  Location whole = statement[0].location;
  whole.end = statement.back().location.end;
  const auto text_at = [&](std::size_t at) {
    return at < statement.size() ? statement[at].text : std::string_view();
  };
  const auto add = [&](Kind kind, std::size_t at) {
    if (at >= statement.size() || text_at(at) == "_") return;
    const Token& name = statement[at];
    if (!is_word(name) && name.kind != Token::Kind::string) return;
    all.push_back({kind, bare_text(name), name.location, keyword, whole});
  };
  const auto add_rest = [&](Kind kind) {
    for (std::size_t at = 2; at < statement.size(); ++at) add(kind, at);
  };
  if (keyword == "predicate") add(Kind::predicate, 1);
  if (keyword == "weight") add(Kind::weight, 1);
  if (keyword == "const") add(Kind::named_term, 1);
  if (keyword == "columns") add_rest(Kind::predicate);
  if (is_one_of(keyword, "hidden", "latent", "observed", "global", "auxiliary", "layer")) {
    add_rest(Kind::listing);
  }
  if (keyword == "type") {
    add(Kind::type, 1);
    add_rest(Kind::constant);
  }
  const bool has_label =
      keyword == "features" ? text_at(2) == "for" : is_one_of(text_at(2), ":", "[");
  if (has_label && is_one_of(keyword, "factor", "gold", "features", "define", "domain", "stage")) {
    add(Kind::label, 1);
  }
  if (keyword == "define") add(Kind::predicate, has_label ? 3 : text_at(1) == ":" ? 2 : 1);
}

}  // namespace

std::vector<Tokens> statements_of(Tokens tokens) {
  std::vector<Tokens> statements;
  bool is_open = false;
  int braces = 0;
  for (std::size_t at = 0; at + 1 < tokens.size(); ++at) {
    if (starts_statement(tokens, at, is_open)) {
      statements.push_back(tokens.subspan(at, 0));
      is_open = true;
      braces = 0;
    }
    if (!is_open) continue;
    Tokens& statement = statements.back();
    statement = {statement.data(), statement.size() + 1};
    const std::string_view text = tokens[at].text;
    braces += static_cast<int>(text == "{") - static_cast<int>(text == "}");
    // A block of features needs no `;`, but a set in its condition does not end it.
    const bool ends_block = text == "}" && statement[0].text == "features" &&
                            !is_one_of(tokens[at + 1].text, "{", "&", "|", ")", "like");
    is_open = braces > 0 || (text != ";" && !ends_block);
  }
  return statements;
}

std::vector<Declaration> declarations_in(const Sources& sources) {
  std::vector<Declaration> all;
  for (std::uint32_t file = 0; file < sources.files.size(); ++file) {
    const std::vector<Token> tokens = pml::tokenize(sources.files[file].text, file);
    for (const Tokens statement : statements_of(tokens)) add_declarations(statement, all);
  }
  return all;
}

}  // namespace kumiko::editor
