#include "models/japanese/measure.h"

#include "models/japanese/cohesion.h"
#include "models/japanese/paper_measures.h"
#include "models/japanese/relation_scorer.h"
#include "models/japanese/scorer.h"
#include "models/japanese/text.h"

namespace kumiko::japanese {
namespace {

constexpr auto kPredicateChoices = std::to_array<std::pair<std::string_view, PredicateChoice>>({
    {"inflected", PredicateChoice::inflected},
    {"uninflected", PredicateChoice::uninflected},
    {"annotated", PredicateChoice::annotated},
    {"all", PredicateChoice::all},
});

std::vector<std::string> split_list(std::string_view text) {
  std::vector<std::string> items;
  for_each_piece(text, ", ", [&](std::string_view item) {
    if (item == "ガ2") item = "ガ２";
    if (std::ranges::find(items, item) == items.end()) items.emplace_back(item);
  });
  return items;
}

std::string join_list(const std::vector<std::string>& items) {
  std::string text;
  for (const std::string& item : items) text.append(text.empty() ? "" : ",").append(item);
  return text;
}

PredicateChoice predicate_choice(std::string_view name) {
  for (const auto& [known, choice] : kPredicateChoices) {
    if (known == name) return choice;
  }
  throw UsageError(option("predicates") + " takes inflected, uninflected, annotated or all");
}

ScoreSettings settings_from(const NamedValues& options, ScoreSettings settings) {
  for (const auto& [name, value] : options) {
    if (name == "cases") {
      settings.cases = split_list(value);
    } else if (name == "referents") {
      settings.referents = split_list(value);
    } else if (name == "predicates") {
      settings.predicates = predicate_choice(value);
    } else if (!is_one_of(name, "headline", "measure", "word-list", "juman-dic")) {
      throw UsageError("the measure for Japanese has no option " + option(name));
    }
  }
  if (settings.cases.empty())
    throw UsageError(option("cases") + " needs a case, as in " + option("cases", "ガ,ヲ"));
  return settings;
}

class StandardScorer : public RelationScorer {
 public:
  explicit StandardScorer(const NamedValues& options)
      : variant_(measure_variant(options)), settings_(settings_from(options, variant_.defaults)) {
    const auto chosen = options.find("headline");
    const std::string_view headline = chosen == options.end() ? variant_.headline : chosen->second;
    std::vector groups(category_groups::kReported.begin(), category_groups::kReported.end());
    groups.insert(groups.end(), variant_.further_groups.begin(), variant_.further_groups.end());
    for (std::size_t row = 0; row <= settings_.cases.size(); ++row) {
      for (const CategoryGroup& group : groups) {
        if (!case_of(row) && group.name == headline) headline_ = measures_.size();
        measures_.push_back({case_of(row) ? settings_.cases[row] : "all", std::string(group.name)});
      }
    }
    if (measures_[headline_].category != headline) {
      throw UsageError(option("headline") +
                       " takes a category of the table of scores, such as zero");
    }
  }

  [[nodiscard]] NamedValues settings() const override {
    NamedValues values = {{"cases", join_list(settings_.cases)},
                          {"referents", join_list(settings_.referents)}};
    for (const auto& [name, choice] : kPredicateChoices) {
      if (choice == settings_.predicates) values["predicates"] = name;
    }
    if (!variant_.name.empty()) values["measure"] = variant_.name;
    return values;
  }
  [[nodiscard]] ArcScorer arc_scorer(const Document& gold) const override {
    return [this, settings = settings_for(gold),
            arguments = GoldArguments(gold, settings_.referents)](std::span<const Arc> arcs) {
      ArgumentScore score;
      score_predicate(arguments, arcs.front().source, arcs, settings, score);
      return tallies(score, {});
    };
  }

 private:
  [[nodiscard]] ScoreSettings settings_for(const Document& gold) const {
    ScoreSettings settings = settings_;
    if (variant_.narrow) variant_.narrow(gold, settings);
    return settings;
  }

  [[nodiscard]] std::vector<Tally> score_relations(const Document& gold,
                                                   std::span<const Arc> system) const override {
    const ScoreSettings settings = settings_for(gold);
    return tallies(score_arguments(gold, system, settings),
                   variant_.further ? variant_.further(gold, system, settings) : ArgumentScore());
  }

  // The row after the cases is their total.
  [[nodiscard]] std::optional<std::size_t> case_of(std::size_t row) const {
    return row < settings_.cases.size() ? std::optional(row) : std::nullopt;
  }

  [[nodiscard]] std::vector<Tally> tallies(const ArgumentScore& score,
                                           const ArgumentScore& further) const {
    std::vector<Tally> cells;
    cells.reserve(measures_.size());
    for (std::size_t row = 0; row <= settings_.cases.size(); ++row) {
      for (const CategoryGroup& group : category_groups::kReported) {
        cells.push_back(score.total(group, case_of(row)));
      }
      for (const CategoryGroup& group : variant_.further_groups) {
        cells.push_back(further.total(group, case_of(row)));
      }
    }
    return cells;
  }

  MeasureVariant variant_;
  ScoreSettings settings_;
};

}  // namespace

std::unique_ptr<Scorer> make_scorer(const NamedValues& options) {
  const auto chosen = options.find("measure");
  if (chosen == options.end() || chosen->second != "cohesion")
    return std::make_unique<StandardScorer>(options);
  if (options.contains("predicates")) {
    throw UsageError(option("measure", "cohesion") + " scores all phrases, so it cannot go with " +
                     option("predicates"));
  }
  const ScoreSettings settings = settings_from(options, {});
  const auto headline = options.find("headline");
  return make_cohesion_scorer(
      settings,
      {{"cases", join_list(settings.cases)}, {"referents", join_list(settings.referents)}, *chosen},
      headline == options.end() ? "all" : headline->second);
}

std::vector<TaskOption> measure_options() {
  return {{"measure",
           "cohesion adds event nouns, bridging and coreference; sasano and yoshikawa are those "
           "papers'"},
          {"cases", "The cases to score (default: ガ,ヲ,ニ,ガ２)"},
          {"referents", "The exophoric referents to score (default: 著者,読者,不特定:人)"},
          {"predicates",
           "The phrases to score: inflected (the default), uninflected, annotated or all"},
          {"headline", "The category whose F --dev and --tune go by, such as zero (default: all)"}};
}

}  // namespace kumiko::japanese
