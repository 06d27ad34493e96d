#pragma once

#include <map>
#include <memory>
#include <mutex>
#include <span>
#include <vector>

#include "engine/world/table.h"

namespace kumiko::suggestion {

// The rows of a table, by their values in some columns.
class RowFinder {
 public:
  // `columns` has a bit for each.
  RowFinder(const Table& table, unsigned columns);

  [[nodiscard]] std::span<const std::uint32_t> find(Tuple key) const {
    const std::uint32_t id = keys_.find(key);
    if (id == kNoId) return {};
    return std::span(rows_).subspan(starts_[id], starts_[id + 1] - starts_[id]);
  }

 private:
  TupleSet keys_;
  std::vector<std::uint32_t> starts_;
  std::vector<std::uint32_t> rows_;
};

// The atoms of one predicate in all worlds of a sample. The first column is the world's number, so
// one join serves all worlds. Threads may share it.
class IndexedTable {
 public:
  explicit IndexedTable(Table table);

  [[nodiscard]] const Table& rows() const { return table_; }
  // It is built when it is first asked for.
  [[nodiscard]] const RowFinder& finder(unsigned columns) const;

 private:
  struct Finders {
    std::mutex mutex;
    std::map<unsigned, RowFinder> by_columns;
  };

  Table table_;
  std::unique_ptr<Finders> finders_ = std::make_unique<Finders>();
};

}  // namespace kumiko::suggestion
