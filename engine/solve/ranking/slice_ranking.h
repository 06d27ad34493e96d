#pragma once

// A slice's answers from the best down, by Lawler's (1972) partitioning. What is left beside an
// answer is split by the first of its true atoms to be false; one more part keeps them all and adds
// another. So each answer costs a solve for each true atom, however many false ones there are.

#include <deque>
#include <map>

#include "engine/solve/slices.h"
#include "engine/solve/solver.h"

namespace kumiko {

struct RankedAnswer {
  double score = 0;
  Assignment values;
};

// What the rankings of one world share.
struct RankingContext {
  Solver& solver;
  std::size_t most_ranks;
  bool is_exact = true;  // The solver has reached no limit.
};

class SliceRanking {
 public:
  SliceRanking(Slice slice, RankingContext& context);

  // Null if there are not that many answers.
  const RankedAnswer* at(std::size_t rank);
  [[nodiscard]] const Slice& slice() const { return slice_; }

 private:
  struct Region {
    std::vector<Fixed> fixed;
    CountList clauses;
    Assignment best;
  };

  void explore(const Region& region);
  void split(Region region);

  Slice slice_;
  RankingContext& context_;
  const CountList constraints_;  // The slice's own.
  std::deque<RankedAnswer> found_;
  std::optional<Region> unsplit_;  // That of the last answer found.
  std::multimap<double, Region, std::greater<>> regions_;
};

}  // namespace kumiko
