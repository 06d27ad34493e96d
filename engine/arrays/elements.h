#pragma once

// Reads one world out of a batch of dense arrays, as its pattern and its numbers. The pattern says
// which facts there are, and which of their Doubles are minus infinity. Padding at the ends of an
// axis is no part of it, so a sentence has the same pattern in a batch of any width.

#include <functional>
#include <numeric>
#include <span>
#include <string>
#include <vector>

#include "engine/ground/tracer.h"

namespace kumiko {

// How one world's atoms of a predicate lie in an array. The last axis runs fastest.
struct ArrayLayout {
  PredicateId predicate = 0;
  std::vector<std::size_t> lengths;  // By axis.

  [[nodiscard]] std::size_t size() const {
    return std::accumulate(lengths.begin(), lengths.end(), std::size_t{1}, std::multiplies());
  }
  // Nothing if the atom lies outside.
  [[nodiscard]] std::optional<std::size_t> place_of(Tuple atom) const;
};

struct FactArray : ArrayLayout {
  bool holds_reals = false;  // Its elements are the last argument.
  bool is_shared = false;    // It holds one world, which stands for all.
  const double* elements = nullptr;
};

struct ArrayBatch {
  std::size_t size = 0;
  std::vector<FactArray> facts;
  std::vector<WeightBox> boxes;
  std::span<const double> weights;  // Box by box.
  bool must_be_brief = false;
};

// A batch is brief if it has at most this many elements and cells, and all its worlds have dense
// shapes that are known already. It then takes about a millisecond at most, and starts no threads.
inline constexpr std::size_t kMostBriefCells = 1 << 16;
// Thrown, before any long work, by a batch that must be brief and is not.
struct NotBrief {};

class Elements {
 public:
  // Throws InputError for plus infinity. The batch must outlive the calls below.
  void read(const Program& program, const ArrayBatch& batch, std::size_t world);

  [[nodiscard]] const std::string& pattern() const { return pattern_; }
  // The elements of the arrays of Doubles, without the padding, and then the batch's weights.
  [[nodiscard]] const std::vector<double>& numbers() const { return numbers_; }
  [[nodiscard]] bool has_huge_numbers() const { return has_huge_numbers_; }  // Past kMaxScore.

  // With `as_marks`, finite Doubles become marks for those numbers.
  void fill(World& world, bool as_marks) const;
  // Puts what belongs to the numbers of one array in the places of their elements.
  void spread(std::size_t array, std::span<const double> by_number, double* by_element) const;

 private:
  // The part of an array that is no padding.
  struct Box {
    std::vector<std::size_t> lengths;
    std::size_t first_code = 0;
    std::size_t first_number = 0;
  };

  bool classify(const FactArray& array, const double* elements);

  const ArrayBatch* batch_ = nullptr;
  std::size_t world_ = 0;
  std::vector<Box> boxes_;  // By array.
  std::string codes_;       // By element of the array that is being read.
  std::string pattern_;
  std::vector<double> numbers_;
  bool has_huge_numbers_ = false;
};

// For messages about a batch.
[[nodiscard]] inline Position arrays_position() { return {.file = "<arrays>"}; }

// Appends the bytes of plain values to a key, after their number.
template <class Item>
void append_items(std::span<const Item> items, std::string& key) {
  const std::size_t size = items.size();
  key.append(reinterpret_cast<const char*>(&size), sizeof size);
  key.append(reinterpret_cast<const char*>(items.data()), items.size_bytes());
}

}  // namespace kumiko
