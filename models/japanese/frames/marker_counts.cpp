#include "models/japanese/frames/marker_counts.h"

#include "models/japanese/frames/dependents.h"
#include "models/japanese/linguistics.h"

namespace kumiko::frames {
namespace {

constexpr std::string_view kAnyMarker = "*";
constexpr std::string_view kUses = "uses";
constexpr std::string_view kNoCase = "none";

void count_use(const Document& document, const std::vector<PhraseForm>& forms,
               const GoldArguments& gold, int p, std::span<const std::string> cases, int fold,
               FoldedCounts::Builder& builder) {
  builder.add(kAnyMarker, kUses, fold);
  for (const Dependent& dependent : dependents_of(document, forms, p)) {
    const auto filled = std::ranges::find_if(cases, [&](const std::string& case_name) {
      return gold.accepts(p, case_name, Filler{dependent.phrase}).has_value();
    });
    builder.add(dependent.marker, filled == cases.end() ? kNoCase : *filled, fold);
    if (filled != cases.end()) builder.add(kAnyMarker, *filled, fold);
  }
}

std::string make_marker_counts(const ResourceInput& input) {
  const japanese::Linguistics linguistics(input);
  FoldedCounts::Builder builder;
  for (const Document& document : input.training) {
    const std::vector<PhraseForm> forms = linguistics.forms_of(document);
    const std::vector<bool> is_predicate = linguistics.predicates_of(document, forms);
    const GoldArguments gold(document, {});
    const int fold = fold_of(document);
    for (int p = 0; p < std::ssize(forms); ++p) {
      if (!is_predicate[p]) continue;
      count_use(document, forms, gold, p, linguistics.labels().cases, fold, builder);
    }
  }
  return builder.bytes();
}

}  // namespace

const ResourceKind& MarkerCounts::kind() {
  static const ResourceKind kind{.name = "marker counts",
                                 .counted = true,
                                 .needs = {&japanese::LinguisticFiles::kind()},
                                 .make = make_marker_counts,
                                 .load = load_folded_counts<MarkerCounts>};
  return kind;
}

double MarkerCounts::count(std::string_view marker, std::string_view label, int fold) const {
  return counts.find(marker, fold)[counts.labels().find(label)];
}

// Both keep a little for a marker never seen, which is likelier to fill no case.
double MarkerCounts::given_case(std::string_view marker, std::string_view case_name,
                                int hidden_fold) const {
  return (count(marker, case_name, hidden_fold) + 0.1) /
         (count(kAnyMarker, case_name, hidden_fold) + 1);
}

double MarkerCounts::without_case(std::string_view marker, int hidden_fold) const {
  return (count(marker, kNoCase, hidden_fold) + 0.5) / (count(kAnyMarker, kUses, hidden_fold) + 1);
}

}  // namespace kumiko::frames
