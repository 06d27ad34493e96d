#pragma once

// Fixes variables in a way that keeps at least one best answer: a value is fixed if every answer
// without it can be changed to have it, at no loss and without breaking a hard factor. Other
// answers are lost, so this is not for marginals or the K best.

#include <cstdint>
#include <vector>

#include "engine/solve/problem.h"

namespace kumiko {

class Dominance {
 public:
  // Tries flipping one variable, and replacing one by a rival in its group (dead-end elimination).
  // Returns how many variables it fixed.
  std::uint32_t fix_by_flips(const Problem& problem, std::vector<Fixed>& fixed);

  // Continues from fix_by_flips() with flips that break clauses or groups, where further flips that
  // break nothing can mend those. Returns how many variables are fixed in all.
  std::uint32_t fix_by_repairs(const Problem& problem, std::vector<Fixed>& fixed);

 private:
  struct Variable {
    // Bounds on what its being true adds to the score, whatever the others are.
    double most;
    double least;
    // The hard factors that a flip may break.
    std::uint32_t needed_true = 0;   // Counts.
    std::uint32_t needed_false = 0;  // Counts.
    std::uint32_t required = 0;      // Required groups.
    std::uint32_t contested = 0;     // Groups in which it has a rival.
  };

  void bound_gains(const Problem& problem);
  void eliminate_dead_ends(const Problem& problem, std::uint32_t group, std::vector<Fixed>& fixed);
  void price_rivals(const Problem& problem, const std::vector<Fixed>& fixed);
  [[nodiscard]] double price(Literal literal, const std::vector<Fixed>& fixed) const;
  bool can_afford(const Problem& problem, Literal literal, double margin,
                  const std::vector<Fixed>& fixed);

  std::vector<Variable> variables_;
  std::vector<std::uint32_t> contested_groups_;
  std::vector<double> rival_prices_;  // By variable: the most that clearing its rivals can cost.
  Lists<std::uint32_t> hard_counts_;  // By literal.
  std::vector<Literal> paid_for_;     // By literal: the last flip whose repair includes it.
};

}  // namespace kumiko
