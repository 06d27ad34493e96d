#include "models/japanese/cohesion.h"

#include <algorithm>
#include <array>
#include <set>

#include "base/error.h"
#include "models/japanese/relation_scorer.h"

namespace kumiko::japanese {
namespace {

constexpr std::array<std::string_view, 5> kCohesionRows = {"predicates", "event_nouns", "bridging",
                                                           "coreference", "all"};
constexpr std::array<std::string_view, 3> kCohesionCategories = {"endophora", "exophora", "all"};

struct ByReach {
  Tally endophora;
  Tally exophora;
};

ByReach by_reach(const ArgumentScore& score) {
  using namespace category_groups;
  return {score.total({"", kAll.categories & ~kExophora.categories}), score.total(kExophora)};
}

// Counts each phrase that corefers with an earlier one or a referent, by the gold or by the system.
// It is right if the two agree on any of those.
class CoreferenceCount {
 public:
  CoreferenceCount(const Document& gold, std::span<const Arc> system,
                   std::span<const std::string> referents)
      : referents_(referents),
        gold_(gold.phrases.size(), gold.relations),
        system_(gold.phrases.size(), system),
        seen_in_gold_(gold_.size()),
        seen_in_system_(system_.size()) {
    for (int phrase = 0; phrase < std::ssize(gold.phrases); ++phrase) {
      count(phrase);
      note_as_seen(phrase);
    }
  }

  ByReach counts;

 private:
  // What a phrase's entities hold before it.
  struct Earlier {
    bool phrase = false;
    bool referent = false;
  };

  [[nodiscard]] std::string_view scored_referent(const Entities& entities, int entity) const {
    const std::string_view kind = referent_kind(entities[entity].referent);
    return std::ranges::count(referents_, kind) > 0 ? kind : "";
  }

  [[nodiscard]] Earlier earlier(const Entities& entities, const std::vector<bool>& seen,
                                int phrase) const {
    Earlier found;
    for (const Entities::Member& entity : entities.of_phrase(phrase)) {
      if (entity.near) continue;
      found.phrase |= seen[entity.index];
      found.referent |= !scored_referent(entities, entity.index).empty();
    }
    return found;
  }

  [[nodiscard]] Earlier agreed(int phrase) const {
    Earlier found;
    for (const Entities::Member& answer : system_.of_phrase(phrase)) {
      if (answer.near) continue;
      const std::string_view referent = scored_referent(system_, answer.index);
      for (const Entities::Member& truth : gold_.of_phrase(phrase)) {
        found.phrase |= seen_in_both_.contains({answer.index, truth.index});
        found.referent |= !referent.empty() && referent == scored_referent(gold_, truth.index);
      }
    }
    return found;
  }

  void count(int phrase) {
    const auto add = [&](Earlier found, const Tally& more) {
      if (found.phrase || found.referent)
        (found.phrase ? counts.endophora : counts.exophora) += more;
      return found.phrase || found.referent;
    };
    if (add(agreed(phrase), {.correct = 1, .system = 1, .gold = 1})) return;
    add(earlier(system_, seen_in_system_, phrase), {.system = 1});
    add(earlier(gold_, seen_in_gold_, phrase), {.gold = 1});
  }

  void note_as_seen(int phrase) {
    for (const Entities::Member& truth : gold_.of_phrase(phrase)) {
      if (!truth.near) seen_in_gold_[truth.index] = true;
    }
    for (const Entities::Member& answer : system_.of_phrase(phrase)) {
      if (answer.near) continue;
      seen_in_system_[answer.index] = true;
      for (const Entities::Member& truth : gold_.of_phrase(phrase)) {
        if (!truth.near) seen_in_both_.emplace(answer.index, truth.index);
      }
    }
  }

  std::span<const std::string> referents_;
  Entities gold_;
  Entities system_;
  // The entities, and the pairs of the system's and the gold's, that an earlier phrase is fully in.
  // Listing a chain's members for each of them would take quadratic time.
  std::vector<bool> seen_in_gold_;
  std::vector<bool> seen_in_system_;
  std::set<std::pair<int, int>> seen_in_both_;
};

class CohesionScorer : public RelationScorer {
 public:
  CohesionScorer(ScoreSettings settings, NamedValues shown_settings, std::string_view headline)
      : settings_(std::move(settings)), shown_settings_(std::move(shown_settings)) {
    for (const std::string_view row : kCohesionRows) {
      for (const std::string_view category : kCohesionCategories)
        measures_.push_back({std::string(row), std::string(category)});
      if (row == headline) headline_ = measures_.size() - 1;
    }
    if (headline_ == 0) {
      throw UsageError(option("headline") +
                       " takes a label of the table of scores, such as coreference");
    }
  }

  [[nodiscard]] NamedValues settings() const override { return shown_settings_; }

 private:
  [[nodiscard]] std::vector<Tally> score_relations(const Document& gold,
                                                   std::span<const Arc> system) const override {
    const auto arguments = [&](std::vector<std::string> cases, PredicateChoice predicates) {
      return by_reach(
          score_arguments(gold, system, {std::move(cases), settings_.referents, predicates}));
    };
    std::vector<Tally> cells;
    const auto add_row = [&](const ByReach& row) {
      cells.insert(cells.end(),
                   {row.endophora, row.exophora, Tally(row.endophora) += row.exophora});
    };
    ByReach total;
    for (const ByReach& row : {arguments(settings_.cases, PredicateChoice::inflected),
                               arguments(settings_.cases, PredicateChoice::uninflected),
                               arguments({std::string(kBridging)}, PredicateChoice::all),
                               CoreferenceCount(gold, system, settings_.referents).counts}) {
      add_row(row);
      total.endophora += row.endophora;
      total.exophora += row.exophora;
    }
    add_row(total);
    return cells;
  }

  ScoreSettings settings_;
  NamedValues shown_settings_;
};

}  // namespace

std::unique_ptr<Scorer> make_cohesion_scorer(const ScoreSettings& settings,
                                             NamedValues shown_settings,
                                             std::string_view headline) {
  return std::make_unique<CohesionScorer>(settings, std::move(shown_settings), headline);
}

}  // namespace kumiko::japanese
