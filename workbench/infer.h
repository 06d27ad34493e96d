#pragma once

#include <cstddef>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "engine/solve/inference.h"
#include "runtime/data/record.h"
#include "runtime/find_data.h"
#include "runtime/load_model.h"
#include "runtime/runtime.h"
#include "runtime/scoring/scores.h"

namespace kumiko {

// The functions here stream the data through all threads, and throw InputError and UsageError.
// Each world that is infeasible, unsolved or not proven optimal is named to the listener.
// A LoadedModel will do for a Runtime, and is then compiled for that one call.

struct KeptBatch;

struct InferRequest {
  Data data;
  std::vector<std::string> with;  // Files of further tables, for the worlds of the same names.
  InferenceOptions options;       // infer() sets `absolute_scores` if the output shows scores.
  // If set, each argument gets a confidence, and those below this are left out. It is the marginal
  // if `options` ask for marginals, and otherwise the margin as the model's Calibration reads it.
  std::optional<double> min_confidence;
};

struct InferSummary {
  std::size_t worlds = 0;
  std::size_t limit_reached = 0;
  std::size_t without_answer = 0;
  std::size_t sampled = 0;   // Worlds whose probabilities are not exact.
  double largest_error = 0;  // Among those.
  Profile profile;           // With InferenceOptions::profile.
};

struct OutputRequest {
  std::string path = "-";
  std::string format;  // "atoms", "jsonl", "text" or the data's own, which is the default.
  // If set, also sees each solved record, from several threads at once.
  std::function<void(const Record&)> visit;
};

// Tells the listener if the model has neither been trained nor given weights.
void warn_of_no_weights(const LoadedModel& model, const Listener& listener);

// Writes the answers in input order, in bounded memory.
InferSummary infer(const Runtime& runtime, const InferRequest& request, const OutputRequest& output,
                   const Listener& listener = {});

// Hands over the answers in input order, a few at a time. The runtime must outlive them.
InferSummary collect_answers(const Runtime& runtime, const InferRequest& request,
                             const std::function<void(KeptBatch)>& take,
                             const Listener& listener = {});

// Calls `visit` with each solved record, from several threads at once and in no set order.
InferSummary for_each_answer(const Runtime& runtime, const InferRequest& request, LabelUse labels,
                             const std::function<void(const Record&)>& visit,
                             const Listener& listener = {});

// Scores the model's answers against the data's own labels, and counts the documents that it has
// seen.
[[nodiscard]] ScoreSheet test_model(const Runtime& runtime, const InferRequest& request,
                                    const NamedValues& scorer_options = {},
                                    const Listener& listener = {});

}  // namespace kumiko
