#pragma once

// Deciding atoms in a stated order. A factor belongs to the latest stage among its variables, and
// reads those of earlier stages as constants.

#include <vector>

#include "engine/ground/grounding.h"
#include "engine/solve/solver.h"

namespace kumiko {

// Solves each stage exactly, in rising order. Keep one for each thread.
class StagedSolver {
 public:
  // The bound is the score plus the stages' gaps. The result is valid until the next call.
  const Solution& solve(const Grounding& grounding, Solver& solver);

 private:
  struct Member {
    Value stage;
    std::uint32_t list;
    std::uint32_t index;
  };

  void list_members(const Network& network);
  void copy_stage(const Grounding& grounding, std::span<const Member> members);

  std::vector<Value> stages_;
  std::vector<Member> members_;         // Variables and factors, by stage.
  std::vector<std::uint32_t> numbers_;  // Each variable's number within its stage.
  std::vector<Literal> literals_;
  Network network_;
  Scores scores_;
  Solution solution_;
};

// The network in which each factor reads earlier stages' variables from `earlier`, which makes the
// stages independent. Factors keep their numbers, and one fixed variable is appended.
[[nodiscard]] Network separate_stages(const Grounding& grounding, const Assignment& earlier);

}  // namespace kumiko
