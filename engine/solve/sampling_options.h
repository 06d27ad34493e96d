#pragma once

#include <cstddef>
#include <cstdint>

namespace kumiko {

struct SamplingOptions {
  std::uint64_t seed = 1;
  double standard_error = 0.01;  // Sampling goes on until no probability has a larger one.
  // Or until a world has had this work, in units of a nanosecond or two, and so much more for each
  // variable and literal that is sampled. Under a time limit, the clock decides instead.
  double work_limit = 2.5e9;
  double work_per_size = 5000;

  // For tests: to sample even what has an exact sum, and to hold back small formulas too.
  bool is_forced = false;
  std::size_t most_groundings = 8'000'000;  // Of a formula that is grounded whole.

  bool operator==(const SamplingOptions&) const = default;
};

}  // namespace kumiko
