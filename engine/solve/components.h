#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "engine/solve/disjoint_sets.h"
#include "engine/solve/problem.h"

namespace kumiko {

// Splits a problem into parts that share no factor.
class Components {
 public:
  // Takes the problem apart. Variables in no factor join no component and are listed in `loose`.
  void split(Problem& problem);

  void clear() { count_ = 0; }

  [[nodiscard]] std::span<Problem> parts() { return {parts_.data(), count_}; }

  struct Loose {
    std::uint32_t origin;
    double score;
  };
  [[nodiscard]] const std::vector<Loose>& loose() const { return loose_; }

 private:
  void join(std::uint32_t first, std::uint32_t second);
  void connect(const Problem& problem);
  void deal_factors(const Problem& problem);

  std::vector<Problem> parts_;  // Those past `count_` only keep their memory.
  std::size_t count_ = 0;
  std::vector<Loose> loose_;
  DisjointSets sets_;
  // By variable.
  std::vector<std::uint32_t> part_of_;
  std::vector<std::uint32_t> numbers_;  // Within the part.
};

}  // namespace kumiko
