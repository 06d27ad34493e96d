#pragma once

// The measures of cohesion-tools beyond the arguments of predicates.

#include <memory>

#include "models/japanese/scorer.h"

namespace kumiko::japanese {

// Has a row each for predicates, event nouns, bridging and coreference. `headline` names a row, or
// is "all". Throws UsageError.
[[nodiscard]] std::unique_ptr<Scorer> make_cohesion_scorer(const ScoreSettings& settings,
                                                           NamedValues shown_settings,
                                                           std::string_view headline);

}  // namespace kumiko::japanese
