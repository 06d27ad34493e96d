#pragma once

#include <cstddef>
#include <span>
#include <string_view>
#include <vector>

#include "corpus_io/document.h"

namespace kumiko {

// What all parsers share: walks the lines of Document::text, nests the units that the parser finds
// in them, and sees that each sentence's dependencies form trees.
class DocumentBuilder {
 public:
  explicit DocumentBuilder(Document& document);

  // Moves on and gives the line without its line end; false after the last.
  bool next_line(std::string_view& line);
  [[noreturn]] void refuse(std::string_view message) const;

  [[nodiscard]] bool in_sentence() const { return in_sentence_; }
  // Without an id, a sentence is called by its number in the document, from 1.
  void begin_sentence(std::string_view id = {});
  // These begin a sentence if need be. Heads count from the start of the sentence.
  void add_bunsetsu(int head, std::string_view dependency);
  void add_phrase(int head, std::string_view dependency, std::string_view tags = {});
  void add_token(const Token& token);
  void end_sentence();

  [[nodiscard]] std::size_t line_of_phrase(int phrase) const { return phrase_lines_[phrase]; }

 private:
  template <class Unit>
  void resolve_heads(std::vector<Unit>& units, IndexRange range,
                     std::span<const std::size_t> lines);

  Document& document_;
  std::string_view rest_;
  std::size_t line_;
  bool in_sentence_ = false;
  std::vector<std::size_t> bunsetsu_lines_;
  std::vector<std::size_t> phrase_lines_;
  std::vector<int> reached_from_;
};

// Of the phrases that mention one thing, in order, the one that `predicate` most likely means: one
// joined to it by a dependency, or else the closest in its sentence or outside, earlier ones first.
[[nodiscard]] int nearest_mention(const Document& document, int predicate,
                                  std::span<const int> mentions);

}  // namespace kumiko
