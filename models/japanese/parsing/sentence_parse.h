#pragma once

// One sentence's words, phrases, names and dependencies, in a form that is easy to change.

#include <cstdint>
#include <string_view>
#include <vector>

#include "corpus_io/document.h"

namespace kumiko::parsing {

// In the order in which they are decided.
enum class Layer : std::uint8_t { words, tags, phrases, names, dependencies };
inline constexpr std::size_t kLayers = 5;

// The largest unit that begins at a token.
enum class Opening : std::uint8_t { nothing, phrase, bunsetsu };

// In place of D or P, for a head that another parser has proposed. No file gives it, so a model can
// read such a head and still not see the gold ones.
inline constexpr std::string_view kProposed = "proposed";

struct Link {
  int head = kNoIndex;
  std::string_view type = "D";
};

// Tokens and phrases are numbered from 0.
struct SentenceParse {
  std::vector<Token> tokens;
  std::vector<Opening> openings;  // By token. The first opens a bunsetsu whatever this says.
  std::vector<NamedEntity> names;
  std::vector<Link> links;  // By phrase, or empty.

  SentenceParse() = default;
  SentenceParse(const Document& document, const Sentence& sentence);

  // A word of which nothing is known yet.
  void add_word(std::string_view surface);
  // Each character becomes a word of the first or last phrase.
  void add_spaces(std::string_view before, std::string_view after);
};

// Adds a sentence that has the id and line of `like`. A bunsetsu depends on what its last phrase
// does.
void append_sentence(const SentenceParse& parse, const Sentence& like, Document& document);

// With no sentences yet. What is added may hold views into `source`.
[[nodiscard]] Document start_like(const Document& source);

}  // namespace kumiko::parsing
