#pragma once

#include <span>

#include "workbench/compare/trial.h"

namespace kumiko {

// Sums the trials of each system into `result`, and takes their rows for its page. They come by
// system, then seed, then fold. `tested` is the number of test documents in all folds.
void gather_trials(std::span<Trial> trials, std::span<const Contender> contenders,
                   std::size_t tested, bool scores_dev, Comparison& result);

}  // namespace kumiko
