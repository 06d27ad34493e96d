#pragma once

#include <cstdint>

#include "engine/solve/budget.h"
#include "engine/solve/problem.h"

namespace kumiko {

// Repairs `values` until they obey the hard factors, by a random walk as in WalkSAT, and returns
// whether it could. A short walk is allowed even if the budget is spent. What is left of the budget
// goes to simulated annealing, where a move is one flip and the few others that it forces.
bool search_locally(const Problem& problem, std::uint32_t seed, Budget& budget, Assignment& values);

}  // namespace kumiko
