#include "workbench/suggest/shapes/counts.h"

#include <algorithm>
#include <bit>

namespace kumiko::suggestion {

void CountShapes::add_upper_bounds() {
  const std::size_t arity = own_.types.size();
  for (unsigned counted = 1; counted < 1U << arity; ++counted) {
    Family family{each_atom()};
    Premise& premise = family.premise;
    Slots slots = premise.keys;
    for (Slot column = 0; column < arity; ++column) {
      if ((counted >> column & 1) == 0) continue;
      slots[column] = kFresh;
      std::erase(premise.keys, column);
      if (premise.label == column) premise.label.reset();
    }
    Conclusion& count = family.conclusions.emplace_back(named_count(false, true));
    slots = add_atom(premise, subject_, slots, count);
    count.label.reset();
    const Slot column = std::countr_zero(counted);
    if (std::has_single_bit(counted) && column == own_.label) count.name_at_most += "Label";
    if (std::has_single_bit(counted) && has_runs(column)) {
      Conclusion runs = count;
      runs.name_at_most = "{0}AtMost{2}Run";
      const Slot before = add_own(premise, runs, variable(column));
      runs.conjuncts.push_back({Kind::step, {before, slots[column]}, 0, -1});
      slots[column] = before;
      runs.conjuncts.push_back({Kind::decision, slots, subject_, 0, true});
      family.conclusions.push_back(std::move(runs));
    }
    if (std::has_single_bit(counted) && column != own_.label) add_filtered_counts(family);
    families_.push_back(std::move(family));
  }
}

void CountShapes::add_lower_bounds() {
  const Slots all_fresh(own_.types.size(), kFresh);
  const auto add_count = [&](Family& family, const Slots& slots) {
    if (std::ranges::count(slots, kFresh) == 0) return;
    add_atom(family.premise, subject_, slots,
             family.conclusions.emplace_back(named_count(true, false)));
  };
  add_count(families_.emplace_back(), all_fresh);
  for (std::size_t fact = 0; fact < sample_.facts.size(); ++fact) {
    const FactPattern& pattern = sample_.facts[fact];
    if (pattern.types.empty() || !pattern.comparison.empty()) continue;
    // If few of a fact's rows could have a true atom, it does not promise one.
    if (pattern.values.rows().size() > 4 * sample_.gold[subject_].rows().size()) continue;
    for (Slot first = 0; first + pattern.types.size() <= own_.types.size(); ++first) {
      if (!std::equal(pattern.types.begin(), pattern.types.end(), &own_.types[first])) continue;
      if (pattern.has_constant && !promises_atom(pattern, first)) continue;
      Family& family = families_.emplace_back();
      Slots slots = all_fresh;
      for (Slot column = first; column < first + pattern.types.size(); ++column) {
        slots[column] = add_key(family.premise, variable(column));
      }
      family.premise.conjuncts.push_back({Kind::fact, family.premise.keys, fact});
      family.premise.follows_fact = pattern.has_constant;
      add_count(family, slots);
    }
  }
}

bool CountShapes::has_runs(Slot column) const {
  if (own_.types[column] != kIntType) return false;
  const Table& gold = sample_.gold[subject_].rows();
  const auto continues_run = [&](Tuple row) {
    std::vector<Value> before(row.begin(), row.end());
    return !__builtin_sub_overflow(row[column + 1], 1, &before[column + 1]) &&
           gold.contains(before);
  };
  constexpr double kLeastShare = 0.1;
  return mean_over_rows(gold, continues_run) > kLeastShare;
}

void CountShapes::add_filtered_counts(Family& family) const {
  constexpr std::size_t kMostFilters = 16;
  const std::vector<TypeId> types{family.conclusions[0].variables[0].type};
  const auto range = sample_.ranges.find(types[0]);
  std::size_t filters = 0;
  for (std::size_t fact = 0; fact < sample_.facts.size() && filters < kMostFilters; ++fact) {
    if (sample_.facts[fact].types != types) continue;
    if (range != sample_.ranges.end() && range->second == fact) continue;
    Conclusion filtered = family.conclusions[0];
    filtered.is_filtered = true;
    filtered.conjuncts.push_back({Kind::fact, {family.premise.variables.size()}, fact});
    family.conclusions.push_back(std::move(filtered));
    ++filters;
  }
}

bool CountShapes::promises_atom(const FactPattern& pattern, Slot first) const {
  const unsigned columns = ((1U << pattern.types.size()) - 1) << (first + 1);
  const RowFinder& finder = sample_.gold[subject_].finder(1U | columns);
  return mean_over_rows(pattern.values.rows(),
                        [&](Tuple row) { return finder.find(row).empty() ? 0 : 1; }) > 2.0 / 3;
}

}  // namespace kumiko::suggestion
