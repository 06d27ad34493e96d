#pragma once

// MeCab, with the JUMAN dictionary. Any number of threads may use it at once.

#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/diagnostic.h"

namespace kumiko::parsing {

// A word that may stand somewhere in a sentence.
struct Listing {
  std::size_t begin = 0;  // In bytes.
  std::size_t end = 0;
  bool is_chosen = false;   // MeCab takes it.
  bool is_guessed = false;  // The dictionary lacks it, so its tag is a guess from its script.
  int cost = 0;  // Only where the words are given: how much worse it fits than the chosen entry.
  const char* features = nullptr;

  // The part of speech, its subclass, the conjugation and the form: "動詞,*,母音動詞,タ形".
  [[nodiscard]] std::string_view tag() const;
  // Both are empty for a guess.
  [[nodiscard]] std::string_view lemma() const;
  [[nodiscard]] std::string_view reading() const;
  // On its meaning and origin, with spaces between them.
  [[nodiscard]] std::string_view notes() const;
};

// Every entry that fits somewhere in `normal`, which is as text::Characters spells it, in order of
// their starts. With `ends`, only those for the words that end at these bytes. Throws InputError if
// there is no dictionary.
[[nodiscard]] std::vector<Listing> look_up(const std::string& normal,
                                           std::span<const std::size_t> ends = {});

// What look_up() would throw, if anything.
[[nodiscard]] std::optional<Diagnostic> missing_dictionary();
// Throws that.
void require_dictionary();

}  // namespace kumiko::parsing
