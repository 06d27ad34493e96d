#include "models/japanese/scorer.h"

#include <fmt/core.h>

#include <algorithm>

#include "corpus_io/fields.h"

namespace kumiko {
namespace {

using CategoryCounts = std::array<SlotCounts, kArgumentCategories>;

double ratio(std::int64_t part, std::int64_t whole) {
  return whole == 0 ? 0 : static_cast<double>(part) / static_cast<double>(whole);
}

std::string joined(std::span<const std::string> words) {
  std::string text;
  for (const std::string& word : words) text += (text.empty() ? "" : " ") + word;
  return words.empty() ? "none" : text;
}

void count_slot(const Document& document, const GoldArguments& gold, int predicate,
                std::string_view case_name, std::span<const Arc> system,
                const ScoreSettings& settings, CategoryCounts& counts) {
  const auto add = [&](const GoldArgument& argument, const SlotCounts& more) {
    if (settings.counts && !settings.counts(predicate, argument.filler)) return;
    counts[static_cast<int>(argument.category)] += more;
  };
  const auto answer = std::ranges::find_if(system, [&](const Arc& relation) {
    return relation.type == case_name && !relation.optional &&
           gold.is_scored(predicate, filler_of(relation));
  });
  if (answer != system.end()) {
    const Filler filler = filler_of(*answer);
    const std::vector<GoldArgument> accepted = gold.accepted(predicate, case_name);
    if (const auto match = std::ranges::find(accepted, filler, &GoldArgument::filler);
        match != accepted.end()) {
      add(*match, {.correct = 1, .system = 1, .gold = 1});
      return;
    }
    add({filler, category_of(document, predicate, case_name, filler)}, {.system = 1});
  }
  const std::vector<GoldArgument> strict = gold.strict(predicate, case_name);
  if (!strict.empty()) add(strict.front(), {.gold = 1});
}

void require_same_phrases(const Document& gold, const Document& system) {
  const auto same_words = [&](const Phrase& expected, const Phrase& found) {
    return gold.surface(expected.tokens) == system.surface(found.tokens);
  };
  const auto [expected, found] = std::ranges::mismatch(gold.phrases, system.phrases, same_words);
  if (expected == gold.phrases.end() && found == system.phrases.end()) return;
  const auto describe = [](const Document& document, auto phrase) {
    return phrase == document.phrases.end() ? "no more phrases"
                                            : "'" + document.surface(phrase->tokens) + "'";
  };
  system.refuse(
      found == system.phrases.end() ? system.first_line : system.sentences[found->sentence].line,
      fmt::format("document {} has {} where {} has {}; scoring needs the same base phrases in both",
                  system.id, describe(system, found), gold.file, describe(gold, expected)));
}

}  // namespace

std::string to_string(const ScoreSettings& settings) {
  constexpr std::array kPredicates = {"phrases with a verb, adjective or copula", "all phrases",
                                      "as annotated"};
  return fmt::format("cases: {}; referents: {}; predicates: {}", joined(settings.cases),
                     joined(settings.referents),
                     kPredicates[static_cast<int>(settings.predicates)]);
}

bool is_inflected(const Document& document, int phrase) {
  return std::ranges::any_of(document.tokens_of(phrase), [](const Token& token) {
    return is_one_of(token.pos, "動詞", "形容詞", "判定詞");
  });
}

bool is_scored_predicate(const Document& gold, int phrase, const ScoreSettings& settings) {
  if (settings.predicates == PredicateChoice::all) return true;
  if (settings.predicates == PredicateChoice::inflected) return is_inflected(gold, phrase);
  return !gold.phrases[phrase].sense.empty() ||
         std::ranges::any_of(relations_of(gold.relations, phrase), [&](const Arc& relation) {
           return std::ranges::find(settings.cases, relation.type) != settings.cases.end();
         });
}

SlotCounts& SlotCounts::operator+=(const SlotCounts& other) {
  correct += other.correct;
  system += other.system;
  gold += other.gold;
  return *this;
}

double SlotCounts::precision() const { return ratio(correct, system); }
double SlotCounts::recall() const { return ratio(correct, gold); }
double SlotCounts::f() const { return ratio(2 * correct, system + gold); }

ArgumentScore& ArgumentScore::operator+=(const ArgumentScore& other) {
  by_case.resize(std::max(by_case.size(), other.by_case.size()));
  for (std::size_t at = 0; at < other.by_case.size(); ++at) {
    for (int category = 0; category < kArgumentCategories; ++category) {
      by_case[at][category] += other.by_case[at][category];
    }
  }
  documents += other.documents;
  return *this;
}

SlotCounts ArgumentScore::total(const CategoryGroup& group,
                                std::optional<std::size_t> case_index) const {
  SlotCounts sum;
  for (std::size_t at = 0; at < by_case.size(); ++at) {
    if (case_index.value_or(at) != at) continue;
    for (int category = 0; category < kArgumentCategories; ++category) {
      if ((group.categories >> category & 1) != 0) sum += by_case[at][category];
    }
  }
  return sum;
}

ArgumentScore score_arguments(const Document& gold, std::span<const Arc> system,
                              const ScoreSettings& settings) {
  std::vector<Arc> answers(system.begin(), system.end());
  std::ranges::stable_sort(answers, {}, &Arc::source);
  const GoldArguments arguments(gold, settings.referents);
  ArgumentScore score{std::vector<CategoryCounts>(settings.cases.size()), 1};
  for (int predicate = 0; predicate < std::ssize(gold.phrases); ++predicate) {
    if (!is_scored_predicate(gold, predicate, settings)) continue;
    for (std::size_t at = 0; at < settings.cases.size(); ++at) {
      count_slot(gold, arguments, predicate, settings.cases[at], relations_of(answers, predicate),
                 settings, score.by_case[at]);
    }
  }
  return score;
}

ArgumentScore score_arguments(const Document& gold, const Document& system,
                              const ScoreSettings& settings) {
  require_same_phrases(gold, system);
  return score_arguments(gold, system.relations, settings);
}

}  // namespace kumiko
