#pragma once

// What tells one of the parser's tasks from the others. A world is one sentence, and a task has no
// fact about its own layer or a later one.

#include <optional>
#include <string>
#include <vector>

#include "corpus_io/text/characters.h"
#include "models/facts.h"
#include "models/japanese/parsing/dictionary.h"
#include "models/japanese/parsing/sentence_parse.h"

namespace kumiko::parsing {

struct Scene {
  const Document& document;
  const Sentence& sentence;
  IndexRange phrases;
  const Lexicon& lexicon;

  // The rest is filled by LayerKind::look, where the facts need it.
  std::optional<text::Characters> characters;
  std::vector<std::string> words;  // As the dictionary would spell them.
  std::vector<Listing> listings;

  [[nodiscard]] std::span<const Token> tokens() const {
    return document.tokens_in(sentence.tokens);
  }
};

using Fact = FactOf<Scene>;

// The true atoms of a layer's hidden predicate.
class Decision {
 public:
  Decision(const World& world, const Program& program, PredicateId predicate, const Table& atoms,
           Document& keeper)
      : world_(world), program_(program), predicate_(predicate), atoms_(atoms), keeper_(keeper) {}

  [[nodiscard]] std::size_t size() const { return atoms_.size(); }
  // Throws InputError unless it is from `least` to `most`.
  [[nodiscard]] int number(std::size_t atom, std::size_t argument, int least, int most) const;
  [[nodiscard]] std::string_view text(std::size_t atom, std::size_t argument) const {
    return world_.text(program_.predicates[predicate_].types[argument], atoms_[atom][argument]);
  }
  // A copy that outlives the world.
  [[nodiscard]] std::string_view keep(std::string text) const {
    return keeper_.keep(std::move(text));
  }

 private:
  const World& world_;
  const Program& program_;
  PredicateId predicate_;
  const Table& atoms_;
  Document& keeper_;
};

struct LayerKind {
  Layer layer;
  std::string_view task;
  std::vector<Fact> facts;  // The last is the hidden predicate.
  // Puts the decision in place of what `parse` has in this layer, and drops what rested on that.
  void (*apply)(const Decision& decision, SentenceParse& parse);
  void (*look)(Scene& scene) = nullptr;
};

[[nodiscard]] LayerKind words_layer();
[[nodiscard]] LayerKind tags_layer();
[[nodiscard]] LayerKind phrases_layer();
[[nodiscard]] LayerKind names_layer();
[[nodiscard]] LayerKind dependencies_layer();

// Of the tokens and their tags, for the layers after those two.
[[nodiscard]] std::vector<Fact> facts_of_tokens();
// Its part of speech, or the subclass of that if it has one.
[[nodiscard]] inline std::string_view fine_pos(const Token& token) {
  return token.sub_pos == "*" ? token.pos : token.sub_pos;
}
// The first that the JUMAN dictionary gives, or else the fine part of speech.
[[nodiscard]] std::string_view category_of(const Token& token, const Lexicon& lexicon);

}  // namespace kumiko::parsing
