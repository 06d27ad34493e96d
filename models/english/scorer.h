#pragma once

#include <memory>

#include "models/scorer.h"

namespace kumiko::english {

// Labelled precision and recall: a role is right if gold has its predicate, its head word and its
// label. Predicates are counted apart, and senses not at all. Throws UsageError for any option.
[[nodiscard]] std::unique_ptr<Scorer> make_scorer(const NamedValues& options);

}  // namespace kumiko::english
