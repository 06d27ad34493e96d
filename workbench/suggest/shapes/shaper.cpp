#include "workbench/suggest/shapes/shaper.h"

#include <numeric>

namespace kumiko::suggestion {

std::string capitalised(std::string name) {
  name[0] = static_cast<char>(std::toupper(name[0]));
  return name;
}

Slots items_of(const Decision& decision) {
  Slots items(decision.types.size());
  std::iota(items.begin(), items.end(), 0);
  if (decision.label) std::erase(items, *decision.label);
  return items;
}

Slot add_key(Premise& premise, SlotName variable) {
  premise.variables.push_back(std::move(variable));
  return premise.keys.emplace_back(premise.variables.size() - 1);
}

Slot add_own(const Premise& premise, Conclusion& conclusion, SlotName variable) {
  conclusion.variables.push_back(std::move(variable));
  return premise.variables.size() + conclusion.variables.size() - 1;
}

SlotName Shaper::variable(Slot column) const {
  return {own_.types[column], own_.variables[column]};
}

Premise Shaper::each_atom() const {
  Premise premise{.label = own_.label};
  for (Slot column = 0; column < own_.types.size(); ++column) add_key(premise, variable(column));
  premise.conjuncts.push_back({Kind::decision, premise.keys, subject_});
  return premise;
}

Slots Shaper::add_atom(const Premise& premise, std::size_t decision, Slots slots,
                       Conclusion& conclusion) const {
  const Decision& sought = sample_.decisions[decision];
  for (Slot column = 0; column < slots.size(); ++column) {
    if (slots[column] != kFresh) continue;
    slots[column] = add_own(premise, conclusion, {sought.types[column], sought.variables[column]});
    if (column == sought.label) conclusion.label = slots[column];
  }
  conclusion.conjuncts.push_back({Kind::decision, slots, decision});
  return slots;
}

Conclusion Shaper::named_count(bool has_lower_bound, bool has_upper_bound) {
  return {.is_count = true,
          .name_at_least = has_lower_bound ? "{0}AtLeast{2}" : "",
          .name_at_most = has_upper_bound ? "{0}AtMost{2}" : ""};
}

Conclusion Shaper::named_pair(const std::string& needs, const std::string& excludes) {
  return {.name_at_least = needs.empty() ? "" : "{0}" + needs, .name_at_most = "{0}" + excludes};
}

std::vector<Slots> Shaper::with_each_label(const Decision& sought, Slots slots) const {
  std::vector<Slots> both{slots};
  if (sought.label && own_.label && sought.types[*sought.label] == own_.types[*own_.label]) {
    slots[*sought.label] = *own_.label;
    both.push_back(slots);
  }
  return both;
}

}  // namespace kumiko::suggestion
