#pragma once

#include "engine/ground/compiled_model.h"
#include "engine/world/answer.h"

namespace kumiko {

// Of the loss that a world's `gold` formulas can give, how much an answer avoids.
struct GoldShare {
  double avoided = 0;
  double all = 0;
};

// The model is compiled for training. Without an answer, nothing is avoided.
[[nodiscard]] GoldShare gold_share(const CompiledModel& compiled, const World& world,
                                   const Answer& answer);

}  // namespace kumiko
