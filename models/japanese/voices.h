#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "models/definitions.h"
#include "models/japanese/cue_words.h"
#include "models/japanese/linguistic_files.h"
#include "models/japanese/text.h"

namespace kumiko::japanese {

// Finds a phrase's voice by the lists that voices.pml describes. Counting case frames needs the
// voice of every phrase and no other rule, so the lists are matched here and not by the grounder.
class Voices {
 public:
  Voices() = default;
  Voices(const DefinedTable& words, const DefinedTable& words_after_te, const DefinedTable& rules);

  // The result lives as long as this.
  [[nodiscard]] std::string_view of(const PhraseForm& form) const;

 private:
  struct Membership {
    std::uint32_t group;
    bool after_te;
  };
  struct Rule {
    Value rank;
    std::string voice;
    std::uint32_t first_group;
    std::uint32_t second_group;
  };

  Symbols words_;
  std::vector<std::vector<Membership>> memberships_;  // By word.
  std::vector<Rule> rules_;                           // In rising rank.
};

// All the lists that a phrase is read by.
struct WordLists {
  WordLists() = default;
  explicit WordLists(const std::function<DefinedTable(const DefinedName&)>& list);

  Voices voices;
  CueWords cues;
  // The models of release 0.1.0 learned that a noun suffix alone is no noun, and that every
  // 判定詞 is a copula.
  bool is_of_first_release = false;
};

// For work that has no model.
[[nodiscard]] const WordLists& shipped_word_lists();

}  // namespace kumiko::japanese
