#include <fmt/core.h>

#include <numeric>
#include <vector>

#include "corpus_io/cabocha.h"
#include "corpus_io/fields.h"
#include "corpus_io/naist.h"
#include "corpus_io/naist_attributes.h"

namespace kumiko {
namespace {

std::int64_t highest_number(const PhrasesByValue& groups) {
  std::int64_t highest = 0;
  for (const auto& [value, phrases] : groups)
    highest = std::max<std::int64_t>(highest, to_number(value).value_or(0));
  return highest;
}

class NaistWriter {
 public:
  NaistWriter(const Document& document, const Analysis& analysis, NaistDialect dialect)
      : document_(document),
        analysis_(analysis),
        is_corpus_(dialect == NaistDialect::corpus),
        keeps_cases_(std::ranges::any_of(
            kNaistCases, [&](const NaistName& name) { return analysis.keeps(name.kyoto); })),
        ids_(document.phrases.size()),
        added_(document.tokens.size()) {}

  void write(std::string& out) {
    if (keeps("id")) adopt_ids();
    for (const Arc& relation : analysis_.relations) add_argument(relation);
    add_predicate_marks();
    add_coreference();
    const char* copied = document_.text.begin();
    for (std::size_t token = 0; token < added_.size(); ++token) rewrite(token, copied, out);
    out.append(copied, document_.text.end());
  }

 private:
  [[nodiscard]] bool keeps(std::string_view key) const {
    if (key == "type") return keeps_cases_;
    if (key == "id") return keeps_cases_ || (is_corpus_ && analysis_.keeps("="));
    if (key == "eq") return analysis_.keeps("=");
    if (key.ends_with("_type") || key.ends_with("_conf")) key.remove_suffix(5);
    const std::string_view type = kyoto_name(kNaistCases, key);
    return type.empty() || analysis_.keeps(type);
  }

  void add(int token, std::string_view key, std::string value) {
    std::ranges::replace_if(
        value, [](char byte) { return byte == '"' || is_line_mark(byte); }, '_');
    added_[token].push_back(fmt::format("{}=\"{}\"", key, value));
  }

  void adopt_ids() {
    const PhrasesByValue ids = phrases_by_attribute(document_, "id");
    last_id_ = highest_number(ids);
    for (const auto& [value, phrases] : ids) {
      if (phrases.size() > 1 && !is_corpus_) continue;  // It would be ambiguous from afar.
      for (const int phrase : phrases) ids_[phrase] = value;
    }
  }

  const std::string& id_of(int phrase) {
    if (ids_[phrase].empty()) {
      ids_[phrase] = std::to_string(++last_id_);
      add(document_.phrases[phrase].head_token, is_corpus_ ? "id" : "ID", ids_[phrase]);
    }
    return ids_[phrase];
  }

  // The する of 勉強する bears the arguments.
  [[nodiscard]] int predicate_token(int phrase) const {
    const std::span<const Token> tokens = document_.tokens_of(phrase);
    const auto verb = std::ranges::find(tokens, "動詞", &Token::pos);
    return verb == tokens.end()
               ? document_.phrases[phrase].head_token
               : document_.phrases[phrase].tokens.begin + static_cast<int>(verb - tokens.begin());
  }

  void add_argument(const Arc& relation) {
    const std::string key(naist_name(kNaistCases, relation.type));
    if (key.empty()) return;
    const int token = predicate_token(relation.source);
    const std::string_view referent = naist_name(kNaistReferents, relation.referent);
    add(token, key,
        relation.is_exophoric() ? std::string(referent.empty() ? "exog" : referent)
                                : id_of(relation.target));
    if (relation.confidence >= 0)
      add(token, key + "_conf", fmt::format("{:.3f}", relation.confidence));
    if (!is_corpus_ || relation.is_exophoric()) return;
    const int predicate = document_.phrases[relation.source].bunsetsu;
    const int argument = document_.phrases[relation.target].bunsetsu;
    const bool direct = document_.bunsetsu[argument].head == predicate ||
                        document_.bunsetsu[predicate].head == argument;
    add(token, key + "_type", direct ? "dep" : "zero");
  }

  void add_predicate_marks() {
    std::map<int, std::string_view> senses;
    for (const Arc& relation : analysis_.relations) {
      if (!naist_name(kNaistCases, relation.type).empty()) senses[relation.source];
    }
    for (const Analysis::Predicate& predicate : analysis_.predicates)
      senses[predicate.phrase] = predicate.sense;
    for (const auto& [phrase, sense] : senses) {
      if (keeps_cases_ && !document_.phrases[phrase].sense.empty()) continue;
      const bool inflects =
          std::ranges::any_of(document_.tokens_of(phrase),
                              [](const Token& token) { return token.conjugation_form != "*"; });
      add(predicate_token(phrase), "type",
          !sense.empty() ? std::string(sense)
          : inflects     ? "pred"
                         : "noun");
    }
  }

  // The format has sets where an analysis has links.
  void add_coreference() {
    std::vector<int> parent(document_.phrases.size());
    std::iota(parent.begin(), parent.end(), 0);
    const auto root_of = [&](int phrase) {
      while (parent[phrase] != phrase) phrase = parent[phrase] = parent[parent[phrase]];
      return phrase;
    };
    std::vector<bool> linked(parent.size());
    for (const Arc& relation : analysis_.relations) {
      if (relation.type != "=" || relation.is_exophoric()) continue;
      const int root = root_of(relation.target);
      parent[root_of(relation.source)] = root;
      linked[relation.source] = linked[relation.target] = true;
    }
    const std::int64_t first =
        1 + (keeps("eq") ? highest_number(phrases_by_attribute(document_, "eq")) : 0);
    for (int phrase = 0; phrase < std::ssize(parent); ++phrase) {
      if (linked[phrase])
        add(document_.phrases[phrase].head_token, "eq", std::to_string(first + root_of(phrase)));
    }
  }

  // If the token's attributes change, copies the text up to them and writes the new ones.
  void rewrite(std::size_t token, const char*& copied, std::string& out) const {
    const std::string_view old = document_.tokens[token].tags;
    std::vector<std::string_view> attributes;
    bool changed = !added_[token].empty();
    for (std::string_view rest = old == "_" ? "" : old; !rest.empty();) {
      const Attribute attribute = take_attribute(rest);
      if (!keeps(attribute.key)) {
        changed = true;
      } else if (!attribute.text.empty()) {
        attributes.push_back(attribute.text);
      }
    }
    if (!changed) return;
    attributes.insert(attributes.end(), added_[token].begin(), added_[token].end());
    const std::string_view opening = line_before(old, document_.text);
    const bool is_cabocha = parse_cabocha_line(opening).has_value();
    // A stray word that came first would make the line no morpheme.
    if (is_cabocha && !attributes.empty() && attributes[0] != "_" &&
        !contains(attributes[0], "=")) {
      attributes.insert(attributes.begin(), "_");
    }
    out.append(copied, old.begin());
    copied = old.end();
    if (old.empty()) out += is_cabocha || contains(opening, "\t") ? '\t' : ' ';
    if (attributes.empty() && is_cabocha) out.pop_back();
    if (attributes.empty() && !is_cabocha) out += '_';
    for (std::size_t at = 0; at < attributes.size(); ++at) {
      if (at > 0) out += is_cabocha || contains(old, "\" ") ? ' ' : '/';
      out += attributes[at];
    }
  }

  const Document& document_;
  const Analysis& analysis_;
  bool is_corpus_;
  bool keeps_cases_;
  std::vector<std::string> ids_;                 // By phrase.
  std::vector<std::vector<std::string>> added_;  // By token.
  std::int64_t last_id_ = 0;
};

}  // namespace

void write_naist(const Document& document, const Analysis& analysis, NaistDialect dialect,
                 std::string& out) {
  NaistWriter(document, analysis, dialect).write(out);
}

}  // namespace kumiko
