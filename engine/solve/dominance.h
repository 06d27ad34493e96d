#pragma once

// Fixes variables in a way that keeps at least one best answer. A variable is false if clearing it
// can neither break a hard factor nor lower the score, whatever the others are; true if the same
// holds for setting it; and false if a rival in its group can always take its place without loss
// (dead-end elimination). Other answers are lost, so this is not for marginals or the K best.

#include <cstdint>
#include <vector>

#include "engine/solve/problem.h"

namespace kumiko {

class Dominance {
 public:
  // Returns how many variables it fixed.
  std::uint32_t run(const Problem& problem, std::vector<Fixed>& fixed);

 private:
  // Bounds on what a variable's being true adds to the score. Hard counts make them infinite.
  struct Gain {
    double most;
    double least;
  };
  struct Membership {
    std::uint32_t groups = 0;
    std::uint32_t required = 0;
  };

  void bound_gains(const Problem& problem);
  void eliminate_dead_ends(const Problem& problem, std::vector<Fixed>& fixed);

  std::vector<Gain> gains_;
  std::vector<Membership> memberships_;
};

}  // namespace kumiko
