#pragma once

#include <array>
#include <map>
#include <string_view>
#include <vector>

#include "corpus_io/document.h"

// The key="value" attributes that the NAIST Text Corpus, SynCha and ChaPAS put on morphemes.

namespace kumiko {

struct Attribute {
  std::string_view key;  // In one spelling: "id" for ID, "o" for wo and WO.
  std::string_view value;
  std::string_view text;  // As written. Empty after the last attribute.
};

// Removes the first attribute, whichever separators and quotes are in use.
Attribute take_attribute(std::string_view& attributes);

struct NaistName {
  std::string_view naist;
  std::string_view kyoto;
};
inline constexpr std::array<NaistName, 3> kNaistCases = {{{"ga", "ガ"}, {"o", "ヲ"}, {"ni", "ニ"}}};
inline constexpr std::array<NaistName, 3> kNaistReferents = {
    {{"exo1", "著者"}, {"exo2", "読者"}, {"exog", "不特定:人"}}};

// Both give "" if `names` does not have it.
[[nodiscard]] std::string_view kyoto_name(std::span<const NaistName> names, std::string_view naist);
[[nodiscard]] std::string_view naist_name(std::span<const NaistName> names, std::string_view kyoto);

// For each value of `key`, the phrases that have it, in order.
using PhrasesByValue = std::map<std::string_view, std::vector<int>>;
[[nodiscard]] PhrasesByValue phrases_by_attribute(const Document& document, std::string_view key);

}  // namespace kumiko
