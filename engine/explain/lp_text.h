#pragma once

#include <string>

#include "engine/world/model.h"

namespace kumiko {

// The world's whole 0/1 program in CPLEX LP format. Its optimum is the best score, with all stages
// solved together. Comments say which atom each variable is.
[[nodiscard]] std::string lp_text(const Model& model, const World& world);

}  // namespace kumiko
