#pragma once

// What the words of each base phrase say about it. Nothing here reads a label.

#include <algorithm>
#include <array>
#include <string>
#include <string_view>
#include <vector>

#include "corpus_io/document.h"
#include "corpus_io/fields.h"

namespace kumiko::japanese {

// The value of a fact that every phrase has, for a phrase that has nothing to show.
inline constexpr std::string_view kNone = "None";

// All that PhraseForm::voice can be by the shipped voices.pml.
inline constexpr auto kVoices =
    std::to_array<std::string_view>({"Active", "Passive", "Causative", "CausativePassive",
                                     "Potential", "Receptive", "Tough", "Resultative"});

struct WordLists;

// A phrase is read as prefixes, a content word, noun suffixes, and function words.
struct PhraseForm {
  const Token* content;
  std::span<const Token> prefixes;
  std::span<const Token> rest;   // All after the noun suffixes, with punctuation.
  std::string_view noun_suffix;  // The last one's lemma, or empty.
  std::string stem;              // 走る, 表明する, 利用者; any number is 0.
  std::string particle;          // Those that end the phrase, joined: には.
  std::string_view voice;
  std::string_view named_entity = kNone;
  bool takes_light_verb = false;
  const WordLists* lists = nullptr;  // Those that it was read by.

  // A noun, a pronoun or a name, even if する or a copula follows.
  [[nodiscard]] bool has_noun() const;
  // Such a phrase that is not a verb made with する: one that can name a thing.
  [[nodiscard]] bool is_nominal() const { return has_noun() && !takes_light_verb; }
  // Whether a token of `rest` has this sub-POS, such as 読点.
  [[nodiscard]] bool has_mark(std::string_view sub_pos) const;
  [[nodiscard]] bool has_copula() const;
  // The last token of `rest` that is not punctuation, or else the content word.
  [[nodiscard]] const Token& last_word() const;
  // The word before this token of `rest`, particles and punctuation aside.
  [[nodiscard]] const Token& word_before(const Token& token) const;
  // The content word's fine part of speech, if it has one.
  [[nodiscard]] std::string_view content_pos() const;
  // 焼く, or with any voice but the active, 焼く:Passive.
  [[nodiscard]] std::string stem_and_voice() const;
};

// By phrase. It holds views into the document and the lists, which are the shipped ones by
// default.
[[nodiscard]] std::vector<PhraseForm> phrase_forms(const Document& document,
                                                   const WordLists& lists);
[[nodiscard]] std::vector<PhraseForm> phrase_forms(const Document& document);

// Calls `visit` with each piece of `text` that is not empty.
template <class Visit>
void for_each_piece(std::string_view text, std::string_view separators, Visit&& visit) {
  while (!text.empty()) {
    const std::string_view piece = text.substr(0, text.find_first_of(separators));
    if (!piece.empty()) visit(piece);
    text.remove_prefix(std::min(text.size(), piece.size() + 1));
  }
}

}  // namespace kumiko::japanese
