#pragma once

#include <bit>
#include <cstdint>
#include <vector>

#include "engine/world/id_index.h"
#include "engine/world/watch.h"

namespace kumiko {

// Finds the rows that repeat no earlier one. Unlike a TupleSet it copies no row and never grows on
// the way. `cell(row, i)` is a row's value number i, of `width`.
class FirstRows {
 public:
  // Rows in rising order have no repeats, which is much quicker to see.
  template <class Cell>
  static bool rise(std::size_t rows, std::size_t width, Cell cell) {
    for (std::size_t row = 1; row < rows; ++row) {
      std::size_t i = 0;
      while (i < width && cell(row, i) == cell(row - 1, i)) ++i;
      if (i == width || cell(row, i) < cell(row - 1, i)) return false;
    }
    return true;
  }

  // Writes their numbers to `found`, which has room for all rows, and returns how many there are.
  template <class Cell>
  std::size_t find(std::size_t rows, std::size_t width, Cell cell, std::uint32_t* found) {
    const bool is_small = rows <= kSmallRows;
    const std::size_t size = std::bit_ceil((is_small ? 4 : 1) * rows + rows / 4 + 2);
    const int shift = 64 - std::countr_zero(size);
    slots_.assign(size, kNoId);
    std::size_t count = 0;
    for_each_step(rows, [&](std::size_t row) {
      std::uint64_t hash = 0;
      for (std::size_t i = 0; i < width; ++i) hash = mix(hash, cell(row, i));
      for (std::size_t at = hash >> shift;; at = (at + 1) & (size - 1)) {
        const std::uint32_t earlier = slots_[at];
        if (earlier == kNoId) {
          found[count++] = slots_[at] = row;
          return;
        }
        Value difference = 0;
        for (std::size_t i = 0; i < width; ++i) difference |= cell(row, i) ^ cell(earlier, i);
        if (difference == 0) return;
      }
    });
    if (!is_small) slots_ = std::vector<std::uint32_t>();
    return count;
  }

 private:
  // Up to here, spare slots cost less than collisions, and they are kept for the next call.
  static constexpr std::size_t kSmallRows = 16384;

  std::vector<std::uint32_t> slots_;
};

}  // namespace kumiko
