#pragma once

#include <cstdint>
#include <span>

namespace kumiko {

// SplitMix64 (Steele, Lea and Flood, 2014). Unlike the standard library's distributions, it draws
// the same numbers everywhere, and it costs nothing to seed.
class Random {
 public:
  explicit Random(std::uint64_t seed) : state_(seed) { state_ = bits(); }

  std::uint64_t bits() {
    std::uint64_t z = state_ += 0x9E3779B97F4A7C15;
    z = (z ^ (z >> 30)) * 0xBF58476D1CE4E5B9;
    z = (z ^ (z >> 27)) * 0x94D049BB133111EB;
    return z ^ (z >> 31);
  }
  // At least 0 and less than 1.
  double fraction() { return static_cast<std::int64_t>(bits() >> 11) * 0x1p-53; }
  std::uint32_t below(std::uint32_t end) { return ((bits() >> 32) * end) >> 32; }

  // An index in proportion to its weight. They add up to `total`, which is positive.
  std::uint32_t index(std::span<const double> weights, double total) {
    double left = fraction() * total;
    std::uint32_t last = 0;
    for (std::uint32_t i = 0; i < weights.size(); ++i) {
      if (weights[i] > 0) last = i;
      if ((left -= weights[i]) < 0) break;
    }
    return last;
  }

 private:
  std::uint64_t state_;
};

}  // namespace kumiko
