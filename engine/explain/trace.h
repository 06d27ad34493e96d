#pragma once

#include <vector>

#include "engine/solve/inference.h"

namespace kumiko {

struct Round {
  std::size_t factors = 0;  // That the solver had.
  std::size_t true_atoms = 0;
  double score = 0;  // By those factors.
  // The formulas that the round's answer violated, with how many factors each then added.
  std::vector<std::pair<FactorId, std::size_t>> added;
};

// Solves the world as a whole, whatever its stages, and tells of each cutting-plane round.
[[nodiscard]] std::vector<Round> trace_rounds(const Model& model, const World& world,
                                              const InferenceOptions& options);

}  // namespace kumiko
