#pragma once

// Inference on a batch of worlds that come as dense arrays, such as a neural model's scores.

#include <cstdint>
#include <string>
#include <vector>

#include "base/listener.h"
#include "runtime/runtime.h"
#include "workbench/array_axes.h"

namespace kumiko {

struct DecodeRequest {
  std::vector<InputArray> inputs;
  std::vector<std::string> outputs;  // Hidden or latent predicates.
  InferenceOptions options;
  bool must_be_brief = false;  // See NotBrief.
};

struct OutputArray {
  std::vector<std::size_t> shape;     // The batch, and then the predicate's axes.
  std::vector<std::uint8_t> truth;    // 1 for the atoms of the best answer.
  std::vector<double> probabilities;  // In place of `truth`, with InferenceOptions::marginals.
};

// Solves the worlds in parallel. Throws UsageError for arrays that do not fit the model, and
// InputError for the first world without an answer.
[[nodiscard]] std::vector<OutputArray> decode(const Runtime& runtime, const DecodeRequest& request,
                                              const Listener& listener = {});

// The zeros of a hidden predicate's array.
[[nodiscard]] OutputArray output_array(const ArrayLayout& layout, std::size_t worlds,
                                       bool holds_probabilities);
// Writes what a world's atoms have earned into that array. If one lies outside, it returns that
// one.
std::optional<Tuple> store_earned(ArrayWorld& world, const ArrayLayout& layout, std::size_t number,
                                  OutputArray& array);

// An error for an answer that is none, or a warning for one that is not as good as was asked.
[[nodiscard]] std::optional<Diagnostic> describe_finding(ArrayWorld& world, const Finding& finding);

}  // namespace kumiko
