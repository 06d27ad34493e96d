#include "engine/learn/training.h"

#include "engine/learn/online.h"

namespace kumiko {
namespace {

void list_learned(Weights& weights) {
  for (std::size_t slot = 0; slot < weights.values.size(); ++slot) {
    if (weights.values[slot] != 0) weights.listed[slot] = 1;
  }
}

void train_online(TrainingSet& set, const TrainingOptions& options, const TrainingHooks& hooks,
                  TrainingReport& report) {
  Weights& weights = set.model.weights;
  OnlineLearner learner(set, options);
  std::vector<double> best;
  for (int epoch = 1; epoch <= options.epochs; ++epoch) {
    EpochReport& progress = report.epochs.emplace_back(learner.run_epoch());
    progress.epoch = epoch;
    if (hooks.dev_score) {
      std::vector<double> running = weights.values;
      learner.average(weights.values);
      list_learned(weights);
      progress.dev_score = hooks.dev_score();
      weights.values.swap(running);
      if (epoch == 1 || progress.dev_score > report.epochs[report.kept_epoch - 1].dev_score) {
        best = std::move(running);
        report.kept_epoch = epoch;
      }
    }
    if (hooks.on_epoch) hooks.on_epoch(progress);
  }
  if (best.empty()) {
    learner.average(weights.values);
    report.kept_epoch = options.epochs;
  } else {
    best.resize(weights.values.size());
    weights.values = std::move(best);
  }
  list_learned(weights);
}

}  // namespace

TrainingReport train(Model& model, std::vector<World> worlds, const TrainingOptions& options,
                     const TrainingHooks& hooks) {
  TrainingSet set(model, std::move(worlds), options);
  TrainingReport report{.gold = set.report};
  if (hooks.on_grounded) hooks.on_grounded(report.gold);
  train_online(set, options, hooks, report);
  if (hooks.dev_score && report.kept_epoch > 0) report.kept_dev_call = report.kept_epoch - 1;
  return report;
}

}  // namespace kumiko
