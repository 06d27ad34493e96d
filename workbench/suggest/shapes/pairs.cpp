#include "workbench/suggest/shapes/pairs.h"

#include <algorithm>
#include <bit>
#include <set>

namespace kumiko::suggestion {

void PairShapes::add_pairs() {
  Family family{each_atom()};
  for (std::size_t other = 0; other < sample_.decisions.size(); ++other) {
    const Decision& sought = sample_.decisions[other];
    for (const Slots& aligned : alignments(sought)) {
      for (const Slots& slots : with_each_label(sought, aligned)) add_pair(other, slots, family);
    }
  }
  families_.push_back(std::move(family));
}

void PairShapes::add_joint_premises() {
  constexpr std::size_t kMostPeers = 8;
  const std::vector<std::size_t> others = peers();
  for (const std::size_t second : others) {
    if (second < subject_ || others.size() > kMostPeers) continue;
    Family& family = families_.emplace_back(Family{each_atom()});
    family.premise.conjuncts.push_back({Kind::decision, family.premise.keys, second});
    const std::string both = "And" + capitalised(sample_.decisions[second].name);
    for (const std::size_t third : others) {
      if (third == second) continue;
      add_atom(family.premise, third, family.premise.keys,
               family.conclusions.emplace_back(named_pair(both + "Need{1}", both + "Exclude{1}")));
    }
  }
}

void PairShapes::add_observed_types() {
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

void PairShapes::add_pair(std::size_t other, const Slots& given, Family& family) const {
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

std::vector<std::size_t> PairShapes::peers() const {
  std::vector<std::size_t> found;
  for (std::size_t other = 0; other < sample_.decisions.size() && !own_.label; ++other) {
    if (other != subject_ && sample_.decisions[other].types == own_.types) found.push_back(other);
  }
  return found;
}

std::set<Slots> PairShapes::alignments(const Decision& sought) const {
  const Slots& from = items_;
  const Slots to = items_of(sought);
  const Slots none(sought.types.size(), kFresh);
  std::set<Slots> found{none};
  const auto add = [&](const Slots& order, std::size_t offset, unsigned chosen) {
    Slots columns = none;
    for (std::size_t i = 0; i < to.size(); ++i) {
      if ((chosen >> i & 1) == 0) continue;
      const Slot source = order[(i + offset) % order.size()];
      if (own_.types[source] != sought.types[to[i]] || std::ranges::count(columns, source) > 0)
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

}  // namespace kumiko::suggestion
