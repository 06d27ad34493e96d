#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <span>
#include <vector>

namespace kumiko {

// A copy of all slots' weights in which a zero takes one bit. Most of an online learner's are zero.
class SparseWeights {
 public:
  SparseWeights() = default;
  explicit SparseWeights(std::span<const double> weights)
      : SparseWeights(weights.size(), [&](std::size_t slot) { return weights[slot]; }) {}

  template <class WeightAt>
  SparseWeights(std::size_t slots, WeightAt&& weight_at) : masks_(slots / kMaskBits + 1) {
    values_.reserve(slots);  // What is never written takes no memory.
    for (std::size_t first = 0; first < slots; first += kMaskBits) {
      double kept[kMaskBits];
      std::size_t count = 0;
      for (std::size_t i = 0; i < std::min(kMaskBits, slots - first); ++i) {
        kept[count] = weight_at(first + i);
        const auto is_set = static_cast<std::uint64_t>(kept[count] != 0);
        masks_[first / kMaskBits] |= is_set << i;
        count += is_set;
      }
      values_.insert(values_.end(), kept, kept + count);
    }
  }

  // Slots that have been added since get zero.
  void write(std::span<double> weights) const {
    std::ranges::fill(weights, 0);
    const double* value = values_.data();
    for (std::size_t i = 0; i < masks_.size(); ++i) {
      for (std::uint64_t mask = masks_[i]; mask != 0; mask &= mask - 1) {
        weights[i * kMaskBits + std::countr_zero(mask)] = *value++;
      }
    }
  }

 private:
  static constexpr std::size_t kMaskBits = 64;

  std::vector<std::uint64_t> masks_;
  std::vector<double> values_;
};

}  // namespace kumiko
