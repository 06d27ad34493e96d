#include "workbench/analyse/train_steps.h"

#include <fmt/core.h>

#include "engine/learn/parallel.h"
#include "models/folds.h"
#include "models/japanese/parsing/projection.h"
#include "workbench/train.h"

namespace kumiko {
namespace {

// With more, the mistakes would be a little more like those of the whole model, and training would
// take as much longer.
constexpr int kStepFolds = 3;
// A third of what both corpora give. That costs about a tenth of a point, and loads much sooner.
constexpr int kMostArgumentWeights = 400'000;

LoadedModel train_shipped(std::size_t step, std::span<const Document> examples,
                          const NamedValues& options = {}) {
  LoadedModel model =
      load_model({.files = {std::string(kSteps[step].shipped)}, .settings = {.options = options}},
                 &knp_format());
  TrainRequest request{.data = data_in_memory(examples, knp_format().name())};
  if (step == kArgumentStep) request.options.max_weights = kMostArgumentWeights;
  train_model(model, request);
  return model;
}

}  // namespace

StepTrainer::StepTrainer(std::span<const Document> gold, const Listener& listener)
    : gold_(gold), listener_(listener) {
  for (const Document& document : gold) {
    folds_.push_back(fold_of(document) % kStepFolds);
    parsed_.push_back(&document);
  }
  for (int fold = 0; fold < kStepFolds; ++fold) {
    if (std::ranges::count(folds_, fold) > 0) continue;
    throw InputError(Code::no_data,
                     fmt::format("{} documents are too few to train on by folds", gold.size()));
  }
}

std::vector<LoadedModel> StepTrainer::train_parser() {
  std::vector<LoadedModel> models;
  for (std::size_t step = 0; step < kArgumentStep; ++step) {
    listener_.inform(fmt::format("training the model for {}", kSteps[step].name));
    models.push_back(train_by_folds(step));
  }
  return models;
}

LoadedModel StepTrainer::train_arguments(const NamedValues& options) const {
  listener_.inform(fmt::format("training the model for {}", kSteps[kArgumentStep].name));
  return train_shipped(kArgumentStep, examples_for(kArgumentStep), options);
}

// A word that the system has cut wrongly has no right tag, so tags are learned on the gold words.
std::vector<Document> StepTrainer::examples_for(std::size_t step) const {
  const bool takes_gold = step <= static_cast<std::size_t>(parsing::Layer::tags);
  std::vector<Document> examples(gold_.size());
  for_each_index(gold_.size(), [&](std::size_t i) {
    examples[i] = takes_gold ? parsing::with_gold_above(parsing::kLayers, gold_[i], gold_[i])
                             : parsing::with_gold_above(step, *parsed_[i], gold_[i]);
  });
  return examples;
}

LoadedModel StepTrainer::train_by_folds(std::size_t step) {
  LoadedModel whole;
  std::vector<std::shared_ptr<const Document>> answers(gold_.size());
  for_each_job(kStepFolds + 1, [&](std::size_t job) {
    std::vector<Document> examples = examples_for(step);
    if (job == 0) {
      whole = train_shipped(step, examples);
      return;
    }
    const int fold = static_cast<int>(job) - 1;
    std::erase_if(examples,
                  [&](const Document& example) { return fold_of(example) % kStepFolds == fold; });
    const Runtime runtime(train_shipped(step, examples));
    const StepRun run(runtime, {.absolute_scores = false});
    Record record;
    Messages ignored;
    for (std::size_t i = 0; i < gold_.size(); ++i) {
      if (folds_[i] != fold) continue;
      run.solve(*parsed_[i], record, ignored);
      answers[i] = record.analysis.parse;
    }
  });
  for (std::size_t i = 0; i < gold_.size(); ++i) parsed_[i] = answers[i].get();
  std::ranges::move(answers, std::back_inserter(answers_));
  return whole;
}

}  // namespace kumiko
