#include "workbench/suggest/shapes/relations.h"

#include <array>

namespace kumiko::suggestion {

void RelationShapes::add_triangles(Slot first, Slot second) {
  const Slot third = own_.types.size();
  const std::array<std::array<Slot, 4>, 3> forms{{{second, third, first, third},
                                                  {first, third, second, third},
                                                  {third, second, first, third}}};
  for (const auto& form : std::span(forms).first(own_.types[first] == kIntType ? 3 : 1)) {
    Family family{each_atom()};
    Slots slots = family.premise.keys;
    add_key(family.premise, variable(second));
    slots[first] = form[0];
    slots[second] = form[1];
    family.premise.conjuncts.push_back({Kind::decision, slots, subject_});
    const bool is_chain = &form == forms.data();
    family.premise.conjuncts.push_back(
        {is_chain ? Kind::equal : Kind::less, {form[2], form[3]}, 0, 0, is_chain});
    slots[first] = form[2];
    slots[second] = form[3];
    add_atom(family.premise, subject_, slots,
             family.conclusions.emplace_back(named_pair("IsTransitive", "HasNoTriangle")));
    families_.push_back(std::move(family));
  }
}

void RelationShapes::add_agreement_along_subject(Slot first, Slot second) {
  for (std::size_t other = 0; other < sample_.decisions.size(); ++other) {
    const Decision& sought = sample_.decisions[other];
    const Slots items = items_of(sought);
    if (items.size() != 1 || sought.types[items[0]] != own_.types[first]) continue;
    for (const bool is_forward : {true, false}) {
      Family& family = families_.emplace_back(Family{each_atom()});
      Slots slots(sought.types.size());
      if (const std::optional<Slot> label = sought.label) {
        slots[*label] = add_key(family.premise, {sought.types[*label], sought.variables[*label]});
      }
      slots[items[0]] = is_forward ? first : second;
      family.premise.conjuncts.push_back({Kind::decision, slots, other});
      slots[items[0]] = is_forward ? second : first;
      add_atom(family.premise, other, slots,
               family.conclusions.emplace_back(named_pair("Shares{1}", "Separates{1}")));
    }
  }
}

void RelationShapes::add_spans(Slot first, Slot second) {
  // A span may end at its last position, or just past it.
  for (const Kind within_end : {Kind::at_most, Kind::less}) {
    add_overlap(first, second, within_end, false);
    if (first != items_.front()) add_overlap(first, second, within_end, true);
  }
  Family family{each_atom()};
  Slots given = family.premise.keys;
  given[first] = given[second] = kFresh;
  if (own_.label) given[*own_.label] = kFresh;
  Conclusion other = named_pair("", "NeverCrosses");
  const Slots slots = add_atom(family.premise, subject_, given, other);
  other.label.reset();
  // Arcs cross, whichever way each of them points.
  for (const Slots& mine : {Slots{first, second}, Slots{second, first}}) {
    for (const Slots& theirs : {Slots{first, second}, Slots{second, first}}) {
      std::vector<Conjunct>& conjuncts = family.conclusions.emplace_back(other).conjuncts;
      conjuncts.push_back({Kind::less, {mine[0], slots[theirs[0]]}});
      conjuncts.push_back({Kind::less, {slots[theirs[0]], mine[1]}});
      conjuncts.push_back({Kind::less, {mine[1], slots[theirs[1]]}});
    }
  }
  other.name_at_most = "{0}KeepsOrder";
  other.conjuncts.push_back({Kind::less, {first, slots[first]}});
  other.conjuncts.push_back({Kind::less, {slots[second], second}});
  family.conclusions.push_back(std::move(other));
  families_.push_back(std::move(family));
}

void RelationShapes::add_overlap(Slot first, Slot second, Kind within_end, bool by_first_item) {
  const auto range = sample_.ranges.find(kIntType);
  if (range == sample_.ranges.end()) return;
  Family family{each_atom()};
  Premise& premise = family.premise;
  Slots slots(own_.types.size(), kFresh);
  premise.label.reset();
  premise.keys.clear();
  if (by_first_item) slots[items_[0]] = premise.keys.emplace_back(items_[0]);
  const Slot position = add_key(premise, {kIntType, "i"});
  premise.conjuncts.push_back({Kind::fact, {position}, range->second});
  Conclusion& count = family.conclusions.emplace_back(named_count(false, true));
  count.name_at_most = "{0}AtMost{2}Overlapping";
  slots = add_atom(premise, subject_, slots, count);
  count.label.reset();
  for (const bool is_premise : {true, false}) {
    std::vector<Conjunct>& conjuncts = is_premise ? premise.conjuncts : count.conjuncts;
    conjuncts.push_back({Kind::at_most, {is_premise ? first : slots[first], position}});
    conjuncts.push_back({within_end, {position, is_premise ? second : slots[second]}});
  }
  families_.push_back(std::move(family));
}

}  // namespace kumiko::suggestion
