#pragma once

// Merges exclusions of two variables into groups, by a greedy cover with cliques. One group gives a
// far tighter bound than its pairs, in the search and in the linear relaxation.

#include <cstdint>
#include <vector>

#include "engine/solve/problem.h"

namespace kumiko {

class Cliques {
 public:
  // Returns whether the groups changed. They allow the same answers as before.
  bool merge(Problem& problem);

 private:
  struct Candidate {
    std::uint32_t rivals;  // Among the candidates.
    std::uint32_t variable;
  };

  void rank_candidates(const Problem& problem, std::uint32_t member);
  void grow(const Problem& problem, std::uint32_t seed);
  void admit(const Problem& problem, std::uint32_t variable);

  Lists<std::uint32_t> groups_of_;  // By variable.
  // By variable: `first_mark_` plus the number of members that it excludes, while it excludes all.
  std::vector<std::uint64_t> marks_;
  std::uint64_t first_mark_ = 0;
  std::vector<std::uint8_t> is_covered_;  // By group.
  std::vector<Candidate> candidates_;
  Lists<std::uint32_t> merged_;  // The open list is the growing clique.
  std::vector<std::uint8_t> required_;
  std::int64_t work_left_ = 0;
};

}  // namespace kumiko
