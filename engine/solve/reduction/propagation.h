#pragma once

#include <cstdint>
#include <vector>

#include "engine/solve/problem.h"

namespace kumiko {

// Unit propagation: finds the values that hard factors force, in linear time.
class Propagation {
 public:
  // Returns false on a contradiction.
  bool run(const Problem& problem, std::vector<Fixed>& fixed);

 private:
  // Hard counts keep their numbers. Each group follows as two factors: at most one, at least one.
  template <class Visit>
  static void for_each_literal(const Problem& problem, std::uint32_t factor, Visit&& visit);

  Lists<std::uint32_t> factors_;      // By literal.
  std::vector<std::int64_t> slacks_;  // By factor: how many more of its literals may fail.
  std::vector<std::uint32_t> tight_;  // Factors without slack, whose other literals must hold.
};

}  // namespace kumiko
