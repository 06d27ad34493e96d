#pragma once

#include <initializer_list>
#include <span>
#include <vector>

#include "engine/world/id_index.h"

namespace kumiko {

using Tuple = std::span<const Value>;

// Whether `cells` start with the tuple. For so few values, not branching is quickest.
inline bool equal(const Value* cells, Tuple tuple) {
  Value difference = 0;
  for (std::size_t i = 0; i < tuple.size(); ++i) difference |= cells[i] ^ tuple[i];
  return difference == 0;
}

// Atoms of one predicate, row after row. clear() keeps the memory for the next world.
class Table {
 public:
  explicit Table(std::size_t arity = 0) : arity_(arity) {}

  void add(Tuple row) {
    for (const Value value : row) cells_.push_back(value);
    ++size_;
  }
  void add(std::initializer_list<Value> row) { add(Tuple(row)); }
  // Appends rows for the caller to fill.
  Value* extend(std::size_t rows) {
    cells_.resize(cells_.size() + rows * arity_);
    size_ += rows;
    return cells_.data() + cells_.size() - rows * arity_;
  }
  void clear() {
    cells_.clear();
    size_ = 0;
  }

  // Puts the rows in order and drops repeats. Quick if there is nothing to do.
  void normalise();
  // Only for a normalised table.
  [[nodiscard]] bool contains(Tuple row) const;

  struct Extent {
    Value least;
    std::uint64_t span;  // From there to the greatest.
  };
  // Of the values in a column. The table may not be empty.
  [[nodiscard]] Extent extent_of(std::size_t column) const;

  [[nodiscard]] std::size_t arity() const { return arity_; }
  [[nodiscard]] std::size_t size() const { return size_; }
  [[nodiscard]] bool empty() const { return size_ == 0; }
  [[nodiscard]] Tuple operator[](std::size_t row) const {
    return {cells_.data() + row * arity_, arity_};
  }
  [[nodiscard]] std::span<const Value> cells() const { return cells_; }
  [[nodiscard]] std::span<Value> cells() { return cells_; }

  bool operator==(const Table&) const = default;

 private:
  std::size_t arity_;
  std::size_t size_ = 0;
  std::vector<Value> cells_;
};

// Distinct tuples, numbered in the order of arrival.
class TupleSet {
 public:
  explicit TupleSet(std::size_t arity = 0) : rows_(arity) {}

  // kNoId if the tuple is not there.
  [[nodiscard]] std::uint32_t find(Tuple tuple) const {
    return index_.find(hash_of(tuple), [&](std::uint32_t id) { return is_row(id, tuple); });
  }
  std::uint32_t insert(Tuple tuple) {
    const std::uint32_t id = index_.insert(hash_of(tuple), rows_.size(),
                                           [&](std::uint32_t row) { return is_row(row, tuple); });
    if (id == rows_.size()) rows_.add(tuple);
    return id;
  }
  void clear() {
    rows_.clear();
    index_.clear();
  }

  [[nodiscard]] std::size_t size() const { return rows_.size(); }
  [[nodiscard]] const Table& rows() const { return rows_; }

 private:
  [[nodiscard]] bool is_row(std::uint32_t id, Tuple tuple) const {
    return equal(rows_.cells().data() + id * tuple.size(), tuple);
  }

  Table rows_;
  IdIndex index_;
};

}  // namespace kumiko
