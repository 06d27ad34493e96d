#pragma once

#include "workbench/data.h"
#include "workbench/scores.h"

namespace kumiko {

// Scores the documents that `gold.ids` lists, or else those that `system` holds, matched by id.
// One that either side lacks is an InputError.
[[nodiscard]] ScoreSheet evaluate(const Data& gold, const Data& system,
                                  const NamedValues& scorer_options = {},
                                  const Listener& listener = {});

}  // namespace kumiko
