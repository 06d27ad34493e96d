#pragma once

// The values that each option may have. Both shells read a value through its range, which refuses
// any other with a UsageError. The learners' options are in learning_options.h.

#include <climits>

#include "corpus_io/atoms/weights_file.h"
#include "engine/solve/inference.h"
#include "runtime/options/options.h"

namespace kumiko {

inline constexpr WholeRange kThreadsRange{"threads", 1, 1024};
inline constexpr WholeRange kBestRange{"best", 1, 100'000};
inline constexpr WholeRange kSamplesRange{"samples", 0, 1'000'000};
inline constexpr WholeRange kTopRange{"top", 1, INT_MAX};
inline constexpr WholeRange kExamplesRange{"examples", 0, INT_MAX};
inline constexpr WholeRange kFoldsRange{"folds", 2, 1000};
inline constexpr WholeRange kSeedsRange{"seeds", 1, 1000};
inline constexpr WholeRange kMemoryRange{"memory", 1, 1 << 20};
inline constexpr PositiveRange kTimeLimitRange{"time-limit"};
inline constexpr PositiveRange kStandardErrorRange{"standard-error"};
inline constexpr ShareRange kMinConfidenceRange{"min-confidence"};

inline const Choices<SolverChoice> kSolverChoices{
    "solver", {{"auto", SolverChoice::automatic}, {"glpk", SolverChoice::glpk}}};
inline const Choices<InferenceMode> kInferenceChoices{
    "inference",
    {{"cutting-planes", InferenceMode::cutting_planes}, {"ground-all", InferenceMode::ground_all}}};
inline const Choices<atoms::WeightOrder> kSortChoices{"sort",
                                                      {{"none", atoms::WeightOrder::stored},
                                                       {"value", atoms::WeightOrder::value},
                                                       {"size", atoms::WeightOrder::size}}};

}  // namespace kumiko
