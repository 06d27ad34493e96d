#pragma once

#include <functional>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "engine/solve/inference.h"

namespace kumiko {

enum class Learner : std::uint8_t { mira, perceptron, lbfgs, adagrad };

enum class Collect : std::uint8_t {
  all,   // Every weight that some grounding uses may be learned.
  gold,  // Only those that fire on gold atoms, unless `set collector.all.NAME = true`.
};

// What the likelihood makes of a world that has several answers of least loss.
enum class LatentValues : std::uint8_t {
  sum,   // Their probabilities are added up.
  best,  // The best one is the target; choosing it and L-BFGS take turns until it stays the same.
};

// For Learner::lbfgs, which minimises the negative log-likelihood plus l2 times the squared
// weights.
struct LikelihoodOptions {
  double l2 = 1;
  int max_passes = 200;     // Over the data, in one run of L-BFGS.
  double tolerance = 1e-4;  // A run ends when five steps gain less than this share.
  LatentValues latent = LatentValues::sum;
  int max_rounds = 20;  // Of choosing targets and running L-BFGS.
  // The likeliest start wins. All but the first add seeded numbers in [0, 1) to the weights.
  int starts = 1;
};

// The wrong atoms that a loss-augmented search is paid for.
enum class Errors : std::uint8_t { all, missing_atoms, extra_atoms };

struct TrainingOptions {
  Learner learner = Learner::mira;
  // Whether L-BFGS is to learn instead if the data is a few large worlds, which would give an
  // online learner only a few updates.
  bool adapts_learner = false;
  int epochs = 5;          // Of the online learners.
  std::uint64_t seed = 1;  // Shuffles the worlds in each epoch, and draws the starts of L-BFGS.
  bool loss_augmented = true;
  double max_step = 1;  // The cap on MIRA's update, and on AdaGrad's change of one weight.
  Errors augmented_errors = Errors::all;
  // Before the cap. It is given by how much the target's lead falls short of the loss, and the
  // squared length of the update.
  std::function<double(double, double)> step_size = std::divides();
  Collect collect = Collect::all;
  int min_count = 1;    // A weight that fires less often is not learned.
  int max_weights = 0;  // If not 0, only so many are kept: those that add most to the scores.
  // Of answering the unlabelled worlds and learning from those answers too.
  int unlabelled_rounds = 3;
  double unlabelled_weight = 1;  // What such an answer counts, where a labelled world counts 1.
  InferenceOptions inference;
  LikelihoodOptions likelihood;
  // The name of a weight to adjust at the end, by itself, for TrainingHooks::dev_score.
  std::string tune;
  // On an interruption after the first epoch, return with what the finished epochs learned.
  bool keep_if_interrupted = false;
  // Such as ("grounded", 1200): how many worlds are done. Calls never overlap.
  std::function<void(std::string_view, std::size_t)> progress = [](std::string_view, std::size_t) {
  };
};

// An epoch of L-BFGS is a stretch of passes, which are its updates; its loss is the objective.
struct EpochReport {
  int epoch = 0;  // From 1.
  double loss = 0;
  std::size_t updates = 0;
  int round = 0;                    // Of learning from unlabelled data too, from 1.
  std::size_t unsolved_worlds = 0;  // Infeasible, or past a limit with no answer.
  std::optional<double> dev_score;
};

// How well the gold data fits the formulas.
struct GoldReport {
  struct PredicateCount {
    std::size_t atoms = 0;
    std::size_t outside_domain = 0;
    std::map<Value, std::size_t> outside_by_label;  // By the last argument, if that is symbolic.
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

struct TunedWeight {
  std::string name;  // With its arguments, as formulas write them.
  double before = 0;
  double after = 0;
};

// How many worlds took each form of the likelihood.
struct LikelihoodForms {
  std::size_t exact = 0;
  std::size_t pseudo = 0;
};

// The model as it was before TrainingOptions::max_weights cut it down.
struct Unpruned {
  std::size_t weights = 0;
  std::optional<double> dev_score;
};

struct TrainingReport {
  Learner learner = Learner::mira;
  GoldReport gold;
  std::size_t unlabelled_worlds = 0;
  LikelihoodForms forms;
  std::optional<Unpruned> unpruned;
  std::vector<EpochReport> epochs;
  int kept_epoch = 0;
  std::vector<TunedWeight> tuned;
  // Which call of TrainingHooks::dev_score, counted from 0, saw the final weights.
  std::optional<std::size_t> kept_dev_call;
  bool interrupted = false;  // Then `epochs` are the finished ones.
};

// How one world is trained on.
struct WorldRole {
  double weight = 1;  // It counts as so many copies of itself.
  bool is_labelled = true;
};

// Learns model.weights, starting from those that it holds. The worlds carry their gold atoms, and
// their constants have been moved to model.vocabulary. `roles` has one for each, or none. Runs on
// the caller's TBB arena; the result does not depend on its size. Throws InputError and
// Interrupted.
TrainingReport train(Model& model, std::vector<World> worlds, const TrainingOptions& options,
                     const TrainingHooks& hooks = {}, std::span<const WorldRole> roles = {});

}  // namespace kumiko
