#pragma once

// Trains the models of an Analyser. Each learns from what the ones before it make of text that they
// have not seen, so that it knows their mistakes.

#include <span>
#include <vector>

#include "workbench/analyse/analyser.h"

namespace kumiko {

// The gold documents and the listener must outlive it. It throws InputError and UsageError.
class StepTrainer {
 public:
  StepTrainer(std::span<const Document> gold, const Listener& listener);

  // The models of all steps before the arguments. Call it first.
  [[nodiscard]] std::vector<LoadedModel> train_parser();
  // `options` are those of the Japanese task.
  [[nodiscard]] LoadedModel train_arguments(const NamedValues& options = {}) const;

 private:
  // Also replaces each of `parsed_` by the answer of a model that has not been trained on it.
  LoadedModel train_by_folds(std::size_t step);
  [[nodiscard]] std::vector<Document> examples_for(std::size_t step) const;

  std::span<const Document> gold_;
  const Listener& listener_;
  std::vector<int> folds_;
  std::vector<const Document*> parsed_;
  // Each step's answers hold views into those of the step before.
  std::vector<std::shared_ptr<const Document>> answers_;
};

}  // namespace kumiko
