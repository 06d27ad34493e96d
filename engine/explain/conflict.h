#pragma once

#include <vector>

#include "engine/ground/inspector.h"
#include "engine/solve/solver_options.h"

namespace kumiko {

struct GroundingId {
  FactorId factor = 0;
  std::size_t number = 0;  // As the inspector counts them.
};

// Hard groundings of the inspector's world that no answer meets, none of which can be left out.
// Empty if all can be met. One whose need is past the solver's limits to tell is kept.
[[nodiscard]] std::vector<GroundingId> find_conflict(Inspector& inspector,
                                                     const SolverOptions& options);

}  // namespace kumiko
