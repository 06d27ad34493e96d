#pragma once

#include <span>
#include <vector>

namespace kumiko {

// Shrinks large scores without changing the order of any two answers. If all scores above some size
// are multiples of a unit that outweighs all smaller scores together, answers are ordered by those
// first, and any other unit that outweighs the smaller scores orders them alike.
class ScoreGaps {
 public:
  void close(std::span<double> scores);

  // From a bound on the lead of one answer over another in the shrunk scores, one in the original.
  [[nodiscard]] double widened(double lead) const;

 private:
  // The scores from `least` up, as far as the next tier, count their `unit`s in `step`s instead.
  struct Tier {
    double least;
    double unit;
    double step;

    [[nodiscard]] double shrunk(double score) const { return score / unit * step; }
  };

  std::vector<Tier> tiers_;
};

}  // namespace kumiko
