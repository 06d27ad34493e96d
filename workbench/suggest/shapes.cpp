#include "workbench/suggest/shapes.h"

#include <algorithm>
#include <bit>
#include <numeric>
#include <set>

namespace kumiko::suggestion {
namespace {

using Kind = Conjunct::Kind;
using Slots = std::vector<Slot>;

constexpr Slot kFresh = SIZE_MAX;  // In place of a slot: a new variable of the conclusion.

std::string capitalised(std::string name) {
  name[0] = static_cast<char>(std::toupper(name[0]));
  return name;
}

Slots all_slots(std::size_t count) {
  Slots slots(count);
  std::iota(slots.begin(), slots.end(), 0);
  return slots;
}

Slots items_of(const Decision& decision) {
  Slots items = all_slots(decision.types.size());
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

// The ways to give the items of one atom those of another: each has the other's column or kFresh.
// They are any items in place, a run of items moved along, or the last two swapped.
std::set<Slots> alignments(const Decision& given, const Decision& sought) {
  const Slots from = items_of(given);
  const Slots to = items_of(sought);
  const Slots none(sought.types.size(), kFresh);
  std::set<Slots> found{none};
  const auto add = [&](const Slots& order, std::size_t offset, unsigned chosen) {
    Slots columns = none;
    for (std::size_t i = 0; i < to.size(); ++i) {
      if ((chosen >> i & 1) == 0) continue;
      const Slot source = order[(i + offset) % order.size()];
      if (given.types[source] != sought.types[to[i]] || std::ranges::count(columns, source) > 0)
        return;
      columns[to[i]] = source;
    }
    found.insert(columns);
  };
  const unsigned every = (1U << to.size()) - 1;
  for (std::size_t offset = 0; offset < from.size(); ++offset) {
    for (unsigned chosen = 1; chosen <= every; ++chosen) {
      const bool is_run = std::has_single_bit((chosen >> std::countr_zero(chosen)) + 1);
      if (offset == 0 || is_run) add(from, offset, chosen);
    }
  }
  if (Slots swapped = from; from.size() > 2) {
    std::swap(swapped.back(), swapped[from.size() - 2]);
    add(swapped, 0, every);
  }
  return found;
}

// An estimate, from rows at even steps.
double mean_over_rows(const Table& rows, const auto& value_of) {
  constexpr std::size_t kProbes = 200;
  double sum = 0;
  for (std::size_t probe = 0; probe < kProbes && !rows.empty(); ++probe) {
    sum += static_cast<double>(value_of(rows[probe * rows.size() / kProbes]));
  }
  return sum / kProbes;
}

// A fact of two variables, of which the one at `from` is known.
struct Link {
  std::size_t fact;
  std::size_t from;
};

// Makes the families whose subject is one hidden predicate.
class Shaper {
 public:
  Shaper(const Sample& sample, std::size_t subject, std::vector<Family>& families)
      : sample_(sample),
        subject_(subject),
        own_(sample.decisions[subject]),
        items_(items_of(own_)),
        families_(families) {}

  void add_all() {
    add_upper_bounds();
    add_lower_bounds();
    add_pairs();
    add_alternatives();
    add_joint_premises();
    if (items_.size() > 1) add_observed_types();
    for (Slot column = 0; column < own_.types.size(); ++column) {
      if (own_.types[column] == kIntType) add_neighbours(column);
      for (const Link& link : links_from(own_.types[column])) add_along(column, link);
    }
    // A pair of items may belong to a third, as a span does to a predicate, but not to more.
    for (std::size_t i = 0; i + 1 < items_.size() && items_.size() <= 3; ++i) {
      const Slot first = items_[i];
      const Slot second = items_[i + 1];
      if (own_.types[first] != own_.types[second]) continue;
      if (i + 2 == items_.size()) add_triangles(first, second);
      if (items_.size() == 2) add_agreement_along_subject(first, second);
      if (own_.types[first] == kIntType) add_spans(first, second);
    }
  }

 private:
  [[nodiscard]] SlotName variable(Slot column) const {
    return {own_.types[column], own_.variables[column]};
  }

  // As the first hidden predicate with an argument of the type calls it.
  [[nodiscard]] SlotName variable_of(TypeId type) const {
    for (const Decision& one : sample_.decisions) {
      const auto found = std::ranges::find(one.types, type);
      if (found != one.types.end()) return {type, one.variables[found - one.types.begin()]};
    }
    return {type, "x"};
  }

  // Each true atom is a case. Its variables are numbered as its columns are.
  [[nodiscard]] Premise each_atom() const {
    Premise premise{.label = own_.label};
    for (Slot column = 0; column < own_.types.size(); ++column) add_key(premise, variable(column));
    premise.conjuncts.push_back({Kind::decision, premise.keys, subject_});
    return premise;
  }

  // Adds an atom to the conclusion, and returns its slots.
  Slots add_atom(const Premise& premise, std::size_t decision, Slots slots,
                 Conclusion& conclusion) const {
    const Decision& sought = sample_.decisions[decision];
    for (Slot column = 0; column < slots.size(); ++column) {
      if (slots[column] != kFresh) continue;
      slots[column] =
          add_own(premise, conclusion, {sought.types[column], sought.variables[column]});
      if (column == sought.label) conclusion.label = slots[column];
    }
    conclusion.conjuncts.push_back({Kind::decision, slots, decision});
    return slots;
  }

  [[nodiscard]] static Conclusion named_count(bool has_lower_bound, bool has_upper_bound) {
    return {.is_count = true,
            .name_at_least = has_lower_bound ? "{0}AtLeast{2}" : "",
            .name_at_most = has_upper_bound ? "{0}AtMost{2}" : ""};
  }
  [[nodiscard]] static Conclusion named_pair(const std::string& needs,
                                             const std::string& excludes) {
    return {.name_at_least = needs.empty() ? "" : "{0}" + needs, .name_at_most = "{0}" + excludes};
  }

  // The fresh label, and if the types allow, also the premise's own.
  [[nodiscard]] std::vector<Slots> with_each_label(const Decision& sought, Slots slots) const {
    std::vector<Slots> both{slots};
    if (sought.label && own_.label && sought.types[*sought.label] == own_.types[*own_.label]) {
      slots[*sought.label] = *own_.label;
      both.push_back(slots);
    }
    return both;
  }

  // Whether gold atoms often stand next to each other. If not, counting runs is counting atoms.
  [[nodiscard]] bool has_runs(Slot column) const {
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

  // |a: role(p,a,r)| <= 1, for each choice of the counted variables. And one run of positions:
  // |i: field(i,f) & !field(i-1,f)| <= 1.
  void add_upper_bounds() {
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

  // |i: picked(i) & senior(i)| <= 1, from the family's first count, which has one variable.
  void add_filtered_counts(Family& family) const {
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

  // Whether most rows of a fact have a gold atom, which holds their values from the column `first`.
  [[nodiscard]] bool promises_atom(const FactPattern& pattern, Slot first) const {
    const unsigned columns = ((1U << pattern.types.size()) - 1) << (first + 1);
    const RowFinder& finder = sample_.gold[subject_].finder(1U | columns);
    return mean_over_rows(pattern.values.rows(),
                          [&](Tuple row) { return finder.find(row).empty() ? 0 : 1; }) > 2.0 / 3;
  }

  // exists i: field(i,Food), and if word(i,_): |f: field(i,f)| >= 1.
  void add_lower_bounds() {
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

  // One atom needs or excludes another that shares some items, and perhaps lies before or after it.
  void add_pairs() {
    Family family{each_atom()};
    for (std::size_t other = 0; other < sample_.decisions.size(); ++other) {
      const Decision& sought = sample_.decisions[other];
      for (const Slots& aligned : alignments(own_, sought)) {
        for (const Slots& slots : with_each_label(sought, aligned)) add_pair(other, slots, family);
      }
    }
    families_.push_back(std::move(family));
  }

  void add_pair(std::size_t other, const Slots& given, Family& family) const {
    const Decision& sought = sample_.decisions[other];
    const Premise& premise = family.premise;
    const bool is_permuted = other == subject_ && std::ranges::is_permutation(given, premise.keys);
    if (is_permuted && given == premise.keys) return;
    // With more, the two atoms have little to do with each other, and grounding them is slow.
    constexpr int kMostFreshItems = 2;
    const auto is_fresh = [&](Slot column) { return given[column] == kFresh; };
    if (std::ranges::count_if(items_of(sought), is_fresh) > kMostFreshItems) return;
    Conclusion plain =
        is_permuted ? named_pair("IsSymmetric", "IsOneWay") : named_pair("Needs{1}", "Excludes{1}");
    const Slots slots = add_atom(premise, other, given, plain);
    family.conclusions.push_back(plain);

    Slots own_positions = items_;
    std::erase_if(own_positions, [&](Slot column) { return own_.types[column] != kIntType; });
    Slot fresh = 0;
    while (fresh < given.size() && (given[fresh] != kFresh || sought.types[fresh] != kIntType)) {
      ++fresh;
    }
    if (fresh == given.size() || own_positions.empty()) return;
    const auto spare = std::ranges::find_if(
        own_positions, [&](Slot column) { return std::ranges::count(given, column) == 0; });
    const Slot mark = spare == own_positions.end() ? own_positions.back() : *spare;
    // Two atoms that differ only in that position exclude each other as "at most one" says.
    Slots rest = given;
    rest[fresh] = mark;
    const bool is_like_count = other == subject_ && rest == premise.keys;
    for (const bool is_earlier : {true, false}) {
      Conclusion& ordered = family.conclusions.emplace_back(plain);
      const std::string when = is_earlier ? "Earlier{1}" : "Later{1}";
      ordered.name_at_least = "{0}Needs" + when;
      ordered.name_at_most = is_like_count ? "" : "{0}Excludes" + when;
      ordered.conjuncts.push_back(
          {Kind::less, is_earlier ? Slots{slots[fresh], mark} : Slots{mark, slots[fresh]}});
    }
  }

  // Other hidden predicates without a label that have the subject's arguments.
  [[nodiscard]] std::vector<std::size_t> peers() const {
    std::vector<std::size_t> found;
    for (std::size_t other = 0; other < sample_.decisions.size() && !own_.label; ++other) {
      if (other != subject_ && sample_.decisions[other].types == own_.types) found.push_back(other);
    }
    return found;
  }

  // if item(i): !hot(i) => cold(i), and if link(i,j): !guard(i) => guard(j).
  void add_alternatives() {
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

  // hot(i) & wet(i) => green(i).
  void add_joint_premises() {
    constexpr std::size_t kMostPeers = 8;
    const std::vector<std::size_t> others = peers();
    for (const std::size_t second : others) {
      if (second < subject_ || others.size() > kMostPeers) continue;
      Family& family = families_.emplace_back(Family{each_atom()});
      family.premise.conjuncts.push_back({Kind::decision, family.premise.keys, second});
      const std::string both = "And" + capitalised(sample_.decisions[second].name);
      for (const std::size_t third : others) {
        if (third == second) continue;
        add_atom(
            family.premise, third, family.premise.keys,
            family.conclusions.emplace_back(named_pair(both + "Need{1}", both + "Exclude{1}")));
      }
    }
  }

  // worksFor(a,b) => firm(b). A model that reads the fact can learn this from its own features.
  void add_observed_types() {
    constexpr std::size_t kMostTypes = 64;
    Family family{each_atom()};
    family.premise.follows_fact = true;
    for (std::size_t fact = 0; fact < sample_.facts.size(); ++fact) {
      const FactPattern& pattern = sample_.facts[fact];
      for (const Slot item : items_) {
        if (!pattern.is_unread || pattern.types != std::vector{own_.types[item]} ||
            family.conclusions.size() == kMostTypes) {
          continue;
        }
        family.conclusions.emplace_back(named_pair("Needs{1}", "Excludes{1}"))
            .conjuncts.push_back({Kind::fact, {item}, fact});
      }
    }
    families_.push_back(std::move(family));
  }

  // The predicate's atom about `slot`, if it has just one item, and that is of the type.
  [[nodiscard]] static std::optional<Slots> atom_about(const Decision& sought, TypeId type,
                                                       Slot slot) {
    const Slots items = items_of(sought);
    if (items.size() != 1 || sought.types[items[0]] != type) return std::nullopt;
    Slots slots(sought.types.size(), kFresh);
    slots[items[0]] = slot;
    return slots;
  }

  // The subject's atom with `moved`, of the type, at `column`; or another predicate's atom about
  // it.
  [[nodiscard]] std::optional<Slots> moved_atom(std::size_t decision, Slot column, TypeId type,
                                                Slot moved) const {
    if (decision != subject_ || type != own_.types[column]) {
      return atom_about(sample_.decisions[decision], type, moved);
    }
    Slots slots(own_.types.size(), kFresh);
    for (const Slot item : items_) slots[item] = item == column ? moved : item;
    return slots;
  }

  // if precedes(a,b): slot(a,s) => !(exists t: slot(b,t) & t <= s).
  void add_ordered_values(Slot column, Slot moved, const std::string& where, Family& family) const {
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

  // The premise has bound `moved`, which takes the place of the item at `column`.
  void add_moved(Premise premise, Slot column, Slot moved, const std::string& where) {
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

  // if word(i,_) & word(i+1,_): field(i,f) => field(i+1,f).
  void add_neighbours(Slot column) {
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

  // How many rows of a fact share the value at `from` with a typical row.
  [[nodiscard]] double fan_out(const Link& link) const {
    const IndexedTable& values = sample_.facts[link.fact].values;
    const RowFinder& finder = values.finder(1U | 2U << link.from);
    return mean_over_rows(values.rows(), [&](Tuple row) {
      return finder.find(std::array{row[0], row[1 + link.from]}).size();
    });
  }

  [[nodiscard]] bool is_item_type(TypeId type) const {
    return std::ranges::any_of(sample_.decisions, [&](const Decision& one) {
      return std::ranges::any_of(items_of(one), [&](Slot item) { return one.types[item] == type; });
    });
  }

  // The facts that tie a value of the type to a few others. One with a constant is needed most if
  // the fact ties nearly everything without it, as dep(p,a,_) does: else a condition may add it.
  [[nodiscard]] std::vector<Link> links_from(TypeId type) const {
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

  [[nodiscard]] static Conjunct fact_between(const Link& link, Slot from, Slot to) {
    return {Kind::fact, link.from == 0 ? Slots{from, to} : Slots{to, from}, link.fact};
  }

  void add_along(Slot column, const Link& link) {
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
    if (pattern.has_constant || (pattern.arguments.size() > 2 && fan_out(link) > kMostGroups))
      return;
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

  // tag(i,t) => exists j: link(i,j) & tag(j,t).
  void add_some_linked(Slot column, const Link& link) {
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

  // if team(_,g): |i: team(i,g) & leads(i)| >= 1.
  void add_group_count(Slot column, const Link& link, const SlotName& shared) {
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

  // if refersTo(r,base): role(p,a,r) => exists b: role(p,b,base).
  void add_related_labels(const Link& link) {
    Family family{each_atom()};
    const Slot label = own_.label.value();
    const Slot related = add_key(family.premise, variable(label));
    family.premise.conjuncts.push_back(fact_between(link, label, related));
    for (Slots slots : alignments(own_, own_)) {
      slots[label] = related;
      add_pair(subject_, slots, family);
    }
    families_.push_back(std::move(family));
  }

  // Two sides of a triangle give the third. Besides transitivity there are the two forms that it
  // takes if only pairs in rising order exist.
  void add_triangles(Slot first, Slot second) {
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

  // same(i,j) & kind(i,k) => kind(j,k).
  void add_agreement_along_subject(Slot first, Slot second) {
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

  void add_spans(Slot first, Slot second) {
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

  // if word(i,_): |b,e,t: entity(b,e,t) & b <= i <= e| <= 1, perhaps for each first item apart.
  void add_overlap(Slot first, Slot second, Kind within_end, bool by_first_item) {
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

  const Sample& sample_;
  std::size_t subject_;
  const Decision& own_;
  Slots items_;
  std::vector<Family>& families_;
};

}  // namespace

std::vector<Family> families_for(const Sample& sample) {
  std::vector<Family> families;
  for (std::size_t subject = 0; subject < sample.decisions.size(); ++subject) {
    if (!sample.gold[subject].rows().empty()) Shaper(sample, subject, families).add_all();
  }
  // A hidden predicate without gold atoms has no labels in this data.
  const auto is_unlabelled = [&](const Conjunct& conjunct) {
    return conjunct.kind == Kind::decision && sample.gold[conjunct.source].rows().empty();
  };
  for (Family& family : families) {
    std::erase_if(family.conclusions, [&](const Conclusion& conclusion) {
      return std::ranges::any_of(conclusion.conjuncts, is_unlabelled);
    });
  }
  std::erase_if(families, [](const Family& family) { return family.conclusions.empty(); });
  return families;
}

}  // namespace kumiko::suggestion
