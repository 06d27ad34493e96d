#pragma once

// A training document must not see its own labels in a count, or the learner would trust the count
// far more than new text allows. So every count keeps the fold of its document, and a training
// document reads only the other folds.

#include "corpus_io/document.h"

namespace kumiko {

// Stored counts hold folds, so neither their number nor fold_of() may ever change.
inline constexpr int kFolds = 10;
inline constexpr int kNoFold = -1;

// It depends on the words alone, so copies of a document share their fold.
[[nodiscard]] int fold_of(const Document& document);

}  // namespace kumiko
