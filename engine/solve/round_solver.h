#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "engine/solve/anytime/hard_part.h"
#include "engine/solve/budget.h"
#include "engine/solve/components.h"
#include "engine/solve/methods/part_solver.h"
#include "engine/solve/reduction/reduction.h"
#include "engine/solve/solver_options.h"

namespace kumiko {

// Solves the growing network of one world, once for each round of cutting planes: reduces it,
// splits it, and solves the components that differ from the last round's. A component that is hard
// gets only a first pass, since the next round may change it, and more on request.
class RoundSolver {
 public:
  struct Result {
    Outcome outcome;       // With gave_up, `values` is an answer if the gap is finite.
    double gap;            // How much more than `values` the network can score.
    double tolerance = 0;  // What a proof may have overlooked, beyond the rounding of sums.

    [[nodiscard]] bool has_answer() const {
      return outcome != Outcome::infeasible && gap < kInfinity;
    }
  };

  explicit RoundSolver(const SolverOptions& options);
  RoundSolver(const RoundSolver&) = delete;
  RoundSolver& operator=(const RoundSolver&) = delete;

  // The time that is left is read from the thread's Watch.
  void start_world(const Network& network);

  // `values` holds the last round's answer, or nothing in the first round.
  Result solve(const Network& network, const Scores& scores, const CountList& cuts,
               Assignment& values);
  // The same for a network whose one graph makes it a spanning tree, which then needs no cuts.
  // Gives up on any other.
  Outcome solve_tree(const Network& network, const Scores& scores, Assignment& values);
  // Gives each open component of the last solve another pass, and updates that solve's values.
  Result deepen(Assignment& values);
  // From now on, a hard component gets one more pass before solve() returns.
  void add_patience() { ++first_passes_; }
  // Later solves start from this answer where they can.
  void suggest(const Assignment& values) { suggested_ = values; }

  // Whether some component of this world has needed a pass.
  [[nodiscard]] bool is_hard() const { return least_hard_size_ < kInfinity; }
  // Whether some solve since the last call left a component on which more passes could help.
  [[nodiscard]] bool take_open() { return std::exchange(has_open_, false); }
  [[nodiscard]] Budget& budget() { return budget_; }

 private:
  struct Progress {
    PartResult result;
    std::unique_ptr<HardPart> search;  // While it is open.
  };

  void remember_round();
  bool reuse(const Problem& part, Progress& progress);
  Outcome solve_parts();
  void start_hard_parts();
  [[nodiscard]] double first_try(const Problem& part) const;
  void advance_open_parts();
  Result collect(Assignment& values);

  SolverOptions options_;
  Reduction reduction_;
  PartSolver part_solver_;
  Budget budget_;
  std::uint32_t round_ = 0;
  int first_passes_ = 1;
  double least_hard_size_ = kInfinity;
  bool has_open_ = false;
  Assignment suggested_;
  std::span<const AcyclicGraph> graphs_;  // Those that this round's searches may keep acyclic.

  Components components_;
  std::span<const Problem> parts_;
  std::vector<Progress> progress_;         // By part.
  std::vector<std::uint32_t> open_parts_;  // Those on which more work could help.

  // Of the last round.
  Components earlier_components_;
  std::vector<Progress> earlier_progress_;
  std::vector<std::uint32_t> earlier_parts_;  // By the origin of a part's first variable.
  Assignment earlier_values_;
};

}  // namespace kumiko
