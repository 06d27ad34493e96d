#pragma once

#include <cstdint>
#include <vector>

#include "engine/solve/dominance.h"
#include "engine/solve/loader.h"
#include "engine/solve/problem.h"
#include "engine/solve/propagation.h"

namespace kumiko {

// Shrinks a network to the problem that is left after substitution, propagation and dominance.
class Reduction {
 public:
  explicit Reduction(bool substitutes) : loader_(substitutes) {}

  // Writes what it fixes into `values`, which has a place for each of the network's variables.
  // Returns false on a contradiction.
  bool run(const Network& network, const Scores& scores, const CountList& cuts, bool uses_dominance,
           Assignment& values);

  // What is left. The caller may take it apart.
  [[nodiscard]] Problem& problem() { return problem_; }

  // Call this once `values` has the problem's answer too.
  void complete(Assignment& values) const { loader_.complete(values); }

 private:
  void drop_fixed(Assignment& values);
  void copy_products();
  void copy_groups();
  void copy_counts();

  Loader loader_;
  Propagation propagation_;
  Dominance dominance_;
  ProblemBuilder builder_;
  Problem problem_;
  Problem before_;                      // The problem that drop_fixed() reads.
  std::vector<Fixed> fixed_;            // By its variables.
  std::vector<std::uint32_t> numbers_;  // The same: the new numbers of the open ones.
};

}  // namespace kumiko
