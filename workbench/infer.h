#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "engine/solve/inference.h"
#include "workbench/data.h"
#include "workbench/loaded_model.h"
#include "workbench/scores.h"

namespace kumiko {

// The functions here stream the data through all threads, and throw InputError and UsageError.
// Each world that is infeasible, unsolved or not proven optimal is named to the listener.

struct InferRequest {
  Data data;
  std::vector<std::string> with;  // Files of further tables, for the worlds of the same names.
  InferenceOptions options;       // `absolute_scores` is set from what the output shows.
};

struct InferSummary {
  std::size_t worlds = 0;
  std::size_t limit_reached = 0;
  std::size_t without_answer = 0;
  Profile profile;  // With InferenceOptions::profile.
};

struct OutputRequest {
  std::string path = "-";
  std::string format;  // "atoms", "jsonl", "text" or the data's own, which is the default.
};

// Writes the answers in input order, in bounded memory.
InferSummary infer(const LoadedModel& model, const InferRequest& request,
                   const OutputRequest& output, const Listener& listener = {});

// The documents with the model's analysis in place of their own. Those made from
// Data::documents share their text.
[[nodiscard]] std::vector<Document> analyse(const LoadedModel& model, const InferRequest& request,
                                            const Listener& listener = {});

// Scores the model's answers against the data's own labels.
[[nodiscard]] Scores test_model(const LoadedModel& model, const InferRequest& request,
                                const NamedValues& scorer_options = {},
                                const Listener& listener = {});

}  // namespace kumiko
