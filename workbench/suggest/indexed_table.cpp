#include "workbench/suggest/indexed_table.h"

#include <bit>
#include <numeric>

namespace kumiko::suggestion {

RowFinder::RowFinder(const Table& table, unsigned columns)
    : keys_(std::popcount(columns)), rows_(table.size()) {
  std::vector<std::uint32_t> key_of_row(table.size());
  std::vector<Value> key;
  for (std::size_t row = 0; row < table.size(); ++row) {
    key.clear();
    for (std::size_t column = 0; column < table.arity(); ++column) {
      if ((columns >> column & 1) != 0) key.push_back(table[row][column]);
    }
    key_of_row[row] = keys_.insert(key);
  }
  // A counting sort: each key's entry goes from the end of its rows down to their start.
  starts_.resize(keys_.size() + 1);
  for (const std::uint32_t id : key_of_row) ++starts_[id];
  std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
  for (std::size_t row = table.size(); row-- > 0;) rows_[--starts_[key_of_row[row]]] = row;
}

IndexedTable::IndexedTable(Table table) : table_(std::move(table)) { table_.normalise(); }

const RowFinder& IndexedTable::finder(unsigned columns) const {
  const std::scoped_lock lock(finders_->mutex);
  return finders_->by_columns.try_emplace(columns, table_, columns).first->second;
}

}  // namespace kumiko::suggestion
