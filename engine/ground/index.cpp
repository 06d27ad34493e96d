#include "engine/ground/index.h"

#include <algorithm>
#include <cmath>

#include "engine/world/watch.h"

namespace kumiko {
namespace {

// Clearing a few empty cells for each row is cheaper than hashing the row.
constexpr std::uint64_t kCellsPerRow = 8;
constexpr std::uint64_t kSpareCells = 64;

}  // namespace

void Index::build(const IndexSpec& spec, const Table& table) {
  table_ = &table;
  groups_.assign(table.size(), 0);
  empty_group_ = group_by_position(spec);
  hashed_ = empty_group_ == 0;
  if (hashed_) empty_group_ = group_by_hash(spec);
  const std::uint32_t spare_group = empty_group_ + 1;
  for (const std::uint32_t column : spec.finite) {
    for (std::size_t row = 0; row < table.size(); ++row) {
      if (std::isinf(to_real(table[row][column]))) groups_[row] = spare_group;
    }
  }
  if (!spec.outputs.empty() && spec.keys.size() + spec.outputs.size() < table.arity()) {
    drop_repeats(spec, spare_group);
  }

  starts_.assign(spare_group + 1, 0);
  for (const std::uint32_t group : groups_) ++starts_[group];
  std::uint32_t total = 0;
  for (std::uint32_t& start : starts_) start = total += start;
  rows_.resize(table.size());
  for (std::size_t row = table.size(); row-- > 0;) rows_[--starts_[groups_[row]]] = row;
}

std::size_t Index::group_by_position(const IndexSpec& spec) {
  const Table& table = *table_;
  if (table.empty()) return 0;
  const std::uint64_t most_cells = kCellsPerRow * table.size() + kSpareCells;
  std::uint64_t cells = 1;
  axes_.clear();
  for (const std::uint32_t key : spec.keys) {
    const auto [least, span] = table.extent_of(key);
    if (span >= most_cells) return 0;
    cells *= span + 1;
    if (cells > most_cells) return 0;
    axes_.push_back({least, span + 1});
    for (std::size_t row = 0; row < table.size(); ++row) {
      groups_[row] = groups_[row] * (span + 1) + (table[row][key] - least);
    }
  }
  return cells;
}

std::size_t Index::group_by_hash(const IndexSpec& spec) {
  if (keys_.rows().arity() != spec.keys.size()) keys_ = TupleSet(spec.keys.size());
  keys_.clear();
  tuple_.resize(spec.keys.size());
  for (std::size_t row = 0; row < table_->size(); ++row) {
    checkpoint_at(row);
    for (std::size_t i = 0; i < tuple_.size(); ++i) tuple_[i] = (*table_)[row][spec.keys[i]];
    groups_[row] = keys_.insert(tuple_);
  }
  return keys_.size();
}

// Rows that differ only where the atom has a wildcard are one match.
void Index::drop_repeats(const IndexSpec& spec, std::uint32_t spare_group) {
  const Table& table = *table_;
  const auto cell = [&](std::size_t row, std::size_t i) -> Value {
    return i == 0 ? groups_[row] : table[row][spec.outputs[i - 1]];
  };
  if (FirstRows::rise(table.size(), spec.outputs.size() + 1, cell)) return;
  rows_.resize(table.size());
  const std::size_t kept =
      first_rows_.find(table.size(), spec.outputs.size() + 1, cell, rows_.data());
  for (std::size_t row = 0, next = 0; row < table.size(); ++row) {
    if (next < kept && rows_[next] == row) {
      ++next;
    } else {
      groups_[row] = spare_group;
    }
  }
}

void Index::find(Columns keys, std::size_t rows, std::uint32_t* groups) const {
  const std::uint32_t empty_group = empty_group_;
  if (table_->empty()) {
    std::fill_n(groups, rows, empty_group);
  } else if (hashed_) {
    for_each_tuple(keys, rows, [&](std::size_t row, const auto& key) {
      groups[row] = std::min(keys_.find(key), empty_group);
    });
  } else {
    for_each_tuple(keys, rows, [&](std::size_t row, const auto& key) {
      std::uint64_t cell = 0;
      bool inside = true;
      for (std::size_t i = 0; i < key.size(); ++i) {
        const std::uint64_t offset = static_cast<std::uint64_t>(key[i]) - axes_[i].least;
        inside &= offset < axes_[i].extent;
        cell = cell * axes_[i].extent + offset;
      }
      groups[row] = inside ? cell : empty_group;
    });
  }
}

}  // namespace kumiko
