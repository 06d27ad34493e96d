#pragma once

// The least certain estimates are often those of a few choices that change only together, such as
// two slots that swap their fillers. Their batch means then rise and fall together, which is how
// they are found. Drawing them at once mixes well, and gives their probabilities for the rest.

#include <vector>

#include "engine/solve/sampling/batches.h"

namespace kumiko::sampling {

struct TeamPlan {
  std::vector<Team> teams;
  double largest_other_error = 0;  // Among the options that are in no team.
};

// For the options with more than this error. Drawing all teams takes about as long as a few sweeps
// at most.
[[nodiscard]] TeamPlan find_teams(const ChainModel& model, const Batches& batches,
                                  const Estimates& estimates, double error);

}  // namespace kumiko::sampling
