#include "engine/world/table.h"

#include <algorithm>
#include <bit>
#include <cassert>
#include <numeric>
#include <optional>

namespace kumiko {
namespace {

bool before(Tuple left, Tuple right) {
  for (std::size_t i = 0; i < left.size(); ++i) {
    if (left[i] != right[i]) return left[i] < right[i];
  }
  return false;
}

// Where a column lies in a row that is packed into one number, which keeps the rows' order.
struct PackedField {
  Value least;
  int bits;
};

// Nothing if the values are too far apart, as Doubles are.
std::optional<std::vector<PackedField>> packing_of(const Table& rows) {
  std::vector<PackedField> fields;
  int bits = 0;
  for (std::size_t i = 0; i < rows.arity(); ++i) {
    const auto [least, span] = rows.extent_of(i);
    fields.push_back({least, static_cast<int>(std::bit_width(span))});
    bits += fields.back().bits;
  }
  return bits < 63 ? std::optional(std::move(fields)) : std::nullopt;
}

// Packs each row into one cell, sorts those, and unpacks the distinct ones. Returns their number.
std::size_t sort_packed(std::span<const PackedField> fields, std::span<Value> cells) {
  const std::size_t arity = fields.size();
  const std::span keys = cells.first(cells.size() / arity);
  for (std::size_t row = 0; row < keys.size(); ++row) {
    Value key = 0;
    for (std::size_t i = 0; i < arity; ++i) {
      key = key << fields[i].bits | (cells[row * arity + i] - fields[i].least);
    }
    keys[row] = key;
  }
  // Files mostly list their rows word by word, so that only those of each word need sorting.
  int rest = 0;
  for (const PackedField& field : fields.subspan(1)) rest += field.bits;
  const auto first_field = [=](Value key) { return key >> rest; };
  const bool is_grouped = std::ranges::is_sorted(keys, {}, first_field);
  for (auto begin = keys.begin(), end = begin; begin != keys.end(); begin = end) {
    const auto is_other = [&](Value key) { return first_field(key) != first_field(*begin); };
    end = is_grouped ? std::find_if(begin, keys.end(), is_other) : keys.end();
    std::sort(begin, end);
  }
  const std::size_t kept = std::unique(keys.begin(), keys.end()) - keys.begin();
  for (std::size_t row = kept; row-- > 0;) {
    Value key = keys[row];
    for (std::size_t i = arity; i-- > 0; key >>= fields[i].bits) {
      cells[row * arity + i] = fields[i].least + (key & ((Value{1} << fields[i].bits) - 1));
    }
  }
  return kept;
}

}  // namespace

Table::Extent Table::extent_of(std::size_t column) const {
  Value least = (*this)[0][column];
  Value greatest = least;
  for (std::size_t row = 1; row < size_; ++row) {
    least = std::min(least, (*this)[row][column]);
    greatest = std::max(greatest, (*this)[row][column]);
  }
  return {least, static_cast<std::uint64_t>(greatest) - least};
}

void Table::normalise() {
  assert(cells_.size() == size_ * arity_);
  const Table& rows = *this;
  std::size_t in_order = 1;
  while (in_order < size_ && before(rows[in_order - 1], rows[in_order])) ++in_order;
  if (in_order >= size_) return;

  if (const auto fields = packing_of(rows); fields && arity_ > 0) {
    size_ = sort_packed(*fields, cells_);
    return cells_.resize(size_ * arity_);
  }
  std::vector<std::uint32_t> order(size_);
  std::iota(order.begin(), order.end(), 0);
  std::ranges::sort(order, before, [&](std::uint32_t row) { return rows[row]; });
  Table sorted(arity_);
  sorted.cells_.reserve(cells_.size());
  for (const std::uint32_t row : order) {
    if (sorted.empty() || before(sorted[sorted.size() - 1], rows[row])) sorted.add(rows[row]);
  }
  *this = std::move(sorted);
}

bool Table::contains(Tuple row) const {
  assert(empty() || row.size() == arity_);
  std::size_t low = 0;
  for (std::size_t high = size_; low < high;) {
    const std::size_t middle = (low + high) / 2;
    if (before((*this)[middle], row)) {
      low = middle + 1;
    } else {
      high = middle;
    }
  }
  return low < size_ && !before(row, (*this)[low]);
}

}  // namespace kumiko
