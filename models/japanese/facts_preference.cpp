// Selectional preference: what the cases of a predicate held in the training documents.

#include <cmath>
#include <utility>

#include "models/japanese/facts.h"
#include "models/japanese/lexicon_fillers.h"
#include "models/japanese/lexicon_words.h"

namespace kumiko::japanese {
namespace {

using By = FillerCounts::By;

// A category that holds a smaller share of a slot's fillers is taken for noise.
constexpr double kMatchingShare = 0.1;
// A predicate's counts are smoothed with this many made-up uses of an average predicate.
constexpr double kPriorUses = 2;

// The counts as one scene may see them.
class Preferences {
 public:
  struct Case {
    std::string_view name;
    std::uint32_t label;
  };

  explicit Preferences(const Scene& scene)
      : scene_(scene), counts_(scene.lexicon.get<FillerCounts>().counts) {
    for (const std::string& name : scene.labels.cases) {
      cases_.push_back({name, counts_.labels().find(name)});
    }
  }

  // Calls visit(p) for each predicate, which of() is about meanwhile.
  template <class Visit>
  void for_each_predicate(Visit visit) {
    for (const int p : scene_.predicates) {
      predicate_ = scene_.forms[p].stem_and_voice();
      visit(p);
    }
  }

  FoldedCounts::Row of(By by, std::string_view value = {}) { return find(predicate_, by, value); }
  FoldedCounts::Row of_all(By by, std::string_view value = {}) {
    return find(FillerCounts::kAnyPredicate, by, value);
  }
  [[nodiscard]] const std::vector<Case>& cases() const { return cases_; }
  [[nodiscard]] std::uint32_t uses() const { return counts_.labels().find(FillerCounts::kUses); }

  // Calls visit(p, case, rate) with the smoothed share of each predicate's uses in which the case
  // has such a filler.
  template <class Visit>
  void for_each_rate(By by, std::string_view value, Visit visit) {
    const std::uint32_t use = uses();
    const FoldedCounts::Row anywhere = of_all(by, value);
    const double all_uses = of_all(By::anything)[use] + 1;
    std::vector<double> averages;
    averages.reserve(cases_.size());
    for (const Case& slot : cases_) averages.push_back(anywhere[slot.label] / all_uses);
    for_each_predicate([&](int p) {
      const FoldedCounts::Row here = of(by, value);
      const double own_uses = of(By::anything)[use];
      for (std::size_t i = 0; i < cases_.size(); ++i) {
        visit(p, cases_[i].name,
              (here[cases_[i].label] + kPriorUses * averages[i]) / (own_uses + kPriorUses));
      }
    });
  }

 private:
  FoldedCounts::Row find(std::string_view predicate, By by, std::string_view value) {
    return counts_.find(FillerCounts::write_key(key_, predicate, by, value), scene_.hidden_fold);
  }

  const Scene& scene_;
  const FoldedCounts& counts_;
  std::vector<Case> cases_;
  std::string predicate_;
  std::string key_;
};

// Calls visit(p, a, category, fillers) for each category of each phrase in each predicate's
// context. `fillers` counts all the phrases that filled the predicate's cases.
template <class Visit>
void for_each_category(const Scene& scene, Preferences& preferences, Visit visit) {
  const auto& classes = scene.lexicon.get<WordClasses>();
  std::vector<std::string_view> categories;
  for (int a = scene.phrases.begin; a < scene.phrases.end; ++a) {
    categories.push_back(classes.categories(scene.forms[a]));
  }
  preferences.for_each_predicate([&](int p) {
    const FoldedCounts::Row fillers = preferences.of(By::phrase);
    const IndexRange context = scene.context(p);
    for (int a = context.begin; a < context.end; ++a) {
      if (a == p) continue;
      for_each_piece(categories[a - scene.phrases.begin], ";",
                     [&](std::string_view category) { visit(p, a, category, fillers); });
    }
  });
}

template <bool kByCase>
void matches(const Scene& scene, AtomWriter& out) {
  Preferences preferences(scene);
  const auto add = [&](int p, int a, std::string_view category, FoldedCounts::Row fillers) {
    const FoldedCounts::Row counts = preferences.of(By::category, category);
    for (const Preferences::Case& slot : preferences.cases()) {
      const double count = counts[slot.label];
      if (count == 0 || count < kMatchingShare * fillers[slot.label]) continue;
      if constexpr (kByCase) {
        out.add(At{p}, At{a}, slot.name);
      } else {
        out.add(At{p}, At{a});
      }
    }
  };
  for_each_category(scene, preferences, add);
}

// The pointwise mutual information of a slot and a category; 0, and left out, for an unseen slot.
void category_affinities(const Scene& scene, AtomWriter& out) {
  Preferences preferences(scene);
  const FoldedCounts::Row all_fillers = preferences.of_all(By::phrase);
  int predicate = kNoIndex;
  std::vector<std::string_view> done;
  const auto add = [&](int p, int /*a*/, std::string_view category, FoldedCounts::Row fillers) {
    if (std::exchange(predicate, p) != p) done.clear();
    if (std::ranges::find(done, category) != done.end()) return;
    done.push_back(category);
    const FoldedCounts::Row here = preferences.of(By::category, category);
    const FoldedCounts::Row anywhere = preferences.of_all(By::category, category);
    for (const Preferences::Case& slot : preferences.cases()) {
      const double total = fillers[slot.label];
      if (total == 0) continue;
      const double average = (anywhere[slot.label] + 1) / (all_fillers[slot.label] + 1);
      const double share = (here[slot.label] + kPriorUses * average) / (total + kPriorUses);
      out.add(At{p}, category, slot.name, std::log(share / average));
    }
  };
  for_each_category(scene, preferences, add);
}

void filler_counts(const Scene& scene, AtomWriter& out) {
  Preferences preferences(scene);
  preferences.for_each_predicate([&](int p) {
    const IndexRange context = scene.context(p);
    for (int a = context.begin; a < context.end; ++a) {
      if (a == p) continue;
      const FoldedCounts::Row counts = preferences.of(By::stem, scene.forms[a].stem);
      for (const Preferences::Case& slot : preferences.cases()) {
        const int count = static_cast<int>(counts[slot.label]);
        if (count > 0) out.add(At{p}, At{a}, slot.name, count);
      }
    }
  });
}

void predicate_counts(const Scene& scene, AtomWriter& out) {
  Preferences preferences(scene);
  preferences.for_each_predicate([&](int p) {
    out.add(At{p}, static_cast<int>(preferences.of(By::anything)[preferences.uses()]));
  });
}

void fill_rates(const Scene& scene, AtomWriter& out) {
  Preferences(scene).for_each_rate(
      By::anything, {}, [&](int p, std::string_view r, double rate) { out.add(At{p}, r, rate); });
}

void exophor_rates(const Scene& scene, AtomWriter& out) {
  Preferences preferences(scene);
  for (const std::string& name : scene.labels.referents) {
    preferences.for_each_rate(By::referent, name, [&](int p, std::string_view r, double rate) {
      out.add(At{p}, Filler{.referent = name}, r, rate);
    });
  }
}

}  // namespace

std::vector<Fact> preference_facts() {
  const ResourceKind* counts = &FillerCounts::kind();
  return {
      {"goiMatch", "Int Int",
       "A category of a makes up a tenth or more of the fillers of some case of p in training",
       "goiMatch(3, 0)", matches<false>, counts},
      {"goiMatchCase", "Int Int Role", "Each case for which goiMatch holds",
       R"(goiMatchCase(3, 0, "ガ"))", matches<true>, counts},
      {"categoryAffinity", "Int Category Role Double",
       "The log of how much likelier the category is in this case of p than in that of any "
       "predicate",
       R"(categoryAffinity(3, "人", "ガ", 0.8))", category_affinities, counts},
      {"fillerCount", "Int Int Role Int", "How often a's stem filled this case of p, if ever",
       R"(fillerCount(3, 1, "ヲ", 2))", filler_counts, counts},
      {"predicateCount", "Int Int", "How often p occurred in training, in this voice",
       "predicateCount(3, 12)", predicate_counts, counts},
      {"fillRate", "Int Role Double", "The smoothed share of those uses that fill the case",
       R"(fillRate(3, "ヲ", 0.9))", fill_rates, counts},
      {"exophorRate", "Int Int Role Double", "The share that fill it with the exophoric referent",
       R"(exophorRate(3, -1, "ガ", 0.4))", exophor_rates, counts},
  };
}

}  // namespace kumiko::japanese
