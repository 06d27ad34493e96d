#pragma once

#include <vector>

#include "engine/ground/network.h"
#include "engine/world/weights.h"
#include "engine/world/world.h"

namespace kumiko {

struct HiddenAtomName {
  PredicateId predicate = 0;
  std::vector<Value> arguments;
};

// Numbers a world's hidden atoms as network variables. Atoms that share a key (see BlockShape) get
// consecutive numbers, whether all of them exist or not.
class AtomSpace {
 public:
  explicit AtomSpace(const Program& program);

  void clear();

  // The first variable of a key's block; 0 if there is none.
  [[nodiscard]] std::uint32_t find_block(PredicateId predicate, Tuple key) const {
    const Blocks& blocks = predicates_[predicate];
    const std::uint32_t id = blocks.keys.find(key);
    return id == kNoId ? 0 : blocks.starts[id];
  }
  std::uint32_t add_block(PredicateId predicate, Tuple key) {
    Blocks& blocks = predicates_[predicate];
    const std::uint32_t id = blocks.keys.insert(key);
    if (id == blocks.starts.size()) {
      blocks.starts.push_back(exists_.size());
      for (std::size_t i = 0; i < blocks.shape.width; ++i) exists_.push_back(0);
    }
    return blocks.starts[id];
  }
  void create(std::uint32_t variable) {
    atom_count_ += 1 - exists_[variable];
    exists_[variable] = 1;
  }
  void create(PredicateId predicate, Tuple atom);

  // The variable of an atom that exists; otherwise 0.
  [[nodiscard]] std::uint32_t find(PredicateId predicate, Tuple atom) const;
  [[nodiscard]] const BlockShape& shape(PredicateId predicate) const {
    return predicates_[predicate].shape;
  }
  [[nodiscard]] std::size_t atom_count() const { return atom_count_; }
  // By variable.
  [[nodiscard]] const Assignment& exists() const { return exists_; }

  // By variable.
  [[nodiscard]] std::vector<HiddenAtomName> names() const;

  // Replaces `atoms` by the predicate's atoms that are true in `values`.
  void list(PredicateId predicate, const Assignment& values, Table& atoms) const;

  // Calls `visit(variable, key, place)` for each atom of the predicate that is true in `values`.
  template <class Visit>
  void for_each(PredicateId predicate, const Assignment& values, Visit&& visit) const {
    const Blocks& blocks = predicates_[predicate];
    for (std::size_t id = 0; id < blocks.starts.size(); ++id) {
      for (std::size_t place = 0; place < blocks.shape.width; ++place) {
        const std::uint32_t variable = blocks.starts[id] + place;
        if (values[variable] != 0) visit(variable, blocks.keys.rows()[id], place);
      }
    }
  }

  // Which variables are open, given what exists and what the world fixes.
  void fix(const World& world, std::vector<Fixed>& fixed) const;

  [[nodiscard]] const std::vector<PredicateId>& unknown_predicates() const { return unknown_; }

 private:
  struct Blocks {
    BlockShape shape;
    TupleSet keys;
    std::vector<std::uint32_t> starts;
  };

  std::vector<Blocks> predicates_;
  std::vector<PredicateId> unknown_;
  Assignment exists_;
  std::size_t atom_count_ = 0;
};

}  // namespace kumiko
