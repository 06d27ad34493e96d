#include "workbench/analyse/analysed_part.h"

#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "base/text.h"
#include "corpus_io/text/characters.h"
#include "runtime/formats/answers.h"

namespace kumiko {
namespace {

// Finds the words of a part's phrases, and where they stand in the input.
class Places {
 public:
  explicit Places(const AnalysedPart& analysed) : parse_(analysed.parse) {
    for (std::size_t index = 0; index < parse_.sentences.size(); ++index) {
      std::size_t offset = analysed.part.sentences[index].offset;
      for (const Token& token : parse_.tokens_in(parse_.sentences[index].tokens)) {
        const std::size_t end = offset + text::count_code_points(token.surface);
        of_tokens_.emplace_back(std::exchange(offset, end), end);
      }
    }
  }

  [[nodiscard]] std::size_t begin(IndexRange tokens) const {
    return of_tokens_[tokens.begin].first;
  }
  [[nodiscard]] std::size_t end(IndexRange tokens) const {
    return of_tokens_[tokens.end - 1].second;
  }

  // The phrase with what leads up to it in its bunsetsu, less the punctuation around it.
  [[nodiscard]] IndexRange compound(int phrase) const {
    const IndexRange bunsetsu = parse_.bunsetsu[parse_.phrases[phrase].bunsetsu].phrases;
    int first = phrase;
    while (first > bunsetsu.begin && parse_.phrases[first - 1].head <= phrase) --first;
    IndexRange tokens{parse_.phrases[first].tokens.begin, parse_.phrases[phrase].tokens.end};
    const auto is = [&](int token, auto... kinds) {
      return tokens.size() > 1 && is_one_of(parse_.tokens[token].sub_pos, kinds...);
    };
    const auto unclosed = [&] {
      const auto words = parse_.tokens_in(tokens);
      return std::ranges::count(words, "括弧始", &Token::sub_pos) -
             std::ranges::count(words, "括弧終", &Token::sub_pos);
    };
    while (is(tokens.end - 1, "句点", "読点", "空白", "記号") ||
           (is(tokens.end - 1, "括弧終") && unclosed() < 0)) {
      --tokens.end;
    }
    while (is(tokens.begin, "空白") || (is(tokens.begin, "括弧始") && unclosed() > 0))
      ++tokens.begin;
    return tokens;
  }

 private:
  const Document& parse_;
  std::vector<std::pair<std::size_t, std::size_t>> of_tokens_;
};

// Writing JSON as it comes is several times as fast as building it first.
class SentenceJson {
 public:
  SentenceJson(const AnalysedPart& analysed, std::string& out)
      : analysed_(analysed),
        parse_(analysed.parse),
        places_(analysed),
        relations_(relations_by_phrase(parse_, analysed.relations)),
        out_(out) {}

  void append(std::size_t index) {
    const Sentence& sentence = parse_.sentences[index];
    out_ += '{';
    add("id", sentence.id);
    add("file", analysed_.part.file);
    add_number("document", analysed_.part.document);
    add_number("line", sentence.line);
    add_text(sentence.tokens);
    add_list("words", sentence.tokens, [&](int t) { add_word(t); });
    add_list("phrases", sentence.phrases, [&](int phrase) { add_phrase(sentence, phrase); });
    std::vector<NamedEntity> names = parse_.named_entities;
    std::erase_if(names, [&](const NamedEntity& name) {
      return !sentence.tokens.contains(name.tokens.begin);
    });
    add_list("names", {0, static_cast<int>(names.size())}, [&](int name) {
      add_text(names[name].tokens);
      add("kind", names[name].category);
    });
    std::vector<int> predicates;
    for (int at = sentence.phrases.begin; at < sentence.phrases.end; ++at) {
      if (!relations_[at].empty()) predicates.push_back(at);
    }
    add_list("predicates", {0, static_cast<int>(predicates.size())},
             [&](int at) { add_predicate(sentence, predicates[at]); });
    out_ += "}\n";
  }

 private:
  void add_key(std::string_view key) {
    out_.append(out_.back() == '{' ? "\"" : ",\"").append(key).append("\":");
  }
  void add(std::string_view key, std::string_view value) {
    add_key(key);
    const auto is_plain = [](unsigned char byte) {
      return byte >= ' ' && byte != '"' && byte != '\\';
    };
    // Only a file's name can be something other than UTF-8.
    if (key != "file" && std::ranges::all_of(value, is_plain)) {
      out_.append(1, '"').append(value) += '"';
    } else {
      out_ += nlohmann::json(value).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
    }
  }
  void add_number(std::string_view key, auto value) {
    add_key(key);
    fmt::format_to(std::back_inserter(out_), "{}", value);
  }
  void add_list(std::string_view key, IndexRange items, const auto& add_members) {
    add_key(key);
    out_ += '[';
    for (int item = items.begin; item < items.end; ++item) {
      out_ += item == items.begin ? "{" : ",{";
      add_members(item);
      out_ += '}';
    }
    out_ += ']';
  }
  void add_text(IndexRange tokens) {
    add("text", parse_.surface(tokens));
    add_number("begin", places_.begin(tokens));
    add_number("end", places_.end(tokens));
  }

  void add_word(int index) {
    const Token& token = parse_.tokens[index];
    add_text({index, index + 1});
    add("lemma", token.lemma);
    add("reading", token.reading);
    add("pos", token.pos);
    if (token.sub_pos != "*") add("sub_pos", token.sub_pos);
    if (token.conjugation_type != "*") add("conjugation", token.conjugation_type);
    if (token.conjugation_form != "*") add("form", token.conjugation_form);
  }

  void add_phrase(const Sentence& sentence, int index) {
    const Phrase& phrase = parse_.phrases[index];
    add_text(phrase.tokens);
    add_number("bunsetsu", phrase.bunsetsu - sentence.bunsetsu.begin);
    add_number("head", phrase.head == kNoIndex ? kNoIndex : phrase.head - sentence.phrases.begin);
    add("link", phrase.dependency);
  }

  void add_predicate(const Sentence& sentence, int phrase) {
    add_text(places_.compound(phrase));
    add("lemma", parse_.head_token_of(phrase).lemma);
    add_number("phrase", phrase - sentence.phrases.begin);
    const std::vector<const Arc*>& relations = relations_[phrase];
    add_list("arguments", {0, static_cast<int>(relations.size())}, [&](int at) {
      const Arc& relation = *relations[at];
      add("case", relation.type);
      add_number("omitted", is_omitted(parse_, relation));
      if (relation.is_exophoric()) return add("text", relation.referent);
      add_text(places_.compound(relation.target));
      const Sentence& home = parse_.sentences[parse_.phrases[relation.target].sentence];
      add("sentence", home.id);
      add_number("phrase", relation.target - home.phrases.begin);
    });
  }

  const AnalysedPart& analysed_;
  const Document& parse_;
  Places places_;
  std::vector<std::vector<const Arc*>> relations_;
  std::string& out_;
};

}  // namespace

void append_text(const AnalysedPart& analysed, std::string& out) {
  const Document& parse = analysed.parse;
  const Places places(analysed);
  const auto name_of_phrase = [&](int phrase) {
    const IndexRange tokens = places.compound(phrase);
    return fmt::format("{} [{}:{}]", parse.surface(tokens), places.begin(tokens),
                       places.end(tokens));
  };
  const auto relations = relations_by_phrase(parse, analysed.relations);
  for (const Sentence& sentence : std::span(parse.sentences).subspan(analysed.part.context)) {
    out += fmt::format("{}: {}\n", sentence.id, parse.surface(sentence.tokens));
    for (int phrase = sentence.phrases.begin; phrase < sentence.phrases.end; ++phrase) {
      if (relations[phrase].empty()) continue;
      out += fmt::format("  {}\n", describe_predicate(parse, relations[phrase], name_of_phrase));
    }
  }
  if (analysed.part.ends_document) out += '\n';
}

void append_jsonl(const AnalysedPart& analysed, std::string& out) {
  SentenceJson json(analysed, out);
  for (std::size_t index = analysed.part.context; index < analysed.parse.sentences.size();
       ++index) {
    json.append(index);
  }
}

}  // namespace kumiko
