#pragma once

// Proposes global formulas for a model. docs/suggesting.md describes the method.

#include <optional>
#include <string>
#include <vector>

#include "runtime/find_data.h"
#include "runtime/model/loaded_model.h"
#include "runtime/options/learning_options.h"
#include "runtime/scoring/bootstrap.h"

namespace kumiko {

struct SuggestRequest {
  ModelRequest model;
  DataRequest data;
  std::vector<std::string> with;
  std::vector<std::string> split;  // As in CompareRequest.
  TrainingOptions options;         // As in TrainRequest.
  OptionNames chosen;
  NamedValues scorer_options;
  // Where the caller will write the formulas, if anywhere. It is checked first.
  std::string output;
};

// Mistakes of one answer that a formula mends. Atoms come with their words.
struct Mending {
  std::string world;
  std::vector<std::string> dropped;
  std::vector<std::string> added;
  std::size_t not_shown = 0;
};

struct SuggestedFormula {
  std::string name;
  std::string statements;
  std::optional<double> penalty;  // None if it is hard.
  // How often it applies, and how often it is then broken, in the data that it was chosen on.
  std::size_t gold_cases = 0;
  std::size_t gold_broken = 0;
  std::size_t answer_cases = 0;
  std::size_t answer_broken = 0;
  Mending example;
  // What it adds to the other formulas on the data that was set aside, at test time and at the
  // balance that the formulas were chosen at. The intervals of all formulas hold together.
  FDifference gain;
};

// The scores of a system on the data that was set aside.
struct ConfirmedSystem {
  std::string name;
  Tally tally;
  Tally balanced;  // With its balance of precision and recall tuned.
  // From the first system.
  std::optional<FDifference> difference;
  std::optional<FDifference> balanced_difference;
  std::size_t without_answer = 0;  // Documents or plain worlds.
};

struct Suggestions {
  std::vector<SuggestedFormula> formulas;
  // None without formulas. Otherwise the model alone, with the formulas at test time, and if it
  // needs training, trained with them.
  std::vector<ConfirmedSystem> systems;
  std::string noun;  // What the next two count: "document", "world" or "node".
  std::size_t chosen_on = 0;
  std::size_t set_aside = 0;
  std::size_t counted_formulas = 0;
  std::size_t solved_formulas = 0;  // Those of them that the worlds were solved again for.
};

// Throws InputError, UsageError and Interrupted.
[[nodiscard]] Suggestions suggest(const SuggestRequest& request, const Listener& listener = {});

}  // namespace kumiko
