#include "workbench/gold_notes.h"

#include <fmt/core.h>

#include <algorithm>

#include "engine/ground/logic.h"
#include "runtime/model/names.h"

namespace kumiko {
namespace {

constexpr std::size_t kMostShown = 6;

struct LabelShare {
  std::string_view label;
  std::size_t usable = 0;
  std::size_t all = 0;
};

bool has_labels(const Predicate& predicate) {
  return predicate.kind == PredicateKind::hidden && predicate.types.size() > 1 &&
         is_symbolic(predicate.types.back());
}

Diagnostic describe(const Predicate& predicate, std::vector<LabelShare> shares) {
  std::ranges::stable_sort(shares, {}, [](const LabelShare& share) {
    return static_cast<double>(share.usable) / static_cast<double>(share.all);
  });
  std::string note =
      fmt::format("'{}' can learn from less than half of the gold for", predicate.name);
  for (std::size_t i = 0; i < std::min(shares.size(), kMostShown); ++i) {
    note += fmt::format("{} {} ({} of {})", i == 0 ? "" : ",", shares[i].label, shares[i].usable,
                        shares[i].all);
  }
  if (shares.size() > kMostShown) note += fmt::format(" and {} more", shares.size() - kMostShown);
  return Diagnostic::note(Code::gold_out_of_reach, note);
}

std::string share(std::size_t part, std::size_t all, std::string_view noun) {
  return fmt::format("{} of {} ({:.1f}%)", part, counted(all, noun),
                     100.0 * static_cast<double>(part) / static_cast<double>(all));
}

}  // namespace

std::vector<Diagnostic> describe_gold(const Program& program, const GoldReport& gold) {
  std::vector<Diagnostic> lines;
  for (PredicateId id = 0; id < gold.predicates.size(); ++id) {
    const GoldReport::PredicateCount& count = gold.predicates[id];
    if (count.outside_domain == 0) continue;
    lines.push_back(
        Diagnostic::note(Code::gold_out_of_reach,
                         fmt::format("outside the domain of '{}', and so never found: {}",
                                     program.predicates[id].name,
                                     share(count.outside_domain, count.atoms, "gold atom"))));
  }
  for (FactorId id = 0; id < gold.broken.size(); ++id) {
    if (gold.broken[id] == 0) continue;
    const bool lacks_atoms = std::ranges::any_of(
        atoms_of(program.factors[id].formula),
        [&](const Formula* atom) { return gold.predicates[atom->predicate].outside_domain > 0; });
    lines.push_back(
        Diagnostic::note(Code::gold_out_of_reach,
                         fmt::format("the gold data breaks the hard formula {} in {}{}",
                                     describe(program, program.factors[id]),
                                     share(gold.broken[id], gold.worlds, "world"),
                                     lacks_atoms ? ", going by its atoms within the domain" : "")));
  }
  return lines;
}

LabelShares::LabelShares(const Model& model, std::span<const World> worlds,
                         std::span<const Document> documents)
    : model_(model), atoms_(model.program.predicates.size()) {
  for (PredicateId id = 0; id < atoms_.size(); ++id) {
    const Predicate& predicate = model.program.predicates[id];
    if (!has_labels(predicate)) continue;
    atoms_[id].resize(model.vocabulary[predicate.types.back()].size());
    for (const World& world : worlds) {
      const Table& gold = world[id].atoms;
      for (std::size_t row = 0; row < gold.size(); ++row) ++atoms_[id][gold[row].back()];
    }
  }
  std::vector<std::pair<int, std::string_view>> slots;
  for (const Document& document : documents) {
    slots.clear();
    for (const Arc& relation : document.relations) {
      if (!relation.optional) slots.emplace_back(relation.source, relation.type);
    }
    std::ranges::sort(slots);
    slots.erase(std::ranges::unique(slots).begin(), slots.end());
    for (const auto& slot : slots) ++annotated_[std::string(slot.second)];
  }
}

std::vector<Diagnostic> LabelShares::notes(const GoldReport& gold) const {
  std::vector<Diagnostic> notes;
  for (PredicateId id = 0; id < atoms_.size(); ++id) {
    const Predicate& predicate = model_.program.predicates[id];
    if (gold.predicates[id].atoms == 0) continue;
    const std::map<Value, std::size_t>& outside = gold.predicates[id].outside_by_label;
    std::vector<LabelShare> shares;
    for (std::size_t label = 0; label < atoms_[id].size(); ++label) {
      LabelShare share{model_.vocabulary[predicate.types.back()][label], atoms_[id][label],
                       atoms_[id][label]};
      if (const auto lost = outside.find(static_cast<Value>(label)); lost != outside.end()) {
        share.usable -= lost->second;
      }
      if (const auto slots = annotated_.find(share.label); slots != annotated_.end()) {
        share.all = std::max(share.all, slots->second);
      }
      if (2 * share.usable < share.all) shares.push_back(share);
    }
    if (!shares.empty()) notes.push_back(describe(predicate, std::move(shares)));
  }
  return notes;
}

}  // namespace kumiko
