#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "engine/solve/inference.h"

namespace kumiko {

enum class Learner : std::uint8_t { mira, perceptron };

enum class Collect : std::uint8_t {
  all,   // Every weight that some grounding uses may be learned.
  gold,  // Only those that fire on gold atoms, unless `set collector.all.NAME = true`.
};

struct TrainingOptions {
  Learner learner = Learner::mira;
  int epochs = 5;
  std::uint64_t seed = 1;  // Shuffles the worlds in each epoch.
  bool loss_augmented = true;
  double max_step = 1;  // MIRA's cap on the size of one update.
  Collect collect = Collect::all;
  int min_count = 1;  // A weight that fires less often is not learned.
  InferenceOptions inference;
};

struct EpochReport {
  int epoch = 0;  // From 1.
  double loss = 0;
  std::size_t updates = 0;
  std::size_t unsolved_worlds = 0;  // Infeasible, or past a limit with no answer.
  std::optional<double> dev_score;
};

// How well the gold data fits the formulas.
struct GoldReport {
  struct PredicateCount {
    std::size_t atoms = 0;
    std::size_t outside_domain = 0;
  };
  std::size_t worlds = 0;
  std::vector<PredicateCount> predicates;  // By PredicateId.
  std::vector<std::size_t> broken;         // By FactorId: worlds whose gold atoms break it.
};

struct TrainingHooks {
  std::function<void(const GoldReport&)> on_grounded;
  // Scores the model, which holds this epoch's weights during the call. Higher is better, and the
  // best epoch's weights are kept.
  std::function<double()> dev_score;
  std::function<void(const EpochReport&)> on_epoch;
};

struct TrainingReport {
  GoldReport gold;
  std::vector<EpochReport> epochs;
  int kept_epoch = 0;
};

// Learns model.weights, starting from those that it holds. The worlds carry their gold atoms, and
// their constants have been moved to model.vocabulary. Runs on the caller's TBB arena; the result
// does not depend on its size. Throws InputError.
TrainingReport train(Model& model, std::vector<World> worlds, const TrainingOptions& options,
                     const TrainingHooks& hooks = {});

}  // namespace kumiko
