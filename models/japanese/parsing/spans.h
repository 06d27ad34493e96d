#pragma once

// Two analyses of one text are compared by where their units lie in it.

#include <compare>
#include <string>
#include <vector>

#include "corpus_io/document.h"

namespace kumiko::parsing {

// In bytes of the document's text, not counting spaces, which some parsers drop.
struct Span {
  std::size_t begin = 0;
  std::size_t end = 0;

  auto operator<=>(const Span&) const = default;
};

// The document must outlive it.
class Spans {
 public:
  explicit Spans(const Document& document);

  [[nodiscard]] const Document& document() const { return document_; }
  [[nodiscard]] const std::string& text() const { return text_; }

  [[nodiscard]] Span of_tokens(IndexRange tokens) const {
    return {starts_[tokens.begin], starts_[tokens.end]};
  }
  [[nodiscard]] Span of_token(int token) const { return of_tokens({token, token + 1}); }
  [[nodiscard]] Span of_phrase(int phrase) const {
    return of_tokens(document_.phrases[phrase].tokens);
  }
  [[nodiscard]] Span of_bunsetsu(int bunsetsu) const;

  // The token or phrase that holds this byte, or kNoIndex past the end.
  [[nodiscard]] int token_at(std::size_t byte) const;
  [[nodiscard]] int phrase_at(std::size_t byte) const;

 private:
  const Document& document_;
  std::string text_;
  std::vector<std::size_t> starts_;  // By token, and then the end.
};

}  // namespace kumiko::parsing
