#pragma once

// Precision, recall and F over the atoms of each hidden predicate, and over all of them.

#include "workbench/data_format.h"

namespace kumiko {

// Names the predicates to score.
[[nodiscard]] TaskOption atoms_scorer_option();

// By default, scores the hidden predicates that are not given.
[[nodiscard]] Judge judge_atoms(const LoadedModel& model, const NamedValues& options);

// For .atoms files, which do not say what is hidden. By default, scores the predicates whose tables
// differ, and lists the rest in the settings.
[[nodiscard]] ScoreSheet compare_atoms(std::span<const EntryPair> pairs,
                                       const NamedValues& options);

}  // namespace kumiko
