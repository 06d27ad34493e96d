#pragma once

#include "engine/learn/training_set.h"

namespace kumiko {

// Unlists all but the `most` weights that add most to the scores of the training worlds. Those that
// conditions test for stay in any case. The set must have counted its firings.
void prune(TrainingSet& set, std::size_t most);

}  // namespace kumiko
