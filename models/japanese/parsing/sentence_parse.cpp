#include "models/japanese/parsing/sentence_parse.h"

#include <algorithm>

#include "corpus_io/juman.h"
#include "corpus_io/text/characters.h"

namespace kumiko::parsing {

SentenceParse::SentenceParse(const Document& document, const Sentence& sentence)
    : tokens(document.tokens.begin() + sentence.tokens.begin,
             document.tokens.begin() + sentence.tokens.end),
      openings(tokens.size(), Opening::nothing) {
  const int first = sentence.tokens.begin;
  links.reserve(sentence.phrases.size());
  for (int at = sentence.phrases.begin; at < sentence.phrases.end; ++at) {
    const Phrase& phrase = document.phrases[at];
    const bool opens_bunsetsu = document.bunsetsu[phrase.bunsetsu].phrases.begin == at;
    openings[phrase.tokens.begin - first] = opens_bunsetsu ? Opening::bunsetsu : Opening::phrase;
    links.push_back({phrase.head == kNoIndex ? kNoIndex : phrase.head - sentence.phrases.begin,
                     phrase.dependency});
  }
  for (const NamedEntity& name : document.named_entities) {
    if (!sentence.tokens.contains(name.tokens.begin)) continue;
    names.push_back({name.category, {name.tokens.begin - first, name.tokens.end - first}});
  }
}

void SentenceParse::add_word(std::string_view surface) {
  tokens.push_back({surface, surface, surface, "未定義語", "その他", "*", "*"});
  openings.push_back(Opening::nothing);
}

void SentenceParse::add_spaces(std::string_view before, std::string_view after) {
  const auto spaces_of = [](std::string_view rest) {
    std::vector<Token> spaces;
    while (!rest.empty()) {
      const char* const begin = rest.data();
      text::take_code_point(rest);
      spaces.push_back({{begin, rest.data()}, "　", "　", "特殊", "空白", "*", "*"});
    }
    return spaces;
  };
  const std::vector<Token> leading = spaces_of(before);
  const int shift = static_cast<int>(leading.size());
  tokens.insert(tokens.begin(), leading.begin(), leading.end());
  std::ranges::copy(spaces_of(after), std::back_inserter(tokens));
  openings.insert(openings.begin() + 1, shift, Opening::nothing);
  openings.resize(tokens.size(), Opening::nothing);
  for (NamedEntity& name : names)
    name.tokens = {name.tokens.begin + shift, name.tokens.end + shift};
}

void append_sentence(const SentenceParse& parse, const Sentence& like, Document& document) {
  const auto next_of = [](const auto& units) { return static_cast<int>(units.size()); };
  Sentence sentence = like;
  sentence.bunsetsu.begin = next_of(document.bunsetsu);
  sentence.phrases.begin = next_of(document.phrases);
  sentence.tokens.begin = next_of(document.tokens);
  for (std::size_t at = 0; at < parse.tokens.size(); ++at) {
    const Opening opening = at == 0 ? Opening::bunsetsu : parse.openings[at];
    if (opening == Opening::bunsetsu) {
      document.bunsetsu.push_back({.phrases = {next_of(document.phrases)}});
    }
    if (opening != Opening::nothing) {
      document.phrases.push_back({.tokens = {next_of(document.tokens)},
                                  .sentence = next_of(document.sentences),
                                  .bunsetsu = next_of(document.bunsetsu) - 1});
      document.bunsetsu.back().phrases.end = next_of(document.phrases);
    }
    document.tokens.emplace_back(parse.tokens[at]).phrase = next_of(document.phrases) - 1;
    document.phrases.back().tokens.end = next_of(document.tokens);
  }
  sentence.bunsetsu.end = next_of(document.bunsetsu);
  sentence.phrases.end = next_of(document.phrases);
  sentence.tokens.end = next_of(document.tokens);

  for (int at = sentence.phrases.begin; at < sentence.phrases.end; ++at) {
    Phrase& phrase = document.phrases[at];
    const Link link = parse.links.empty() ? Link() : parse.links[at - sentence.phrases.begin];
    phrase.head_token = choose_head_token(document, phrase.tokens);
    phrase.head = link.head == kNoIndex ? kNoIndex : sentence.phrases.begin + link.head;
    phrase.dependency = link.type;
    Bunsetsu& bunsetsu = document.bunsetsu[phrase.bunsetsu];
    const bool leaves = phrase.head != kNoIndex && !bunsetsu.phrases.contains(phrase.head);
    bunsetsu.head = leaves ? document.phrases[phrase.head].bunsetsu : kNoIndex;
    bunsetsu.dependency = link.type;
  }
  const int first = sentence.tokens.begin;
  for (const auto& [category, tokens] : parse.names) {
    document.named_entities.push_back({category, {first + tokens.begin, first + tokens.end}});
  }
  document.sentences.push_back(sentence);
}

Document start_like(const Document& source) {
  Document document;
  document.id = source.id;
  document.file = source.file;
  document.format = source.format;
  document.first_line = source.first_line;
  document.text = source.text;
  document.tokens.reserve(source.tokens.size());
  document.phrases.reserve(source.phrases.size());
  return document;
}

}  // namespace kumiko::parsing
