#pragma once

#include <vector>

#include "engine/ground/first_rows.h"
#include "engine/ground/plan.h"
#include "engine/world/rows.h"

namespace kumiko {

// A table's rows, grouped by key. Keys within a small box, such as token positions, address their
// groups directly; others are hashed. The table must have no repeated row, and outlive the index.
class Index {
 public:
  void build(const IndexSpec& spec, const Table& table);

  // Writes each row's group. A key that is not there gets an empty group.
  void find(Columns keys, std::size_t rows, std::uint32_t* groups) const;
  [[nodiscard]] std::uint32_t size_of(std::uint32_t group) const {
    return starts_[group + 1] - starts_[group];
  }
  // The numbers, in the table, of a group's rows.
  [[nodiscard]] const std::uint32_t* rows_of(std::uint32_t group) const {
    return rows_.data() + starts_[group];
  }
  [[nodiscard]] const Table& table() const { return *table_; }

 private:
  struct Axis {
    Value least;
    std::uint64_t extent;
  };

  // Both fill `groups_` and return the number of groups; the first gives 0 if the box is too large.
  std::size_t group_by_position(const IndexSpec& spec);
  std::size_t group_by_hash(const IndexSpec& spec);
  void drop_repeats(const IndexSpec& spec, std::uint32_t spare_group);

  const Table* table_ = nullptr;
  bool hashed_ = false;
  std::vector<Axis> axes_;
  TupleSet keys_;
  FirstRows first_rows_;
  std::vector<Value> tuple_;
  std::vector<std::uint32_t> groups_;  // By row of the table.
  std::vector<std::uint32_t> starts_;
  std::vector<std::uint32_t> rows_;
  std::uint32_t empty_group_ = 0;
};

}  // namespace kumiko
