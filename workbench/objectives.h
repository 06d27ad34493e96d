#pragma once

// What a neural model is trained on, for a batch of arrays: a value for each world, and its
// gradient by each Double of the facts and by the formulas' weights.

#include <optional>
#include <string>
#include <vector>

#include "workbench/decode.h"

namespace kumiko {

enum class Quantity : std::uint8_t {
  best,        // The best score, and that answer.
  partition,   // The logarithm of the partition function.
  marginals,   // The same with the atoms' probabilities. Where these are sampled, it is NaN.
  likelihood,  // The log-probability of the answers that agree with the gold.
  hinge,       // The best score with a cost for each wrong atom, less the best that agrees with the
               // gold.
  lawfulness,  // The log-probability that the hard formulas hold.
  samples,     // No value, but answers that are drawn from the model.
};

struct ObjectiveRequest {
  Quantity quantity = Quantity::best;
  std::vector<InputArray> inputs;
  std::vector<WeightBox> boxes;  // Of the weights that replace the model's.
  std::span<const double> weights;
  std::vector<std::string> outputs;  // Hidden or latent predicates.
  // Each has the shape of an output. Gold is 1 for true and 0 for false, and otherwise unknown.
  std::vector<InputArray> gold;
  std::vector<InputArray> bonuses;  // Added to the atoms' scores.
  double cost = 1;
  // The names of the hard formulas that lawfulness takes for granted. By default, the first of the
  // form `|...| == 1` for each predicate, so that its scores are those of a softmax.
  std::optional<std::vector<std::string>> granted;
  bool has_gradients = false;
  InferenceOptions options;    // Its `samples` is their number for each world.
  bool must_be_brief = false;  // See NotBrief.
};

// A world without an answer has zeros in all arrays, and an infinite value: negative, but for the
// hinge.
struct ObjectiveResult {
  std::vector<double> values;
  std::vector<Finding> findings;  // Of each world's question that went worst.
  // By output, for best, marginals and samples. The worlds of each sample come together.
  std::vector<OutputArray> atoms;
  // By input, world and element, if the input holds Doubles. The last is by world and weight.
  std::vector<std::vector<double>> gradients;
};

// Throws as decode() does, but only warns of a world without an answer. Throws InputError if the
// objective needs a sum that would take too long.
[[nodiscard]] ObjectiveResult find_objective(const Runtime& runtime,
                                             const ObjectiveRequest& request,
                                             const Listener& listener = {});

}  // namespace kumiko
