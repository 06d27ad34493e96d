#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "corpus_io/document.h"
#include "models/japanese/gold_arguments.h"
#include "models/scorer.h"

// The field's standard measure of Japanese predicate-argument analysis, as in cohesion-tools.

namespace kumiko {

enum class PredicateChoice : std::uint8_t {
  inflected,    // See is_inflected().
  all,          // Every phrase.
  annotated,    // Phrases that the gold file marks as predicates or gives a scored case.
  uninflected,  // Those that are not inflected, such as event nouns.
};

struct ScoreSettings {
  std::vector<std::string> cases{std::begin(kStandardCases), std::end(kStandardCases)};
  std::vector<std::string> referents = {"著者", "読者", "不特定:人"};
  PredicateChoice predicates = PredicateChoice::inflected;
  // If set, the arguments that it refuses are not counted, whether gold or the system's.
  std::function<bool(int predicate, const Filler& filler)> counts;
};

// Whether the phrase holds a 動詞, 形容詞 or 判定詞 morpheme.
[[nodiscard]] bool is_inflected(const Document& document, int phrase);

[[nodiscard]] bool is_scored_predicate(const Document& gold, int phrase,
                                       const ScoreSettings& settings);

// Categories that are reported together.
struct CategoryGroup {
  std::string_view name;
  unsigned categories;  // Bit n stands for ArgumentCategory n.
};
namespace category_groups {
inline constexpr CategoryGroup kOvert{"overt", 0b00001};
inline constexpr CategoryGroup kDep{"dep", 0b00010};  // "Case analysis" in the papers.
inline constexpr CategoryGroup kZeroWithin{"zero_within", 0b00100};
inline constexpr CategoryGroup kZeroAcross{"zero_across", 0b01000};
inline constexpr CategoryGroup kZeroEndophora{"zero_endophora", 0b01100};
inline constexpr CategoryGroup kExophora{"exophora", 0b10000};
inline constexpr CategoryGroup kZero{"zero", 0b11100};
inline constexpr CategoryGroup kDepZero{"dep_zero", 0b11110};
inline constexpr CategoryGroup kAll{"all", 0b11111};
inline constexpr std::array kReported = {kOvert,    kDep,  kZeroWithin, kZeroAcross, kZeroEndophora,
                                         kExophora, kZero, kDepZero,    kAll};
}  // namespace category_groups

// Counts for a document, or for one of its predicates.
struct ArgumentScore {
  // By position in ScoreSettings::cases, then by ArgumentCategory.
  std::vector<std::array<Tally, kArgumentCategories>> by_case;

  // Over all cases, unless one is given.
  [[nodiscard]] Tally total(const CategoryGroup& group,
                            std::optional<std::size_t> case_index = {}) const;
};

// Adds the counts of one phrase, if it is scored. `system` holds only relations from that phrase.
void score_predicate(const GoldArguments& gold, int predicate, std::span<const Arc> system,
                     const ScoreSettings& settings, ArgumentScore& score);

// `system` is in any order and numbers phrases as `gold` does. A slot's first argument counts.
[[nodiscard]] ArgumentScore score_arguments(const Document& gold, std::span<const Arc> system,
                                            const ScoreSettings& settings);

// Both throw InputError if the two documents' phrases differ.
void require_same_phrases(const Document& gold, const Document& system);
[[nodiscard]] ArgumentScore score_arguments(const Document& gold, const Document& system,
                                            const ScoreSettings& settings);

}  // namespace kumiko
