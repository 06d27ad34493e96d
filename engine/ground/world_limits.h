#pragma once

// What one statement or one world may need. docs/limits.md states the same figures.

#include <cstddef>
#include <stdexcept>

namespace kumiko {

// Of the rows of one join; and in a world, of its defined facts and of its hidden atoms.
inline constexpr std::size_t kMaxGroundings = 30'000'000;
inline constexpr std::size_t kMaxJoinBytes = std::size_t{4} << 30;
inline constexpr std::size_t kMaxGroundLiterals = 150'000'000;  // In a world's ground formulas.
inline constexpr std::size_t kMaxRecursionRounds = 1'000'000;
inline constexpr std::size_t kMaxRecursionWork = 500'000'000;  // Values read or computed.
inline constexpr std::size_t kMaxPlanningWork = 10'000'000;    // Parts of a statement visited.
inline constexpr std::size_t kMaxCovers = 256;  // Ways to give a formula's free Ints their values.
// Sums and products of scores and scales up to this size cannot overflow.
inline constexpr double kMaxScore = 1e100;

// Trouble with a statement, to which the caller adds the statement and the world.
class GroundingFault : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

}  // namespace kumiko
