#pragma once

// Worlds that come as dense arrays, such as a neural model's scores. Each pattern of facts is
// grounded once, as a Shape, and is only scored again for later worlds and later batches.

#include <memory>
#include <span>
#include <string>
#include <vector>

#include "engine/arrays/double_roles.h"
#include "engine/arrays/elements.h"
#include "engine/arrays/scored_shape.h"

namespace kumiko {

class ArrayWorld;

// A model compiled for arrays, with the shapes that were used last. What it has kept never changes
// a result. The threads of one job may share it. The model must not change while it lives.
class Shapes {
 public:
  explicit Shapes(const Model& model);
  ~Shapes();

  [[nodiscard]] const DoubleRoles& roles() const;
  // This thread's.
  [[nodiscard]] ArrayWorld& world();

 private:
  friend class ArrayWorld;
  struct State;
  std::unique_ptr<State> state_;
};

// One thread's present world.
class ArrayWorld {
 public:
  struct Purpose {
    bool needs_sums = false;
    // Whether the caller can ground a world by itself where that is better, and needs no constant.
    bool has_other_way = false;
    std::span<const FactorId> left_out;  // Hard formulas.
  };

  explicit ArrayWorld(Shapes::State& shapes);

  void read(const ArrayBatch& batch, std::size_t world);
  // The world as facts, until the next call of open().
  const World& as_facts();

  // Finds or grounds the world's shape, and scores it. False only for the other way.
  bool open(const Purpose& purpose);
  // Scores it afresh, without what was added or required.
  void rescore() { scored.score(*shape_, numbers_); }

  // Calls `visit(cell, place)` for each atom of the predicate. If one lies outside the array, it
  // visits none and returns that one.
  template <class Visit>
  std::optional<Tuple> for_each_atom(const ArrayLayout& layout, Visit&& visit) {
    const Placed& placed = place_atoms(layout);
    if (placed.outside) return placed.outside;
    for (const auto& [cell, place] : placed.atoms) visit(cell, place);
    return std::nullopt;
  }

  // Adds `share` times the gradient of the last finding's value to that since read().
  void add_gradient(double share);
  // Writes that gradient by the elements of one array of facts, which must hold zeros.
  void write_gradient(std::size_t array, double* by_element) const;
  [[nodiscard]] std::span<const double> gradient_of_weights(std::size_t count) const {
    return std::span(gradient_).last(count);
  }

  ScoredShape scored;

 private:
  struct Placed {
    std::weak_ptr<const Shape> shape;
    std::vector<std::size_t> lengths;
    std::vector<std::pair<std::uint32_t, std::size_t>> atoms;  // A cell and a place for each.
    std::optional<Tuple> outside;
  };

  [[nodiscard]] std::shared_ptr<const Shape> ground(const Purpose& purpose);
  const Placed& place_atoms(const ArrayLayout& layout);

  Shapes::State& shapes_;
  const ArrayBatch* batch_ = nullptr;
  Elements elements_;
  World world_;
  Tracer tracer_;
  std::string key_;
  std::shared_ptr<const Shape> shape_;
  std::vector<double> numbers_;   // The world's, and the results of the shape's calculation.
  std::vector<double> gradient_;  // By the world's numbers.
  std::vector<Placed> placed_;    // By predicate.
};

}  // namespace kumiko
