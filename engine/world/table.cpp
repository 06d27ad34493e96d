#include "engine/world/table.h"

#include <cassert>
#include <numeric>

namespace kumiko {
namespace {

bool before(Tuple left, Tuple right) {
  for (std::size_t i = 0; i < left.size(); ++i) {
    if (left[i] != right[i]) return left[i] < right[i];
  }
  return false;
}

}  // namespace

void Table::normalise() {
  assert(cells_.size() == size_ * arity_);
  const Table& rows = *this;
  std::size_t in_order = 1;
  while (in_order < size_ && before(rows[in_order - 1], rows[in_order])) ++in_order;
  if (in_order >= size_) return;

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
