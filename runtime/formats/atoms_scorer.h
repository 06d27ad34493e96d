#pragma once

// Precision, recall and F over the atoms of each hidden predicate, and over all of them.

#include "runtime/data/data_format.h"

namespace kumiko {

// With a measure for each predicate, and last for all of them.
[[nodiscard]] ScoreSheet blank_scores(const std::vector<std::string>& predicates);
// For those measures. The atoms are sorted.
[[nodiscard]] std::vector<Tally> tally_atoms(std::span<const PlainAtom> gold,
                                             std::span<const PlainAtom> system,
                                             std::span<const std::string> predicates);

// `hidden` names the predicates to score, and `spans` those of them whose tags mark spans.
[[nodiscard]] std::vector<TaskOption> atoms_scorer_options();
// What `hidden` names, if anything. Throws UsageError for any but those two options.
[[nodiscard]] std::vector<std::string> chosen_predicates(const NamedValues& options);
// What `spans` names. Without it, those of `predicates` that have just BIO tags in the gold data.
[[nodiscard]] std::vector<std::string> span_predicates(const NamedValues& options,
                                                       std::span<const std::string> predicates,
                                                       std::span<const DocumentPiece* const> gold);
// The options that choose just these.
[[nodiscard]] NamedValues scoring_only(const std::vector<std::string>& predicates,
                                       const std::vector<std::string>& by_span);
[[nodiscard]] std::vector<std::string> scored_predicates(const ScoreSheet& scores);
// Those that some output gets wrong, or all if there is none.
[[nodiscard]] std::vector<std::string> differing_predicates(
    const DataFormat& format, std::span<const std::vector<EntryPair>> outputs);

// By default, scores the hidden predicates that are not given, and by span those whose type has
// just BIO tags.
[[nodiscard]] Judge judge_atoms(const LoadedModel& model, const NamedValues& options);

// For .atoms files, which do not say what is hidden. By default, scores the predicates whose tables
// differ, and lists the rest in the settings. With `only_answers`, those that the system lacks do
// not count.
[[nodiscard]] ScoreSheet compare_atoms(std::span<const EntryPair> pairs, const NamedValues& options,
                                       bool only_answers);

}  // namespace kumiko
