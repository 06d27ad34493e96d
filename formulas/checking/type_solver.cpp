#include "formulas/checking/type_solver.h"

#include <algorithm>
#include <map>
#include <tuple>
#include <unordered_set>

namespace kumiko::pml {

Slot TypeSolver::add(std::optional<TypeId> type) {
  const auto slot = static_cast<Slot>(classes_.size());
  classes_.push_back({.parent = slot, .type = type});
  return slot;
}

Slot TypeSolver::find(Slot slot) {
  while (classes_[slot].parent != slot) {
    slot = classes_[slot].parent = classes_[classes_[slot].parent].parent;
  }
  return slot;
}

bool TypeSolver::unify(Slot a, Slot b) {
  Class& kept = classes_[find(a)];
  Class& merged = classes_[find(b)];
  if (kept.type && merged.type) return kept.type == merged.type;
  if (!kept.type) kept.type = merged.type;
  kept.use = std::max(kept.use, merged.use);
  merged.parent = kept.parent;
  return true;
}

void TypeSolver::note(Slot slot, Use use) {
  Use& strongest = classes_[find(slot)].use;
  strongest = std::max(strongest, use);
}

void TypeSolver::equate(Slot a, Slot b) {
  equations_.emplace_back(a, b);
  assign(a, b);
  assign(b, a);
}

void TypeSolver::assign(Slot from, Slot to) { edges_.push_back({from, to, from}); }

void TypeSolver::order(Slot a, Slot b) {
  edges_.push_back({a, b});
  edges_.push_back({b, a});
}

Slot TypeSolver::combine(Slot a, Slot b) {
  const Slot result = add();
  note(result, Use::number);
  edges_.push_back({a, result, b});
  edges_.push_back({b, result, a});
  return result;
}

void TypeSolver::offer_name(Slot slot, std::string name, std::optional<Location> column) {
  const std::uint64_t rank =
      column ? std::uint64_t{column->file} << 32 | column->begin : UINT64_MAX;
  offers_.push_back({rank, std::move(name), slot});
}

void TypeSolver::solve(std::vector<Type>& types) {
  for (const auto& [a, b] : equations_) {
    if (!type(a) && !type(b)) std::ignore = unify(a, b);
  }
  for (Edge& edge : edges_) edge.from = find(edge.from);
  std::ranges::sort(edges_, {}, &Edge::from);

  const auto is_double = [](TypeId type) { return type == kDoubleType; };
  spread(is_symbolic);
  spread(is_double);
  spread([](TypeId type) { return type == kIntType; });
  assume(kDoubleType, [](Use use) { return use == Use::real; });
  spread(is_double);
  assume(kIntType, [](Use use) { return use == Use::number || use == Use::numeral; });
  add_open_types(types);
}

void TypeSolver::spread(bool (*wanted)(TypeId)) {
  std::vector<Slot> pending;
  for (const Edge& edge : edges_) {
    const std::optional<TypeId> known = type(edge.from);
    const bool repeated = !pending.empty() && pending.back() == edge.from;
    if (known && wanted(*known) && !repeated) pending.push_back(edge.from);
  }
  while (!pending.empty()) {
    const Slot from = pending.back();
    pending.pop_back();
    const std::optional<TypeId> known = type(from);
    for (const Edge& edge : std::ranges::equal_range(edges_, from, {}, &Edge::from)) {
      const bool passes = known == kDoubleType || (edge.partner && type(*edge.partner) == known);
      if (!passes || type(edge.to)) continue;
      classes_[find(edge.to)].type = known;
      pending.push_back(find(edge.to));
    }
  }
}

void TypeSolver::assume(TypeId type, bool (*suggests)(Use)) {
  for (Slot slot = 0; slot < classes_.size(); ++slot) {
    Class& one = classes_[slot];
    if (one.parent == slot && !one.type && suggests(one.use)) one.type = type;
  }
}

void TypeSolver::add_open_types(std::vector<Type>& types) {
  std::erase_if(offers_, [&](const Offer& offer) { return type(offer.slot).has_value(); });
  std::ranges::stable_sort(offers_, {}, &Offer::rank);
  std::unordered_set<std::string> taken;
  for (const Type& declared : types) taken.insert(declared.name);
  const auto add_type = [&](std::string name, bool inferred) {
    if (name[0] >= 'a' && name[0] <= 'z') name[0] += 'A' - 'a';
    while (!taken.insert(name).second) name += '_' + std::to_string(types.size());
    types.push_back({.name = std::move(name), .inferred = inferred});
    return static_cast<TypeId>(types.size() - 1);
  };
  std::unordered_set<Slot> in_predicates;
  for (const Slot slot : predicate_columns_) in_predicates.insert(find(slot));
  std::map<std::string, TypeId> shared;
  for (const Offer& offer : shared_offers_) {
    if (type(offer.slot) || in_predicates.contains(find(offer.slot))) continue;
    if (!shared.contains(offer.name)) shared[offer.name] = add_type(offer.name, false);
    classes_[find(offer.slot)].type = shared[offer.name];
  }
  for (Offer& offer : offers_) {
    if (!type(offer.slot)) classes_[find(offer.slot)].type = add_type(std::move(offer.name), true);
  }
}

}  // namespace kumiko::pml
