#include "models/japanese/lexicon_fillers.h"

#include "models/japanese/labels.h"
#include "models/japanese/lexicon_words.h"
#include "models/japanese/linguistics.h"

namespace kumiko::japanese {
namespace {

using By = FillerCounts::By;

class Counter {
 public:
  explicit Counter(const ResourceInput& input)
      : classes_(input.lexicon.get<WordClasses>()),
        linguistics_(input),
        labels_(linguistics_.labels()) {}

  void count(const Document& document) {
    fold_ = fold_of(document);
    const std::vector<PhraseForm> forms = linguistics_.forms_of(document);
    const std::vector<bool> is_predicate = linguistics_.predicates_of(document, forms);
    const GoldArguments gold(document, labels_.referents);
    const IndexRange all{0, static_cast<int>(forms.size())};
    for (int p = all.begin; p < all.end; ++p) {
      if (!is_predicate[p]) continue;
      predicate_ = forms[p].stem_and_voice();
      add(By::anything, {}, FillerCounts::kUses);
      for (const std::string& case_name : labels_.cases) {
        if (const auto filler = best_filler(gold, p, case_name, all)) {
          add_filler(*filler, forms, case_name);
        }
      }
    }
  }

  [[nodiscard]] std::string bytes() const { return builder_.bytes(); }

 private:
  void add_filler(const Filler& filler, const std::vector<PhraseForm>& forms,
                  std::string_view case_name) {
    add(By::anything, {}, case_name);
    if (filler.phrase == kNoIndex) return add(By::referent, filler.referent, case_name);
    add(By::phrase, {}, case_name);
    add(By::stem, forms[filler.phrase].stem, case_name);
    for_each_piece(classes_.categories(forms[filler.phrase]), ";",
                   [&](std::string_view category) { add(By::category, category, case_name); });
  }

  void add(By by, std::string_view value, std::string_view label) {
    builder_.add(FillerCounts::write_key(key_, predicate_, by, value), label, fold_);
    if (by == By::stem) return;
    builder_.add(FillerCounts::write_key(key_, FillerCounts::kAnyPredicate, by, value), label,
                 fold_);
  }

  const WordClasses& classes_;
  const Linguistics linguistics_;
  const LabelSet& labels_;
  FoldedCounts::Builder builder_;
  int fold_ = kNoFold;
  std::string predicate_;
  std::string key_;
};

std::string make_filler_counts(const ResourceInput& input) {
  Counter counter(input);
  for (const Document& document : input.training) counter.count(document);
  return counter.bytes();
}

}  // namespace

const ResourceKind& FillerCounts::kind() {
  static const ResourceKind kind{.name = "filler counts",
                                 .counted = true,
                                 .needs = {&WordClasses::kind(), &LinguisticFiles::kind()},
                                 .make = make_filler_counts,
                                 .load = load_folded_counts<FillerCounts>};
  return kind;
}

const std::string& FillerCounts::write_key(std::string& key, std::string_view predicate, By by,
                                           std::string_view value) {
  key.assign(predicate) += '\t';
  return (key += static_cast<char>(by)).append(value);
}

}  // namespace kumiko::japanese
