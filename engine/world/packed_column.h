#pragma once

#include <cstdint>
#include <cstring>
#include <span>
#include <utility>
#include <vector>

#include "formulas/value.h"

namespace kumiko {

// A list of values that each take only as many bytes as the widest needs. Most arguments of weights
// are constants of small types, so that is one or two in place of eight.
class PackedColumn {
 public:
  [[nodiscard]] std::size_t size() const { return size_; }

  [[nodiscard]] Value operator[](std::size_t row) const {
    Value word = 0;
    std::memcpy(&word, &bytes_[row * width_], sizeof word);
    return narrowed(word);
  }

  void append(std::span<const Value> values) {
    for (const Value value : values) {
      while (narrowed(value) != value) widen();
    }
    const std::size_t needed = (size_ + values.size()) * width_ + sizeof(Value);
    if (needed > bytes_.size()) {
      bytes_.reserve(needed + needed / 4 + kLeastRoom);  // Doubling would leave too much unused.
      bytes_.resize(bytes_.capacity());
    }
    const std::size_t width = width_;
    std::uint8_t* end = &bytes_[size_ * width];
    size_ += values.size();
    for (const Value value : values)
      std::memcpy(std::exchange(end, end + width), &value, sizeof value);
  }
  void push_back(Value value) { append({&value, 1}); }

 private:
  static constexpr std::size_t kLeastRoom = 32;

  // Keeps the low bytes, which come first in memory, and extends their sign.
  [[nodiscard]] Value narrowed(Value word) const {
    const std::size_t unused_bits = 8 * (sizeof word - width_);
    return word << unused_bits >> unused_bits;
  }

  [[gnu::noinline]] void widen() {
    PackedColumn wider;
    wider.width_ = width_ + 1;
    for (std::size_t row = 0; row < size_; ++row) wider.push_back((*this)[row]);
    *this = std::move(wider);
  }

  std::vector<std::uint8_t> bytes_;  // A whole word can be read at each value.
  std::size_t size_ = 0;
  std::size_t width_ = 1;
};

}  // namespace kumiko
