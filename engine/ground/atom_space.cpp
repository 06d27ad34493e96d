#include "engine/ground/atom_space.h"

namespace kumiko {

AtomSpace::AtomSpace(const Program& program) {
  for (const Predicate& predicate : program.predicates) {
    if (predicate.is_unknown()) unknown_.push_back(predicates_.size());
    const BlockShape shape(program, predicate.types);
    predicates_.push_back({.shape = shape, .keys = TupleSet(shape.key_size)});
  }
}

void AtomSpace::clear() {
  for (const PredicateId id : unknown_) {
    predicates_[id].keys.clear();
    predicates_[id].starts.clear();
  }
  exists_.assign(1, 0);
  atom_count_ = 0;
}

void AtomSpace::create(PredicateId predicate, Tuple atom) {
  create(add_block(predicate, shape(predicate).key(atom)) + shape(predicate).place(atom));
}

std::uint32_t AtomSpace::find(PredicateId predicate, Tuple atom) const {
  const std::uint32_t block = find_block(predicate, shape(predicate).key(atom));
  const std::uint32_t variable = block + shape(predicate).place(atom);
  return block != 0 && exists_[variable] != 0 ? variable : 0;
}

std::vector<HiddenAtomName> AtomSpace::names() const {
  std::vector<HiddenAtomName> names(exists_.size());
  for (const PredicateId id : unknown_) {
    for_each(id, exists_, [&](std::uint32_t variable, Tuple key, std::size_t place) {
      names[variable] = {id, {key.begin(), key.end()}};
      if (shape(id).has_tail) names[variable].arguments.push_back(static_cast<Value>(place));
    });
  }
  return names;
}

void AtomSpace::list(PredicateId predicate, const Assignment& values, Table& atoms) const {
  const BlockShape& block = shape(predicate);
  const std::size_t arity = block.key_size + (block.has_tail ? 1 : 0);
  if (atoms.arity() != arity) atoms = Table(arity);
  atoms.clear();
  for_each(predicate, values, [&](std::uint32_t, Tuple key, std::size_t place) {
    Value* tail = std::ranges::copy(key, atoms.extend(1)).out;
    if (block.has_tail) *tail = static_cast<Value>(place);
  });
}

void AtomSpace::fix(const World& world, std::vector<Fixed>& fixed) const {
  fixed.resize(exists_.size());
  std::ranges::transform(exists_, fixed.begin(), [](std::uint8_t exists) {
    return exists != 0 ? Fixed::open : Fixed::as_false;
  });
  for (const PredicateId id : unknown_) {
    const Facts& facts = world[id];
    if (facts.given) {
      for_each(id, exists_, [&](std::uint32_t variable, Tuple, std::size_t) {
        fixed[variable] = Fixed::as_false;
      });
    }
    if (const PartialLabels* nodes = world.find_partial_labels(id)) {
      for_each(id, exists_, [&](std::uint32_t variable, Tuple atom, std::size_t) {
        if (nodes->given.contains(atom.first(1))) fixed[variable] = Fixed::as_false;
      });
    }
    for (std::size_t row = 0; row < facts.known_false.size(); ++row) {
      fixed[find(id, facts.known_false[row])] = Fixed::as_false;
    }
    for (std::size_t row = 0; row < facts.known_true.size(); ++row) {
      fixed[find(id, facts.known_true[row])] = Fixed::as_true;
    }
  }
}

}  // namespace kumiko
