#include "models/japanese/scorer.h"

#include <fmt/core.h>

#include <algorithm>

#include "corpus_io/fields.h"

namespace kumiko {
namespace {

using CategoryCounts = std::array<Tally, kArgumentCategories>;

void count_slot(const GoldArguments& gold, int predicate, std::string_view case_name,
                std::span<const Arc> system, const ScoreSettings& settings,
                CategoryCounts& counts) {
  const auto add = [&](const GoldArgument& argument, const Tally& more) {
    if (settings.counts && !settings.counts(predicate, argument.filler)) return;
    counts[static_cast<int>(argument.category)] += more;
  };
  const auto answer = std::ranges::find_if(system, [&](const Arc& relation) {
    return relation.type == case_name && !relation.optional &&
           gold.is_scored(predicate, filler_of(relation));
  });
  if (answer != system.end()) {
    const Filler filler = filler_of(*answer);
    if (const std::optional<GoldArgument> match = gold.accepts(predicate, case_name, filler)) {
      add(*match, {.correct = 1, .system = 1, .gold = 1});
      return;
    }
    add({filler, category_of(gold.document(), predicate, case_name, filler)}, {.system = 1});
  }
  const std::vector<GoldArgument> strict = gold.strict(predicate, case_name);
  if (!strict.empty()) add(strict.front(), {.gold = 1});
}

}  // namespace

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

bool is_inflected(const Document& document, int phrase) {
  return std::ranges::any_of(document.tokens_of(phrase), [](const Token& token) {
    return is_one_of(token.pos, "動詞", "形容詞", "判定詞");
  });
}

bool is_scored_predicate(const Document& gold, int phrase, const ScoreSettings& settings) {
  if (settings.predicates == PredicateChoice::all) return true;
  if (settings.predicates == PredicateChoice::inflected) return is_inflected(gold, phrase);
  if (settings.predicates == PredicateChoice::uninflected) return !is_inflected(gold, phrase);
  return !gold.phrases[phrase].sense.empty() ||
         std::ranges::any_of(relations_of(gold.relations, phrase), [&](const Arc& relation) {
           return std::ranges::find(settings.cases, relation.type) != settings.cases.end();
         });
}

Tally ArgumentScore::total(const CategoryGroup& group,
                           std::optional<std::size_t> case_index) const {
  Tally sum;
  for (std::size_t at = 0; at < by_case.size(); ++at) {
    if (case_index.value_or(at) != at) continue;
    for (int category = 0; category < kArgumentCategories; ++category) {
      if ((group.categories >> category & 1) != 0) sum += by_case[at][category];
    }
  }
  return sum;
}

void score_predicate(const GoldArguments& gold, int predicate, std::span<const Arc> system,
                     const ScoreSettings& settings, ArgumentScore& score) {
  if (!is_scored_predicate(gold.document(), predicate, settings)) return;
  score.by_case.resize(settings.cases.size());
  for (std::size_t at = 0; at < settings.cases.size(); ++at) {
    count_slot(gold, predicate, settings.cases[at], system, settings, score.by_case[at]);
  }
}

ArgumentScore score_arguments(const Document& gold, std::span<const Arc> system,
                              const ScoreSettings& settings) {
  std::vector<Arc> answers(system.begin(), system.end());
  std::ranges::stable_sort(answers, {}, &Arc::source);
  const GoldArguments arguments(gold, settings.referents);
  ArgumentScore score;
  for (int predicate = 0; predicate < std::ssize(gold.phrases); ++predicate) {
    score_predicate(arguments, predicate, relations_of(answers, predicate), settings, score);
  }
  return score;
}

ArgumentScore score_arguments(const Document& gold, const Document& system,
                              const ScoreSettings& settings) {
  require_same_phrases(gold, system);
  return score_arguments(gold, system.relations, settings);
}

}  // namespace kumiko
