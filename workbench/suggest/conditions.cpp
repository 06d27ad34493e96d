#include "workbench/suggest/conditions.h"

#include <algorithm>
#include <cmath>
#include <map>

namespace kumiko::suggestion {
namespace {

using Kind = Conjunct::Kind;

// Gathers the conditions that hold in some cases.
class ConditionFinder {
 public:
  ConditionFinder(const Sample& sample, const Premise& premise, const BySide<Cases>& cases)
      : sample_(sample), premise_(premise), cases_(cases) {}

  std::vector<Condition> find() && {
    add_facts({});
    for (const Slot first : premise_.keys) {
      add_facts({first});
      add_values(first);
      for (const Slot second : premise_.keys) {
        if (first != second) add_facts({first, second});
        if (first < second && type_of(first) == type_of(second)) add_comparisons(first, second);
      }
    }
    return std::move(found_);
  }

 private:
  [[nodiscard]] TypeId type_of(Slot slot) const { return premise_.variables[slot].type; }

  [[nodiscard]] Condition blank(Conjunct conjunct) const {
    Condition condition{std::move(conjunct)};
    for (const Side side : kSides) condition.holds[side] = Bits(cases_[side].rows.size());
    return condition;
  }

  void keep(Condition condition) {
    const std::size_t count = condition.holds[kGold].count();
    if (count > 0 && count < cases_[kGold].rows.size()) found_.push_back(std::move(condition));
  }

  void add_facts(const std::vector<Slot>& slots) {
    std::vector<TypeId> types(slots.size());
    std::ranges::transform(slots, types.begin(), [&](Slot slot) { return type_of(slot); });
    const auto table = sample_.facts_of_values.find(types);
    if (table == sample_.facts_of_values.end()) return;
    const RowFinder& finder = table->second.finder((2U << slots.size()) - 1);
    std::vector<std::optional<Condition>> by_fact(sample_.facts.size());
    std::vector<Value> key(slots.size() + 1);
    for (const Side side : kSides) {
      for (std::size_t i = 0; i < cases_[side].rows.size(); ++i) {
        const Tuple values = cases_[side].rows[i];
        key[0] = values[0];
        for (std::size_t at = 0; at < slots.size(); ++at) key[at + 1] = values[slots[at] + 1];
        for (const std::uint32_t row : finder.find(key)) {
          const auto fact = static_cast<std::size_t>(table->second.rows()[row].back());
          std::optional<Condition>& condition = by_fact[fact];
          if (!condition) condition = blank({Kind::fact, slots, fact});
          condition->holds[side].set(i);
        }
      }
    }
    for (std::optional<Condition>& condition : by_fact) {
      if (condition) keep(std::move(*condition));
    }
  }

  void add_where(Conjunct conjunct, const auto& holds) {
    Condition condition = blank(std::move(conjunct));
    for (const Side side : kSides) {
      for (std::size_t i = 0; i < cases_[side].rows.size(); ++i) {
        if (holds(cases_[side].rows[i].subspan(1))) condition.holds[side].set(i);
      }
    }
    keep(std::move(condition));
  }

  // Each label; and of an Int the first position, or if it has only a few values, each of those.
  void add_values(Slot slot) {
    constexpr std::size_t kFewInts = 10;
    if (type_of(slot) == kLinkingType) return;
    std::map<Value, std::size_t> values;
    for (std::size_t i = 0; i < cases_[kGold].rows.size(); ++i) {
      ++values[cases_[kGold].rows[i][slot + 1]];
    }
    const bool is_int = type_of(slot) == kIntType;
    if (values.size() > kFewInts && slot != premise_.label) {
      if (!is_int) return;
      values.erase(std::next(values.begin()), values.end());
    }
    for (const auto& entry : values) {
      if (!spell_constant(sample_, type_of(slot), entry.first)) continue;
      add_where({Kind::is, {slot}, 0, entry.first},
                [&](Tuple keys) { return keys[slot] == entry.first; });
    }
  }

  void add_comparisons(Slot first, Slot second) {
    if (type_of(first) == kLinkingType) return;
    add_where({Kind::equal, {first, second}},
              [&](Tuple keys) { return keys[first] == keys[second]; });
    if (type_of(first) != kIntType) return;
    add_where({Kind::less, {first, second}},
              [&](Tuple keys) { return keys[first] < keys[second]; });
  }

  const Sample& sample_;
  const Premise& premise_;
  const BySide<Cases>& cases_;
  std::vector<Condition> found_;
};

// A formula on its way to more conditions.
struct Narrowed {
  std::vector<Conjunct> conditions;
  BySide<Bits> within;
  double strength = 0;
};

Breaches less(const Breaches& all, const Breaches& part) {
  return {all.cases - part.cases, all.broken - part.broken};
}

// The best `most` ways to add one condition. Each must make the gold obey the formula more by
// `cost`, which is what picking among so many conditions could do by luck.
std::vector<Narrowed> narrow(const Narrowed& from, const BySide<Bits>& broken,
                             const std::vector<Condition>& conditions, double cost,
                             std::size_t most) {
  BySide<Bits> broken_within;
  BySide<Breaches> totals;
  for (const Side side : kSides) {
    broken_within[side] = from.within[side] & broken[side];
    totals[side] = {from.within[side].count(), broken_within[side].count()};
  }
  const auto count = [&](const Condition& condition, Side side) {
    return Breaches{from.within[side].count_with(condition.holds[side]),
                    broken_within[side].count_with(condition.holds[side])};
  };
  struct Option {
    double strength;
    const Condition* condition;
    bool is_negated;
  };
  std::vector<Option> options;
  for (const Condition& condition : conditions) {
    const Breaches with = count(condition, kGold);
    const Breaches without = less(totals[kGold], with);
    const bool is_negated = without.rate() < with.rate();
    if ((is_negated ? separation(without, with) : separation(with, without)) < cost) continue;
    BySide<Breaches> counts{with, count(condition, kAnswers), count(condition, kChance)};
    for (const Side side : kSides) {
      if (is_negated) counts[side] = less(totals[side], counts[side]);
    }
    options.push_back({strength_of(counts), &condition, is_negated});
  }
  std::ranges::stable_sort(options, std::greater(), [](const Option& option) {
    return std::pair(option.strength, !option.is_negated);
  });
  std::vector<Narrowed> best;
  for (const Option& option : std::span(options).first(std::min(most, options.size()))) {
    Narrowed& narrowed = best.emplace_back(Narrowed{from.conditions, {}, option.strength});
    narrowed.conditions.push_back(option.condition->conjunct);
    narrowed.conditions.back().is_negated = option.is_negated;
    for (const Side side : kSides) {
      const Bits& holds = option.condition->holds[side];
      narrowed.within[side] = from.within[side] & (option.is_negated ? ~holds : holds);
    }
  }
  return best;
}

}  // namespace

std::vector<Condition> conditions_on(const Sample& sample, const Premise& premise,
                                     const BySide<Cases>& cases) {
  return ConditionFinder(sample, premise, cases).find();
}

std::vector<Candidate> with_conditions(const Observation& seen,
                                       const std::vector<Condition>& conditions,
                                       const Candidate& plain, std::size_t& tried) {
  constexpr std::size_t kFirstChoices = 3;
  constexpr std::size_t kMostKept = 2;
  const Value label = plain.labels[0].of_conclusion;
  const double cost = std::log(2.0 * static_cast<double>(conditions.size()) + 1);
  const double label_cost = label == Labels::kAny ? 0 : std::log(seen.matches[kGold].label_count());
  BySide<Bits> broken;
  std::vector<Narrowed> open(1);
  for (const Side side : kSides) {
    broken[side] = seen.matches[side].broken(plain.bound, label);
    open[0].within[side] = seen.cases[side].all;
  }
  // Naming the premise's label is not one of the two conditions.
  const auto is_full = [&](const Narrowed& formula) {
    return std::ranges::count_if(formula.conditions, [&](const Conjunct& one) {
             return one.kind != Kind::is || one.is_negated ||
                    one.slots[0] != plain.family->premise.label;
           }) >= 2;
  };
  std::vector<Candidate> found;
  while (!open.empty()) {
    const Narrowed from = std::move(open.back());
    open.pop_back();
    tried += 2 * conditions.size();
    for (Narrowed& next :
         narrow(from, broken, conditions, cost, from.conditions.empty() ? kFirstChoices : 1)) {
      Candidate candidate = plain;
      candidate.conditions = next.conditions;
      candidate.choices = label_cost + cost * static_cast<double>(next.conditions.size());
      const auto is_same = [&](const Candidate& other) {
        return other.gold.cases == candidate.gold.cases &&
               other.answers.broken == candidate.answers.broken;
      };
      if (weigh(seen, next.within, candidate) && std::ranges::none_of(found, is_same)) {
        found.push_back(std::move(candidate));
      }
      if (!is_full(next)) open.push_back(std::move(next));
    }
  }
  std::ranges::stable_sort(found, std::greater(), &Candidate::merit);
  found.resize(std::min(found.size(), kMostKept));
  return found;
}

}  // namespace kumiko::suggestion
