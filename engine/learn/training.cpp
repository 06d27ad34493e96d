#include "engine/learn/training.h"

#include <algorithm>

#include "engine/learn/lbfgs.h"
#include "engine/learn/online.h"
#include "engine/learn/tuning.h"

namespace kumiko {
namespace {

// Lists the weights that are not zero, and those that were listed before training.
void list_learned(Weights& weights, const std::vector<std::uint8_t>& listed) {
  for (std::size_t slot = 0; slot < weights.values.size(); ++slot) {
    weights.listed[slot] =
        weights.values[slot] != 0 || (slot < listed.size() && listed[slot] != 0) ? 1 : 0;
  }
}

void train_online(TrainingSet& set, const TrainingOptions& options, const TrainingHooks& hooks,
                  TrainingReport& report) {
  Weights& weights = set.model.weights;
  const std::vector<std::uint8_t> listed = weights.listed;
  OnlineLearner learner(set, options);
  std::vector<double> best;
  for (int epoch = 1; epoch <= options.epochs; ++epoch) {
    EpochReport& progress = report.epochs.emplace_back(learner.run_epoch());
    progress.epoch = epoch;
    if (hooks.dev_score) {
      std::vector<double> running = weights.values;
      learner.average(weights.values);
      list_learned(weights, listed);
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
  list_learned(weights, listed);
}

// The likeliest start wins. Within a start the dev score picks the epoch, unless a weight is still
// to be tuned: until then that score says little.
void train_lbfgs(TrainingSet& set, std::vector<Position> positions, const TrainingOptions& options,
                 const TrainingHooks& hooks, TrainingReport& report) {
  Weights& weights = set.model.weights;
  const std::vector<std::uint8_t> listed = weights.listed;
  const bool scores_epochs = hooks.dev_score && options.tune.empty();
  LbfgsLearner learner(set, std::move(positions), options);
  std::vector<double> best;
  double best_objective = 0;
  for (int start = 0; start < options.likelihood.starts; ++start) {
    std::vector<double> kept;
    int kept_epoch = 0;
    const double objective = learner.run_start([&](const EpochReport& epoch) {
      EpochReport& progress = report.epochs.emplace_back(epoch);
      progress.epoch = static_cast<int>(report.epochs.size());
      list_learned(weights, listed);
      if (scores_epochs) progress.dev_score = hooks.dev_score();
      if (kept_epoch == 0 || progress.dev_score >= report.epochs[kept_epoch - 1].dev_score) {
        kept = weights.values;
        kept_epoch = progress.epoch;
      }
      if (hooks.on_epoch) hooks.on_epoch(progress);
    });
    if (start > 0 && objective >= best_objective) continue;
    best = std::move(kept);
    best_objective = objective;
    report.kept_epoch = kept_epoch;
  }
  if (!best.empty()) weights.values = best;
  list_learned(weights, listed);
}

}  // namespace

TrainingReport train(Model& model, std::vector<World> worlds, const TrainingOptions& options,
                     const TrainingHooks& hooks) {
  std::optional<WeightId> tuned;
  if (!options.tune.empty()) {
    if (!hooks.dev_score) throw UsageError("--tune needs --dev or --dev-ids");
    tuned = find_tuned_weight(model.program, options.tune);
  }
  TrainingOptions grounding = options;
  std::vector<Position> positions;
  if (options.learner == Learner::lbfgs) {
    grounding.inference.mode = InferenceMode::ground_all;
    for (const World& world : worlds) positions.push_back(world.position);
  }
  TrainingSet set(model, std::move(worlds), grounding);
  TrainingReport report{.gold = set.report};
  if (hooks.on_grounded) hooks.on_grounded(report.gold);
  if (tuned) check_tunable(set, *tuned);

  if (options.learner == Learner::lbfgs) {
    train_lbfgs(set, std::move(positions), options, hooks, report);
  } else {
    train_online(set, options, hooks, report);
  }
  if (tuned) {
    std::size_t calls = std::ranges::count_if(
        report.epochs, [](const EpochReport& epoch) { return epoch.dev_score.has_value(); });
    report.tuned = tune(set, *tuned, [&] {
      report.kept_dev_call = calls++;
      return hooks.dev_score();
    });
  } else if (hooks.dev_score && report.kept_epoch > 0) {
    report.kept_dev_call = report.kept_epoch - 1;
  }
  return report;
}

}  // namespace kumiko
