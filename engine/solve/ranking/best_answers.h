#pragma once

#include <vector>

#include "engine/solve/ranking/slice_ranking.h"

namespace kumiko {

struct BestAnswers {
  std::vector<RankedAnswer> answers;  // They differ in their atoms.
  bool is_exact = true;               // No limit was reached.
};

// The `count` best answers, or all there are. They are ranked by regret: what each stage gives up
// against its best, given the earlier stages, in total. Without stages that is the order of their
// scores. `separator`, if any, appends to the grounding.
[[nodiscard]] BestAnswers find_best_answers(const Grounding& grounding, std::size_t count,
                                            RankingSolvers& solvers, Separator* separator);

}  // namespace kumiko
