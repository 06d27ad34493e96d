#include "models/japanese/parsing/spans.h"

#include <algorithm>

#include "corpus_io/text/characters.h"

namespace kumiko::parsing {

Spans::Spans(const Document& document) : document_(document) {
  starts_.reserve(document.tokens.size() + 1);
  for (const Token& token : document.tokens) {
    starts_.push_back(text_.size());
    for (std::string_view rest = token.surface; !rest.empty();) {
      const char* const start = rest.data();
      text::take_code_point(rest);
      const std::string_view character(start, rest.data());
      if (!text::is_white(character)) text_ += character;
    }
  }
  starts_.push_back(text_.size());
}

Span Spans::of_bunsetsu(int bunsetsu) const {
  const IndexRange phrases = document_.bunsetsu[bunsetsu].phrases;
  return {of_phrase(phrases.begin).begin, of_phrase(phrases.end - 1).end};
}

int Spans::token_at(std::size_t byte) const {
  if (byte >= text_.size()) return kNoIndex;
  return static_cast<int>(std::ranges::upper_bound(starts_, byte) - starts_.begin()) - 1;
}

int Spans::phrase_at(std::size_t byte) const {
  const int token = token_at(byte);
  return token == kNoIndex ? kNoIndex : document_.tokens[token].phrase;
}

}  // namespace kumiko::parsing
