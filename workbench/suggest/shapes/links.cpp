#include "workbench/suggest/shapes/links.h"

#include <algorithm>
#include <set>

namespace kumiko::suggestion {

void LinkShapes::add_alternatives() {
  if (own_.types.size() != 1 || own_.label) return;
  const auto range = sample_.ranges.find(own_.types[0]);
  if (range == sample_.ranges.end()) return;
  const Conjunct is_false{Kind::decision, {0}, subject_, 0, true};
  Family in_place{each_atom()};
  in_place.premise.conjuncts = {{Kind::fact, {0}, range->second}, is_false};
  for (const std::size_t other : peers()) {
    if (other < subject_) continue;
    in_place.conclusions.push_back(
        {.conjuncts = {{Kind::decision, {0}, other}}, .name_at_least = "{0}Or{1}"});
  }
  families_.push_back(std::move(in_place));
  for (const Link& link : links_from(own_.types[0])) {
    const FactPattern& pattern = sample_.facts[link.fact];
    if (pattern.types[0] != pattern.types[1] || link.from != 0) continue;
    Family& along = families_.emplace_back(Family{each_atom()});
    const Slot other = add_key(along.premise, variable(0));
    along.premise.conjuncts = {fact_between(link, 0, other), is_false};
    along.premise.follows_fact = true;
    along.premise.far_and_near = {other, 0};
    along.conclusions.push_back({.conjuncts = {{Kind::decision, {other}, subject_}},
                                 .name_at_least = "{0}Covers" + capitalised(pattern.predicate)});
  }
}

void LinkShapes::add_neighbours(Slot column) {
  const auto range = sample_.ranges.find(kIntType);
  if (range == sample_.ranges.end()) return;
  for (const Value step : {1, -1}) {
    Premise premise = each_atom();
    const Slot next = add_key(premise, variable(column));
    premise.conjuncts.push_back({Kind::step, {next, column}, 0, step});
    premise.conjuncts.push_back({Kind::fact, {column}, range->second});
    premise.conjuncts.push_back({Kind::fact, {next}, range->second});
    add_moved(std::move(premise), column, next, step > 0 ? "AtNext" : "AtPrevious");
  }
}

std::vector<Link> LinkShapes::links_from(TypeId type) const {
  constexpr double kMostFanOut = 24;
  constexpr double kSparseFanOut = 4;
  constexpr std::size_t kMostLinks = 48;
  std::vector<Link> links;
  std::set<std::string> sparse;
  for (std::size_t fact = 0; fact < sample_.facts.size(); ++fact) {
    const FactPattern& pattern = sample_.facts[fact];
    const bool is_optional = pattern.has_constant && sparse.contains(pattern.predicate);
    if (pattern.types.size() != 2 || (is_optional && links.size() >= kMostLinks / 2)) continue;
    for (const std::size_t from : {0, 1}) {
      const TypeId far = pattern.types[1 - from];
      const auto is_about = [&](const Decision& one) {
        return atom_about(one, far, 0).has_value();
      };
      const bool reaches_atoms = far == type || std::ranges::any_of(sample_.decisions, is_about);
      if (pattern.types[from] != type) continue;
      if (!reaches_atoms && !is_item_type(far) && far != kLinkingType) continue;
      const double width = fan_out({fact, reaches_atoms ? from : 1 - from});
      if (width <= kSparseFanOut && !pattern.has_constant) sparse.insert(pattern.predicate);
      if (width <= kMostFanOut && links.size() < kMostLinks) links.push_back({fact, from});
    }
  }
  return links;
}

void LinkShapes::add_along(Slot column, const Link& link) {
  const FactPattern& pattern = sample_.facts[link.fact];
  const std::string name = capitalised(pattern.predicate);
  const TypeId far = pattern.types[1 - link.from];
  if (column == own_.label) {
    if (far == own_.types[column]) add_related_labels(link);
    return;
  }
  if (far != kLinkingType) {
    Premise premise = each_atom();
    const Slot other =
        add_key(premise, far == own_.types[column] ? variable(column) : variable_of(far));
    premise.conjuncts.push_back(fact_between(link, column, other));
    premise.follows_fact = true;
    add_moved(std::move(premise), column, other, "Along" + name);
    if (!pattern.comparison.empty()) return;
    add_some_linked(column, link);
  }
  // A fact with further arguments makes groups only if it puts an item in just one of them.
  constexpr double kMostGroups = 1.2;
  if (pattern.has_constant || (pattern.arguments.size() > 2 && fan_out(link) > kMostGroups)) return;
  // Two items with the same value, or the same head.
  const SlotName shared{far, "g"};
  Premise premise = each_atom();
  premise.follows_fact = true;
  const Slot group = add_key(premise, shared);
  const Slot other = add_key(premise, variable(column));
  premise.conjuncts.push_back(fact_between(link, column, group));
  premise.conjuncts.push_back(fact_between(link, other, group));
  premise.conjuncts.push_back({Kind::equal, {column, other}, 0, 0, true});
  add_moved(std::move(premise), column, other, "Within" + name);
  if (items_.size() == 1) add_group_count(column, link, shared);
}

SlotName LinkShapes::variable_of(TypeId type) const {
  for (const Decision& one : sample_.decisions) {
    const auto found = std::ranges::find(one.types, type);
    if (found != one.types.end()) return {type, one.variables[found - one.types.begin()]};
  }
  return {type, "x"};
}

std::optional<Slots> LinkShapes::atom_about(const Decision& sought, TypeId type, Slot slot) {
  const Slots items = items_of(sought);
  if (items.size() != 1 || sought.types[items[0]] != type) return std::nullopt;
  Slots slots(sought.types.size(), kFresh);
  slots[items[0]] = slot;
  return slots;
}

std::optional<Slots> LinkShapes::moved_atom(std::size_t decision, Slot column, TypeId type,
                                            Slot moved) const {
  if (decision != subject_ || type != own_.types[column]) {
    return atom_about(sample_.decisions[decision], type, moved);
  }
  Slots slots(own_.types.size(), kFresh);
  for (const Slot item : items_) slots[item] = item == column ? moved : item;
  return slots;
}

void LinkShapes::add_ordered_values(Slot column, Slot moved, const std::string& where,
                                    Family& family) const {
  const Slot value = items_.back();
  if (items_.size() != 2 || value == column || own_.types[value] != kIntType) return;
  const IndexedTable& gold = sample_.gold[subject_];
  const RowFinder& by_item = gold.finder(1U | 2U << column);
  constexpr double kMostValues = 1.1;
  const auto values_of_item = [&](Tuple row) {
    return by_item.find(std::array{row[0], row[column + 1]}).size();
  };
  if (mean_over_rows(gold.rows(), values_of_item) > kMostValues) return;
  Slots given(own_.types.size(), kFresh);
  given[column] = moved;
  for (const bool is_rising : {true, false}) {
    for (const Kind kind : {Kind::at_most, Kind::less}) {
      Conclusion other = named_pair("", (is_rising ? "Rises" : "Falls") + where);
      const Slot theirs = add_atom(family.premise, subject_, given, other)[value];
      other.label.reset();
      other.conjuncts.push_back({kind, is_rising ? Slots{theirs, value} : Slots{value, theirs}});
      family.conclusions.push_back(std::move(other));
    }
  }
}

void LinkShapes::add_moved(Premise premise, Slot column, Slot moved, const std::string& where) {
  const TypeId type = premise.variables[moved].type;
  const bool is_alike = type == own_.types[column];
  if (is_alike) premise.far_and_near = {moved, column};
  Family family{std::move(premise)};
  for (std::size_t other = 0; other < sample_.decisions.size(); ++other) {
    const Decision& sought = sample_.decisions[other];
    const std::optional<Slots> slots = moved_atom(other, column, type, moved);
    if (!slots) continue;
    for (const Slots& labelled : with_each_label(sought, *slots)) {
      const bool is_same = other == subject_ && std::ranges::count(labelled, kFresh) == 0;
      Conclusion conclusion = is_same ? named_pair("Agrees" + where, "Differs" + where)
                                      : named_pair("Needs{1}" + where, "Excludes{1}" + where);
      add_atom(family.premise, other, labelled, conclusion);
      family.conclusions.push_back(std::move(conclusion));
    }
  }
  if (is_alike) add_ordered_values(column, moved, where, family);
  families_.push_back(std::move(family));
}

double LinkShapes::fan_out(const Link& link) const {
  const IndexedTable& values = sample_.facts[link.fact].values;
  const RowFinder& finder = values.finder(1U | 2U << link.from);
  return mean_over_rows(values.rows(), [&](Tuple row) {
    return finder.find(std::array{row[0], row[1 + link.from]}).size();
  });
}

bool LinkShapes::is_item_type(TypeId type) const {
  return std::ranges::any_of(sample_.decisions, [&](const Decision& one) {
    return std::ranges::any_of(items_of(one), [&](Slot item) { return one.types[item] == type; });
  });
}

Conjunct LinkShapes::fact_between(const Link& link, Slot from, Slot to) {
  return {Kind::fact, link.from == 0 ? Slots{from, to} : Slots{to, from}, link.fact};
}

void LinkShapes::add_some_linked(Slot column, const Link& link) {
  Family family{each_atom()};
  family.premise.follows_fact = true;
  const FactPattern& pattern = sample_.facts[link.fact];
  const TypeId type = pattern.types[1 - link.from];
  const bool is_alike = type == own_.types[column];
  const Slot far = family.premise.variables.size();
  for (std::size_t other = 0; other < sample_.decisions.size(); ++other) {
    const std::optional<Slots> slots = moved_atom(other, column, type, far);
    if (!slots) continue;
    for (const Slots& labelled : with_each_label(sample_.decisions[other], *slots)) {
      Conclusion& some = family.conclusions.emplace_back();
      some.name_at_least = "{0}NeedsOneAlong" + capitalised(pattern.predicate);
      add_own(family.premise, some, is_alike ? variable(column) : variable_of(type));
      some.conjuncts.push_back(fact_between(link, column, far));
      if (is_alike) some.conjuncts.push_back({Kind::equal, {column, far}, 0, 0, true});
      add_atom(family.premise, other, labelled, some);
    }
  }
  families_.push_back(std::move(family));
}

void LinkShapes::add_group_count(Slot column, const Link& link, const SlotName& shared) {
  Family family;
  Premise& premise = family.premise;
  premise.follows_fact = true;
  const Slot group = add_key(premise, shared);
  premise.variables.push_back(variable(column));
  premise.conjuncts.push_back(fact_between(link, group + 1, group));
  Conclusion& count = family.conclusions.emplace_back(named_count(true, true));
  Slots slots(own_.types.size(), kFresh);
  slots[column] = add_own(premise, count, variable(column));
  count.conjuncts.push_back(fact_between(link, slots[column], group));
  add_atom(premise, subject_, slots, count);
  families_.push_back(std::move(family));
}

void LinkShapes::add_related_labels(const Link& link) {
  Family family{each_atom()};
  const Slot label = own_.label.value();
  const Slot related = add_key(family.premise, variable(label));
  family.premise.conjuncts.push_back(fact_between(link, label, related));
  for (Slots slots : alignments(own_)) {
    slots[label] = related;
    add_pair(subject_, slots, family);
  }
  families_.push_back(std::move(family));
}

}  // namespace kumiko::suggestion
