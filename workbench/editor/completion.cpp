#include "workbench/editor/completion.h"

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>
#include <set>

#include "base/text.h"
#include "formulas/parsing/grammar.h"
#include "models/shipped.h"

namespace kumiko::editor {
namespace {

// With the quotes that it needs.
std::string spelt_constant(std::string_view text, bool is_quoted) {
  const std::vector<pml::Token> tokens = pml::tokenize(text, 0);
  if (!is_quoted && tokens[0].kind == pml::Token::Kind::capitalised && tokens[0].text == text) {
    return std::string(text);
  }
  return fmt::format("{0}{1}{0}", text.find('"') == std::string_view::npos ? '"' : '\'', text);
}

class Completer {
 public:
  using Kind = Meaning::Kind;

  Completer(const Names& names, std::size_t offset) : names_(names), offset_(offset) {
    const auto at = static_cast<std::uint32_t>(std::min(offset, names.checked().text().size()));
    result_.replaced = {names.checked().file, at, at};
    for (const pml::Token& token : names.tokens()) {
      if (token.location.begin >= at) break;
      gap_start_ = token.location.end;
      const bool is_unclosed = token.kind == pml::Token::Kind::invalid;
      const bool has_quote = token.text[0] == '"' || token.text[0] == '\'';
      const bool is_begun = is_word(token) || is_unclosed ? at <= token.location.end
                                                          : has_quote && at < token.location.end;
      if (!is_begun) continue;
      is_quoted_ = has_quote;
      is_in_comment_ = token.text.starts_with("/*");
      result_.replaced.begin = token.location.begin;
      // A quote that is not closed takes the rest of its line.
      if (!is_unclosed) result_.replaced.end = token.location.end;
    }
    const Tokens statement = names.statement_at(at);
    const auto is_before = [&](const pml::Token& token) {
      return token.location.begin < result_.replaced.begin;
    };
    before_ = {statement.begin(), std::ranges::partition_point(statement, is_before)};
    statement_ = statement;
  }

  Completion run(const std::vector<std::string>& siblings) && {
    if (is_in_comment_ || follows_comment_start()) return std::move(result_);
    const std::string_view keyword = before_.empty() ? "" : before_[0].text;
    if (keyword == "include") {
      offer_files(siblings);
    } else if (is_quoted_) {
      offer_argument();
    } else if (keyword.empty()) {
      offer_keywords(true);
    } else if (keyword == "task") {
      for (const std::string_view task : names_of_tasks())
        offer({Kind::keyword, std::string(task)});
    } else if (keyword == "world") {
      for (const char* unit : {"sentence", "passage", "document"}) offer({Kind::keyword, unit});
    } else if (keyword == "without") {
      offer_all({Kind::label, Kind::weight});
    } else if (is_one_of(keyword, "predicate", "weight")) {
      if (before_.size() > 2) offer_all({Kind::type});
    } else if (is_one_of(keyword, "factor", "gold", "features", "define", "domain", "stage")) {
      offer_terms();
    } else if (!is_one_of(keyword, "type", "const", "training")) {
      offer_all({Kind::predicate});
    }
    return std::move(result_);
  }

 private:
  // Between two tokens there are only blanks and comments.
  [[nodiscard]] bool follows_comment_start() const {
    if (gap_start_ >= offset_) return false;
    std::string_view gap =
        std::string_view(names_.checked().text()).substr(gap_start_, offset_ - gap_start_);
    for (std::size_t start = 0; (start = gap.find('/')) != std::string_view::npos;) {
      const std::string_view closer = gap.substr(start, 2) == "/*" ? "*/" : "\n";
      const std::size_t end = gap.find(closer, start + 2);
      if (end == std::string_view::npos) return true;
      gap.remove_prefix(end + closer.size());
    }
    return false;
  }

  void offer(Meaning meaning) {
    if (offered_.insert(meaning.name).second) result_.choices.push_back(std::move(meaning));
  }

  void offer_all(std::initializer_list<Kind> kinds) {
    for (const Kind kind : kinds) {
      for (Meaning meaning : names_.all()) {
        if (meaning.kind != kind) continue;
        if (kind == Kind::constant) meaning.name = spelt_constant(meaning.name, false);
        // The compiler takes a name that is half typed for a new predicate.
        const auto is_here = [&](Location place) {
          return place.file == result_.replaced.file && place.begin == result_.replaced.begin;
        };
        if (meaning.definitions.size() != 1 || !is_here(meaning.definitions[0]))
          offer(std::move(meaning));
      }
    }
  }

  void offer_keywords(bool of_statements) {
    for (const Meaning& meaning : names_.all()) {
      const bool starts_one = std::ranges::count(pml::kModelKeywords, meaning.name) > 0;
      if (meaning.kind == Kind::keyword && starts_one == of_statements) offer(meaning);
    }
  }

  void offer_files(const std::vector<std::string>& siblings) {
    for (const std::string& path : siblings) {
      offer({Kind::file, spelt_constant(std::filesystem::path(path).filename().native(), true)});
    }
    for (const ShippedModel& model : shipped_models()) {
      offer({Kind::file, spelt_constant(model.name, true), "a shipped model",
             std::string(model.description)});
    }
  }

  // The constants that the formulas name for the argument that is being written.
  void offer_argument() {
    std::size_t argument = 0;
    int depth = 0;
    for (std::size_t at = before_.size(); at-- > 1;) {
      const std::string_view text = before_[at].text;
      depth +=
          static_cast<int>(is_one_of(text, ")", "}")) - static_cast<int>(is_one_of(text, "(", "{"));
      if (depth == 0 && text == ",") ++argument;
      if (depth >= 0) continue;
      const Type* type =
          text == "(" ? names_.type_of_argument(before_[at - 1].text, argument) : nullptr;
      if (type == nullptr) return;
      const Location begun = result_.replaced;
      for (const std::string& constant : type->constants) {
        std::string spelt = spelt_constant(constant, is_quoted_);
        if (!type->closed && spelt == names_.checked().program.sources.text(begun)) continue;
        offer({Kind::constant, std::move(spelt), type->name});
      }
      return;
    }
  }

  void offer_terms() {
    offer_argument();
    offer_all({Kind::predicate, Kind::function, Kind::weight, Kind::constant, Kind::type});
    offer_keywords(false);
    for (const pml::Token& token :
         statement_.subspan(std::min<std::size_t>(2, statement_.size()))) {
      if (token.kind != pml::Token::Kind::name || is_call(token) || token.text == "_") continue;
      if (token.location.begin != result_.replaced.begin)
        offer({Kind::variable, std::string(token.text)});
    }
    // The statement may only lack its `;`.
    const std::string_view text = names_.checked().text();
    if (text.substr(0, result_.replaced.begin).ends_with('\n')) offer_keywords(true);
  }

  const Names& names_;
  std::size_t offset_;
  std::size_t gap_start_ = 0;  // The end of the last token that starts before the offset.
  Tokens statement_;
  Tokens before_;  // Its tokens before the one that is replaced.
  bool is_quoted_ = false;
  bool is_in_comment_ = false;
  std::set<std::string> offered_;
  Completion result_;
};

}  // namespace

Completion complete(const Names& names, std::size_t offset,
                    const std::vector<std::string>& siblings) {
  return Completer(names, offset).run(siblings);
}

}  // namespace kumiko::editor
