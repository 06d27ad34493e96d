#include "engine/arrays/array_world.h"

#include <fmt/core.h>
#include <tbb/enumerable_thread_specific.h>

#include <list>
#include <mutex>
#include <unordered_map>

#include "engine/arrays/shape.h"

namespace kumiko {
namespace {

// Past this, the shapes that were used longest ago go. The last one stays, whatever its size.
constexpr std::size_t kMostShapeBytes = std::size_t{128} << 20;

class ShapeCache {
 public:
  std::shared_ptr<const Shape> find(std::string_view key) {
    const std::scoped_lock lock(mutex_);
    // Comparing is quicker than hashing, and most worlds are like the one before.
    if (!entries_.empty() && entries_.front().key == key) return entries_.front().shape;
    const auto found = by_key_.find(key);
    if (found == by_key_.end()) return nullptr;
    entries_.splice(entries_.begin(), entries_, found->second);
    return found->second->shape;
  }

  void keep(const std::string& key, const std::shared_ptr<const Shape>& shape) {
    const std::scoped_lock lock(mutex_);
    if (const auto old = by_key_.find(key); old != by_key_.end()) drop(old->second);
    entries_.push_front({key, shape, key.size() + shape->bytes()});
    by_key_[entries_.front().key] = entries_.begin();
    bytes_ += entries_.front().bytes;
    while (bytes_ > kMostShapeBytes && entries_.size() > 1) drop(std::prev(entries_.end()));
  }

 private:
  struct Entry {
    std::string key;
    std::shared_ptr<const Shape> shape;
    std::size_t bytes;
  };

  void drop(std::list<Entry>::iterator entry) {
    bytes_ -= entry->bytes;
    by_key_.erase(entry->key);
    entries_.erase(entry);
  }

  std::mutex mutex_;
  std::list<Entry> entries_;  // The one that was used last comes first.
  std::unordered_map<std::string_view, std::list<Entry>::iterator> by_key_;
  std::size_t bytes_ = 0;
};

bool is_brief(const Shape& shape, std::size_t worlds) {
  const std::size_t cells = shape.form.scores.size() + shape.form.chain.moves.size() +
                            shape.calculation.bytes() / sizeof(double);
  return shape.kind == Shape::Kind::dense && cells * worlds <= kMostBriefCells;
}

}  // namespace

struct Shapes::State {
  explicit State(const Model& model)
      : compiled(model, {.infinite_scores = true}),
        roles(find_double_roles(model.program)),
        worlds(std::ref(*this)) {}

  CompiledModel compiled;
  DoubleRoles roles;
  ShapeCache cache;
  tbb::enumerable_thread_specific<ArrayWorld> worlds;
};

Shapes::Shapes(const Model& model) : state_(std::make_unique<State>(model)) {}
Shapes::~Shapes() = default;

const DoubleRoles& Shapes::roles() const { return state_->roles; }
ArrayWorld& Shapes::world() { return state_->worlds.local(); }

ArrayWorld::ArrayWorld(Shapes::State& shapes)
    : shapes_(shapes),
      world_(shapes.compiled.program, shapes.compiled.model.vocabulary),
      tracer_(shapes.compiled),
      placed_(shapes.compiled.program.predicates.size()) {}

void ArrayWorld::read(const ArrayBatch& batch, std::size_t world) {
  batch_ = &batch;
  elements_.read(shapes_.compiled.program, batch, world);
  gradient_.clear();
}

const World& ArrayWorld::as_facts() {
  elements_.fill(world_, /*as_marks=*/false);
  return world_;
}

std::shared_ptr<const Shape> ArrayWorld::ground(const Purpose& purpose) {
  if (batch_->must_be_brief) throw NotBrief();
  elements_.fill(world_, /*as_marks=*/true);
  const bool is_whole = tracer_.trace(
      world_, {elements_.numbers(), batch_->boxes, purpose.left_out, purpose.has_other_way});
  const Tape& tape = tracer_.tape();
  const bool fits_pattern = is_whole && !tape.has_compared() && !tape.has_overflowed();
  auto shape = fits_pattern || !purpose.has_other_way
                   ? std::make_shared<const Shape>(tracer_, purpose.needs_sums)
                   : std::make_shared<const Shape>();
  // A comparison is made for any numbers, but an overflow says nothing of the next world.
  if (!tape.has_overflowed() && (fits_pattern || purpose.has_other_way)) {
    shapes_.cache.keep(key_, shape);
  }
  return shape;
}

bool ArrayWorld::open(const Purpose& purpose) {
  if (elements_.has_huge_numbers()) {
    if (purpose.has_other_way) return false;
    throw InputError(
        arrays_position(),
        fmt::format("world '{}' has a number past the limit of 1e100", as_facts().name),
        Code::overflow);
  }
  key_ = purpose.has_other_way ? 'o' : 'n';
  append_items(purpose.left_out, key_);
  key_ += elements_.pattern();
  const auto calculate = [&] {
    numbers_ = elements_.numbers();
    return shape_->calculation.run(numbers_);
  };
  shape_ = shapes_.cache.find(key_);
  if (!shape_ || (purpose.needs_sums && !shape_->serves_sums())) {
    shape_ = ground(purpose);
  }
  if (batch_->must_be_brief && !is_brief(*shape_, batch_->size)) throw NotBrief();
  if (!calculate()) {
    if (purpose.has_other_way) return false;
    shape_ = ground(purpose);
    calculate();
  }
  if (shape_->kind == Shape::Kind::unsuited) return false;
  const bool is_slower = purpose.needs_sums ? !shape_->circuit : shape_->could_hold_back;
  if (purpose.has_other_way && shape_->kind == Shape::Kind::network && is_slower) return false;
  rescore();
  return true;
}

const ArrayWorld::Placed& ArrayWorld::place_atoms(const ArrayLayout& layout) {
  Placed& placed = placed_[layout.predicate];
  if (placed.shape.lock() == shape_ && placed.lengths == layout.lengths) return placed;
  placed.shape = shape_;
  placed.lengths = layout.lengths;
  placed.atoms.clear();
  placed.outside.reset();
  const auto& [arguments, cells] = shape_->atoms[layout.predicate];
  for (std::size_t row = 0; row < cells.size() && !placed.outside; ++row) {
    const std::optional<std::size_t> place = layout.place_of(arguments[row]);
    if (!place) placed.outside = arguments[row];
    placed.atoms.emplace_back(cells[row], place.value_or(0));
  }
  return placed;
}

void ArrayWorld::add_gradient(double share) {
  gradient_.resize(numbers_.size());
  shape_->form.scores.add_derivatives(scored.earned(), share, gradient_);
  shape_->calculation.differentiate(numbers_, gradient_);
  gradient_.resize(elements_.numbers().size());
}

void ArrayWorld::write_gradient(std::size_t array, double* by_element) const {
  elements_.spread(array, gradient_, by_element);
}

}  // namespace kumiko
