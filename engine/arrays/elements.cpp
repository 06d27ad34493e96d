#include "engine/arrays/elements.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "engine/solve/vectors.h"

namespace kumiko {
namespace {

constexpr char kAbsent = 0;
constexpr char kPresent = 1;
constexpr char kMinusInfinity = 2;

// Calls `visit(index, first)` for each row of a box in the corner of an array: the row's index on
// all axes but the last, and its first element in the array.
template <class Visit>
void for_each_box_row(std::span<const std::size_t> box, std::span<const std::size_t> array,
                      Visit&& visit) {
  if (std::ranges::count(box, 0) > 0) return;
  std::vector<std::size_t> index(box.empty() ? 0 : box.size() - 1);
  for (bool goes_on = true; goes_on;) {
    std::size_t first = 0;
    for (std::size_t axis = 0; axis < index.size(); ++axis)
      first = (first + index[axis]) * array[axis + 1];
    visit(std::as_const(index), first);
    goes_on = false;
    for (std::size_t axis = index.size(); !goes_on && axis-- > 0;) {
      goes_on = ++index[axis] < box[axis];
      if (!goes_on) index[axis] = 0;
    }
  }
}

std::size_t row_length(std::span<const std::size_t> lengths) {
  return lengths.empty() ? 1 : lengths.back();
}

}  // namespace

std::optional<std::size_t> ArrayLayout::place_of(Tuple atom) const {
  std::size_t place = 0;
  for (std::size_t axis = 0; axis < atom.size(); ++axis) {
    if (static_cast<std::size_t>(atom[axis]) >= lengths[axis]) return std::nullopt;
    place = place * lengths[axis] + atom[axis];
  }
  return place;
}

// False if an element is plus infinity.
bool Elements::classify(const FactArray& array, const double* elements) {
  codes_.assign(array.size(), kPresent);
  const std::span codes(codes_);
  const bool is_plain = vectors::are_within({elements, codes.size()}, kMaxScore);
  for (std::size_t i = 0; !is_plain && i < codes.size(); ++i) {
    const double element = elements[i];
    if (std::abs(element) <= kMaxScore) continue;
    if (element == HUGE_VAL) return false;
    has_huge_numbers_ |= array.holds_reals && std::isfinite(element);
    if (std::isnan(element)) codes[i] = kAbsent;
    if (element == -HUGE_VAL) codes[i] = array.holds_reals ? kMinusInfinity : kAbsent;
  }
  for (std::size_t i = 0; !array.holds_reals && i < codes.size(); ++i) {
    if (elements[i] == 0) codes[i] = kAbsent;
  }
  return true;
}

void Elements::read(const Program& program, const ArrayBatch& batch, std::size_t world) {
  batch_ = &batch;
  world_ = world;
  boxes_.resize(batch.facts.size());
  pattern_.clear();
  numbers_.clear();
  has_huge_numbers_ = false;
  for (std::size_t i = 0; i < boxes_.size(); ++i) {
    const FactArray& array = batch.facts[i];
    const double* elements = array.elements + (array.is_shared ? 0 : world * array.size());
    if (!classify(array, elements)) {
      throw InputError(arrays_position(),
                       fmt::format("'{}' holds infinity in world '{}'",
                                   program.predicates[array.predicate].name, world));
    }
    Box& box = boxes_[i];
    box.lengths = array.lengths;
    if (!box.lengths.empty() && codes_.find(kAbsent) != std::string::npos) {
      std::ranges::fill(box.lengths, 0);
      for_each_box_row(array.lengths, array.lengths, [&](const auto& index, std::size_t first) {
        const std::size_t end =
            std::string_view(codes_).substr(first, array.lengths.back()).find_last_not_of(kAbsent) +
            1;
        box.lengths.back() = std::max(box.lengths.back(), end);
        for (std::size_t axis = 0; end > 0 && axis < index.size(); ++axis) {
          box.lengths[axis] = std::max(box.lengths[axis], index[axis] + 1);
        }
      });
    }
    append_items<PredicateId>({&array.predicate, 1}, pattern_);
    append_items<std::size_t>(box.lengths, pattern_);
    box.first_code = pattern_.size();
    box.first_number = numbers_.size();
    const auto copy = [&](std::size_t first, std::size_t size) {
      pattern_.append(codes_, first, size);
      if (array.holds_reals)
        numbers_.insert(numbers_.end(), elements + first, elements + first + size);
    };
    if (box.lengths == array.lengths) {
      copy(0, codes_.size());
    } else {
      for_each_box_row(box.lengths, array.lengths,
                       [&](const auto&, std::size_t first) { copy(first, box.lengths.back()); });
    }
  }
  for (const WeightBox& box : batch.boxes) {
    append_items<WeightId>({&box.weight, 1}, pattern_);
    append_items<Value>(box.firsts, pattern_);
    append_items<std::size_t>(box.lengths, pattern_);
  }
  numbers_.insert(numbers_.end(), batch.weights.begin(), batch.weights.end());
}

void Elements::fill(World& world, bool as_marks) const {
  world.clear();
  world.name = std::to_string(world_);
  world.position = arrays_position();
  for (std::size_t i = 0; i < boxes_.size(); ++i) {
    const FactArray& array = batch_->facts[i];
    const Box& box = boxes_[i];
    Facts& facts = world[array.predicate];
    facts.listed = true;
    std::vector<Value> atom(facts.atoms.arity());
    for_each_box_row(box.lengths, box.lengths, [&](const auto& index, std::size_t first) {
      std::ranges::copy(index, atom.begin());
      for (std::size_t j = 0; j < row_length(box.lengths); ++j) {
        const char code = pattern_[box.first_code + first + j];
        if (code == kAbsent) continue;
        if (!box.lengths.empty()) atom[index.size()] = static_cast<Value>(j);
        const std::size_t number = box.first_number + first + j;
        if (array.holds_reals) {
          atom.back() = as_marks && code == kPresent ? Calculation::mark(number)
                                                     : from_real(numbers_[number]);
        }
        facts.atoms.add(atom);
      }
    });
  }
  world.finish();
}

void Elements::spread(std::size_t array, std::span<const double> by_number,
                      double* by_element) const {
  const Box& box = boxes_[array];
  const double* from = by_number.data() + box.first_number;
  const std::size_t length = row_length(box.lengths);
  for_each_box_row(box.lengths, batch_->facts[array].lengths, [&](const auto&, std::size_t first) {
    std::copy_n(from, length, by_element + first);
    from += length;
  });
}

}  // namespace kumiko
