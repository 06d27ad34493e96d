#include "models/japanese/paper_measures.h"

#include <algorithm>
#include <memory>

#include "models/japanese/frames/dependents.h"
#include "models/japanese/labels.h"
#include "models/japanese/lexicon_words.h"

namespace kumiko::japanese {
namespace {

ScoreSettings three_cases_in_the_text(PredicateChoice predicates) {
  return {.cases = {"ガ", "ヲ", "ニ"}, .referents = {}, .predicates = predicates};
}

bool is_person(const WordClasses& classes, const PhraseForm& form) {
  bool found = false;
  for_each_piece(classes.categories(form), ";",
                 [&](std::string_view name) { found |= name == "人"; });
  return found;
}

std::shared_ptr<const Lexicon> read_words(const NamedValues& options) {
  const ResourceKind* kind = &WordClasses::kind();
  std::vector<TaskSection> sections;
  return std::make_shared<const Lexicon>(std::span(&kind, 1), sections, Program(), options,
                                         nullptr);
}

// An experiment makes scorers for each of its models, so the system's dictionary is read only once.
std::shared_ptr<const Lexicon> words_for(const NamedValues& options) {
  if (options.contains("word-list") || options.contains("juman-dic")) return read_words(options);
  static const std::shared_ptr<const Lexicon> dictionary = read_words({});
  return dictionary;
}

// Sasano and Kurohashi score the omitted arguments of verbs and adjectives that the text mentions,
// and report apart on those that are persons.
MeasureVariant sasano(const NamedValues& options) {
  const std::shared_ptr<const Lexicon> words = words_for(options);
  const auto leave_out_copulas = [](const Document& gold, ScoreSettings& settings) {
    settings.counts = [forms = phrase_forms(gold)](int p, const Filler&) {
      return !frames::is_copula(forms[p]);
    };
  };
  const auto score_persons = [words](const Document& gold, std::span<const Arc> system,
                                     const ScoreSettings& settings) {
    const std::vector<PhraseForm> forms = phrase_forms(gold);
    const auto counts = [&](int p, const Filler& filler) {
      return filler.phrase != kNoIndex && settings.counts(p, filler) &&
             is_person(words->get<WordClasses>(), forms[filler.phrase]);
    };
    return score_arguments(gold, system,
                           {settings.cases, settings.referents, settings.predicates, counts});
  };
  return {.name = "sasano",
          .defaults = three_cases_in_the_text(PredicateChoice::inflected),
          .headline = category_groups::kZeroEndophora.name,
          .narrow = leave_out_copulas,
          .further = score_persons,
          .further_groups = {{"persons_within", category_groups::kZeroWithin.categories}}};
}

// Yoshikawa et al. count atoms within the sentence: a slot has one right filler, and every filler
// that a system gives it counts.
ArgumentScore score_atoms(const Document& document, std::span<const Arc> system,
                          const ScoreSettings& settings) {
  const GoldArguments gold(document, {});
  ArgumentScore score;
  score.by_case.resize(settings.cases.size());
  for (std::size_t at = 0; at < settings.cases.size(); ++at) {
    const std::string& name = settings.cases[at];
    const auto tally = [&](int p, const Filler& filler) -> Tally& {
      return score.by_case[at][static_cast<int>(category_of(document, p, name, filler))];
    };
    const auto sentence_of = [&](int p) {
      return document.sentences[document.phrases[p].sentence].phrases;
    };
    std::vector<std::optional<Filler>> right(document.phrases.size());
    for (int p = 0; p < std::ssize(right); ++p) {
      if (is_scored_predicate(document, p, settings))
        right[p] = best_filler(gold, p, name, sentence_of(p));
      if (right[p]) ++tally(p, *right[p]).gold;
    }
    for (const Arc& arc : system) {
      if (arc.type != name || !sentence_of(arc.source).contains(arc.target)) continue;
      const Filler filler = filler_of(arc);
      const bool is_right = right[arc.source] == filler;
      if (is_right) right[arc.source].reset();  // A repeated answer is right only once.
      tally(arc.source, filler) += {.correct = is_right ? 1 : 0, .system = 1};
    }
  }
  return score;
}

MeasureVariant yoshikawa() {
  using namespace category_groups;
  return {.name = "yoshikawa",
          .defaults = three_cases_in_the_text(PredicateChoice::annotated),
          .further = score_atoms,
          .further_groups = {{"atoms_dep", kOvert.categories | kDep.categories},
                             {"atoms_zero", kZeroWithin.categories}}};
}

}  // namespace

MeasureVariant measure_variant(const NamedValues& options) {
  const auto chosen = options.find("measure");
  if (chosen == options.end()) return {};
  if (chosen->second == "sasano") return sasano(options);
  if (chosen->second == "yoshikawa") return yoshikawa();
  throw UsageError(option("measure") + " takes cohesion, sasano or yoshikawa");
}

}  // namespace kumiko::japanese
