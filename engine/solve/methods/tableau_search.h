#pragma once

// Depth-first branch and bound on a dense tableau, which can be left and resumed. It suits packings
// and puzzles, whose relaxations are tight but fractional nearly everywhere.
//
// A tableau shrinks fast under a floor near its score. So the search goes by levels, as iterative
// deepening does (Korf, 1985): each looks only for answers above a floor of its own, a few times
// more work below the last one. A level that finds none has proven its floor to be a bound. Between
// levels, a short dive looks for any better answer.

#include <array>
#include <vector>

#include "engine/solve/budget.h"
#include "engine/solve/methods/tableau.h"
#include "engine/solve/resolution.h"

namespace kumiko {

struct PartResult;

class TableauSearch {
 public:
  // The root lacks the directions that would lead down to `reach` or below.
  TableauSearch(const Problem& problem, LinearProgram program, Tableau root, double reach);

  // Improves the answer and the bound of the same problem's result.
  void run(const Problem& problem, Budget& budget, PartResult& result);

  // Whether it can do no more, for want of reach, memory or precision.
  [[nodiscard]] bool has_ended() const { return has_ended_; }

  // Whether a few more levels would reach the best answer.
  [[nodiscard]] bool is_near_proof() const { return bound_ - best_ < 3 * step_; }

 private:
  struct Node {
    Tableau tableau;
    std::uint32_t variable;  // To branch on.
    std::uint8_t value;      // To try next.
    bool is_last;            // The other value has been tried.
  };
  // What lowering a variable to 0, or raising it to 1, has cost for each unit of its change.
  struct Record {
    double total = 0;
    double count = 0;
  };

  [[nodiscard]] double floor() const { return std::max(level_, best_ + resolution_.least_gain); }
  void start_level(const PartResult& result);
  void descend(const Problem& problem, Budget& budget, PartResult& result);
  void visit(const Problem& problem, Budget& budget, PartResult& result, Node& node);
  bool relax(Tableau& tableau, Budget& budget);
  bool move(Tableau& tableau, std::uint32_t variable, double value, bool stays);
  std::uint32_t find_violated_row(const Tableau& tableau, double& excess);
  bool pick_branch(Node& node) const;

  LinearProgram program_;
  Lists<LinearProgram::Entry> columns_;  // The program by variable, with rows as `column`.
  Resolution resolution_;
  Tableau root_;
  double reach_;
  double best_;  // The best score known, or less than any.
  bool has_ended_ = false;

  std::vector<Node> nodes_;  // Those from `depth_` on only keep their memory.
  std::size_t depth_ = 0;
  std::vector<std::array<Record, 2>> records_;  // By variable and value. The last is of all.

  bool is_diving_ = false;
  double level_ = -kInfinity;
  double bound_;
  double step_ = 0;        // Between levels.
  double work_ = 0;        // Of this level or dive.
  double level_work_ = 0;  // Of the last level.

  std::vector<double> slopes_;
  std::vector<double> sums_;  // By row.
};

}  // namespace kumiko
