#include "workbench/suggest/screening.h"

#include <algorithm>
#include <cmath>
#include <map>

#include "engine/learn/parallel.h"
#include "workbench/suggest/conditions.h"
#include "workbench/suggest/shapes/shapes.h"

namespace kumiko::suggestion {
namespace {

constexpr std::size_t kMostRoots = 48;
constexpr double kLeastStrength = 2;

// A formula that conditions may turn into a rule.
struct Root {
  Candidate plain;
  double promise = 0;
};

struct Finds {
  std::vector<Candidate> candidates;
  std::vector<Root> roots;
  std::size_t plain_count = 0;
  std::size_t tried = 0;
};

template <class Item, class Key>
void keep_best(std::vector<Item>& items, std::size_t most, Key key) {
  std::ranges::stable_sort(items, std::greater(), key);
  items.resize(std::min(items.size(), most));
}

double log_subsets(std::size_t all, std::size_t chosen) {
  double sum = std::log(all);  // For the choice of how many.
  for (std::size_t i = 0; i < chosen; ++i) sum += std::log(all - i) - std::log(i + 1);
  return sum;
}

// Tries one conclusion with bounds of one direction, for all labels, single ones and sets of them.
class LabelSearch {
 public:
  LabelSearch(const Observation& seen, Candidate blank, Finds& finds)
      : seen_(seen), blank_(std::move(blank)), finds_(finds) {}

  void run() && {
    const bool is_count = blank_.conclusion->is_count;
    std::size_t& count = blank_.bound.count = is_count || !blank_.bound.is_upper ? 1 : 0;
    while (try_bound() && is_count && count < kLargestBound) ++count;
    constexpr std::size_t kMostSingles = 3;
    keep_best(general_, 1, &Candidate::merit);
    if (!general_.empty() && general_[0].gold.broken == 0) {
      const auto is_implied = [&](const Candidate& one) {
        return one.bound.count == general_[0].bound.count &&
               (one.bound.is_upper || one.labels[0].of_conclusion == Labels::kAny);
      };
      std::erase_if(singles_, is_implied);
      std::erase_if(sets_, is_implied);
    }
    keep_best(singles_, kMostSingles, &Candidate::merit);
    keep_best(sets_, 2, &Candidate::merit);
    BySide<Bits> all;
    for (const Side side : kSides) all[side] = seen_.cases[side].all;
    for (std::vector<Candidate>* kind : {&general_, &singles_, &sets_}) {
      for (Candidate& candidate : *kind) {
        if (weigh(seen_, all, candidate)) finds_.candidates.push_back(candidate);
      }
    }
    keep_best(roots_, 2, &Root::promise);
    std::ranges::move(roots_, std::back_inserter(finds_.roots));
  }

 private:
  // The labels for which the gold obeys the formula far better than the answers and chance do.
  struct Obeyed {
    std::vector<Labels> labels;
    BySide<Breaches> counts;
    std::size_t out_of = 0;

    void add(const Labels& more, const BySide<Breaches>& own) {
      labels.push_back(more);
      for (const Side side : kSides) counts[side] += own[side];
    }
  };

  // Whether another conclusion says much the same without a list: that the two labels are equal,
  // that they may not differ, or that no label at all may occur.
  [[nodiscard]] bool has_shorter_form(const Obeyed& set) const {
    const Premise& premise = blank_.family->premise;
    const Conclusion& conclusion = *blank_.conclusion;
    const bool is_exclusion = blank_.bound.count == 0;
    if (is_exclusion && set.labels.size() == set.out_of) return true;
    if (set.labels[0].of_premise == Labels::kAny || set.labels[0].of_conclusion == Labels::kAny ||
        premise.variables[premise.label.value()].type !=
            conclusion.variables[conclusion.label.value() - premise.variables.size()].type) {
      return false;
    }
    const auto is_equal = [](const Labels& both) { return both.of_premise == both.of_conclusion; };
    constexpr double kNearlyAll = 0.8;
    const auto unequal_pairs = static_cast<double>(set.out_of) - std::sqrt(set.out_of);
    return std::ranges::all_of(set.labels, is_equal) ||
           (is_exclusion && static_cast<double>(set.labels.size()) >= kNearlyAll * unequal_pairs);
  }

  // Returns whether a larger bound is worth trying.
  bool try_bound() {
    ++finds_.plain_count;
    // A count over the label alone would be left with one atom, and be no global formula.
    const bool is_one_atom =
        blank_.conclusion->is_count && blank_.conclusion->variables.size() == 1;
    const Value targets = is_one_atom ? 0 : seen_.matches[kGold].label_count();
    obeyed_.clear();
    every_target_ = {};
    for (Value target = Labels::kAny; target < targets; ++target) try_target(target, targets);
    for (const auto& [kind, set] : obeyed_) {
      if (set.labels.size() < 2 || has_shorter_form(set)) continue;
      offer(set.labels, set.counts, log_subsets(set.out_of, set.labels.size()), sets_);
    }
    if (blank_.conclusion->is_count && targets > 1) {
      offer(every_target_.labels, every_target_.counts, 0, sets_);
    }
    const Bound bound = blank_.bound;
    const Bits broken =
        seen_.matches[bound.is_upper ? kAnswers : kGold].broken(bound, Labels::kAny);
    return bound.is_upper ? broken.count() > 0 : broken.count() < broken.size();
  }

  void try_target(Value target, Value targets) {
    BySide<Bits> broken;
    for (const Side side : kSides) broken[side] = seen_.matches[side].broken(blank_.bound, target);
    const auto premises = std::ssize(seen_.cases[kGold].by_label);
    Root root{blank_};
    root.plain.labels = {{Labels::kAny, target}};
    const bool is_idle = broken[kAnswers].count() == 0;
    for (Value label = Labels::kAny; label < (is_idle ? 0 : premises); ++label) {
      BySide<Breaches> counts;
      for (const Side side : kSides) {
        const Bits& cases = seen_.cases[side].with_label(label);
        counts[side] = {cases.count(), cases.count_with(broken[side])};
      }
      if (counts[kGold].cases == 0) continue;
      ++finds_.tried;
      if (blank_.conclusion->is_filtered && !is_sharp_limit(label, counts[kGold])) continue;
      const Labels labels{label, target};
      const std::pair kind(label != Labels::kAny, target != Labels::kAny);
      const double choices =
          (kind.first ? std::log(premises) : 0) + (kind.second ? std::log(targets) : 0);
      offer({labels}, counts, choices, kind.first || kind.second ? singles_ : general_);
      if (!kind.first && kind.second) every_target_.add(labels, counts);
      ++obeyed_[kind].out_of;
      if (is_obeyed(counts)) obeyed_[kind].add(labels, counts);
      if (counts[kGold].broken > 0 && strength_of(counts) > root.promise &&
          tie_matters(seen_, seen_.cases[kGold].all, blank_.bound, {&labels, 1})) {
        root.promise = strength_of(counts);
      }
    }
    // With conditions, a conclusion about facts alone would be just another local feature.
    const Conclusion& conclusion = *blank_.conclusion;
    if (root.promise > 0 && !conclusion.is_filtered &&
        std::ranges::count(conclusion.conjuncts, Conjunct::Kind::decision, &Conjunct::kind) > 0) {
      roots_.push_back(std::move(root));
    }
  }

  // A fact that merely makes an atom rare keeps a count low too, and belongs in a local formula.
  // Under a real limit the gold often reaches the bound, and yet hardly ever passes it.
  [[nodiscard]] bool is_sharp_limit(Value label, const Breaches& gold) const {
    constexpr std::size_t kLeastRatio = 20;
    const Bits short_of_it = seen_.matches[kGold].broken({false, blank_.bound.count}, Labels::kAny);
    const std::size_t reached =
        gold.cases - seen_.cases[kGold].with_label(label).count_with(short_of_it);
    return 2 * reached >= gold.cases && reached >= kLeastRatio * (gold.broken + 1);
  }

  static bool is_obeyed(const BySide<Breaches>& counts) {
    constexpr double kHighestRate = 0.1;
    constexpr double kLeastRatio = 3;
    Breaches others = counts[kAnswers];
    others += counts[kChance];
    return counts[kGold].rate() <= std::min(kHighestRate, others.rate() / kLeastRatio) &&
           separation(counts[kGold], others) >= 1;
  }

  void offer(const std::vector<Labels>& labels, const BySide<Breaches>& counts, double choices,
             std::vector<Candidate>& kind) const {
    const double merit = strength_of(counts) - choices;
    if (merit < kLeastStrength || !looks_like_rule(counts[kGold], counts[kAnswers])) return;
    Candidate& candidate = kind.emplace_back(blank_);
    candidate.labels = labels;
    candidate.gold = counts[kGold];
    candidate.merit = merit;
    candidate.choices = choices;
  }

  const Observation& seen_;
  Candidate blank_;
  Finds& finds_;
  std::map<std::pair<bool, bool>, Obeyed> obeyed_;  // By which of the two labels they name.
  Obeyed every_target_;
  std::vector<Candidate> general_;
  std::vector<Candidate> singles_;
  std::vector<Candidate> sets_;
  std::vector<Root> roots_;
};

// Counts the formulas of one family.
class FamilyCounter {
 public:
  FamilyCounter(const Sample& sample, const TrueAtoms& answers, const Family& family)
      : sample_(sample), family_(family), atoms_{&sample.gold, &answers, &sample.chance} {
    for (const Side side : kSides) {
      std::optional<Cases> cases = find_cases(sample, *atoms_[side], family.premise);
      has_cases_ = cases && !cases->rows.empty();
      if (!has_cases_) return;
      cases_[side] = std::move(*cases);
    }
    unlinked_ = unlinked(sample, family.premise, cases_[kGold]);
  }

  void search_labels(Finds& finds) const {
    const auto leaves_no_room = [](const Candidate& one) {
      return !one.conclusion->is_filtered && one.bound.count == 1 && one.gold.broken == 0 &&
             one.labels[0].of_premise == Labels::kAny;
    };
    for (const Conclusion& conclusion : family_.conclusions) {
      // With at most one item in all, a limit on some of them says nothing more.
      if (conclusion.is_filtered && std::ranges::any_of(finds.candidates, leaves_no_room)) continue;
      const std::optional<Observation> seen = observe(conclusion, sample_.chance);
      for (const bool is_upper : {false, true}) {
        if (!seen || (is_upper ? conclusion.name_at_most : conclusion.name_at_least).empty())
          continue;
        LabelSearch(*seen, {&family_, &conclusion, {is_upper}}, finds).run();
      }
    }
  }

  // A fact may settle the conclusion whatever the premise, and then belongs in a local formula. So
  // here chance shuffles only the premise, and such a formula does no better than chance.
  void search_conditions(std::span<const Root> roots, Finds& finds) const {
    const std::vector<Condition> conditions = conditions_on(sample_, family_.premise, cases_);
    for (const Root& root : roots) {
      const Conclusion& conclusion = *root.plain.conclusion;
      const std::optional<Observation> seen =
          observe(conclusion, conclusion.is_count ? sample_.chance : sample_.gold);
      if (!seen) continue;
      std::ranges::move(with_conditions(*seen, conditions, root.plain, finds.tried),
                        std::back_inserter(finds.candidates));
    }
  }

 private:
  [[nodiscard]] std::optional<Observation> observe(const Conclusion& conclusion,
                                                   const TrueAtoms& for_chance) const {
    if (!has_cases_) return std::nullopt;
    Observation seen{sample_, cases_};
    for (const Side side : kSides) {
      std::optional<Matches> matches =
          find_matches(sample_, side == kChance ? for_chance : *atoms_[side], family_.premise,
                       cases_[side], conclusion);
      if (!matches) return std::nullopt;
      seen.matches[side] = std::move(*matches);
    }
    if (unlinked_) {
      seen.unlinked = find_matches(sample_, sample_.gold, family_.premise, *unlinked_, conclusion);
    }
    return seen;
  }

  const Sample& sample_;
  const Family& family_;
  BySide<const TrueAtoms*> atoms_;
  BySide<Cases> cases_;
  std::optional<Cases> unlinked_;
  bool has_cases_ = false;
};

}  // namespace

Screen::Screen(const Sample& sample, Interruption interruption)
    : sample_(sample), interruption_(interruption), families_(families_for(sample)) {
  for (const Family& family : families_) promising_.push_back(&family);
}

std::vector<Candidate> Screen::candidates(const TrueAtoms& answers) {
  std::vector<Finds> finds(promising_.size());
  for_each_index(finds.size(), [&](std::size_t i) {
    interruption_.check();
    FamilyCounter(sample_, answers, *promising_[i]).search_labels(finds[i]);
  });
  std::vector<Root> roots;
  for (Finds& own : finds) std::ranges::move(own.roots, std::back_inserter(roots));
  keep_best(roots, kMostRoots, &Root::promise);
  for_each_index(finds.size(), [&](std::size_t i) {
    interruption_.check();
    std::vector<Root>& own = finds[i].roots = roots;
    std::erase_if(own, [&](const Root& root) { return root.plain.family != promising_[i]; });
    if (own.empty()) return;
    FamilyCounter(sample_, answers, *promising_[i]).search_conditions(own, finds[i]);
  });

  const bool is_first = tried_ == 0;
  std::vector<Candidate> all;
  std::vector<const Family*> still_promising;
  for (std::size_t i = 0; i < finds.size(); ++i) {
    if (is_first) plain_count_ += finds[i].plain_count;
    if (is_first) tried_ += finds[i].tried;
    if (finds[i].candidates.empty() && finds[i].roots.empty()) continue;
    still_promising.push_back(promising_[i]);
    std::ranges::move(finds[i].candidates, std::back_inserter(all));
  }
  promising_ = std::move(still_promising);
  for (Candidate& candidate : all) candidate.false_alarms *= static_cast<double>(plain_count_);
  std::ranges::stable_sort(all, std::greater(), &Candidate::merit);
  return all;
}

}  // namespace kumiko::suggestion
