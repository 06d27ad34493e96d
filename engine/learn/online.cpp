#include "engine/learn/online.h"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "engine/solve/stages.h"
#include "engine/world/watch.h"

namespace kumiko {
namespace {

// AdaGrad starts as if each weight had this sum of squared changes, so a small scale means a small
// step.
constexpr float kFirstSquares = 0.3F;

// An update needs a good answer but no proof, and proofs are hardest while the weights are near 0.
SolverOptions hurried(SolverOptions options) {
  options.work_limit = std::min(options.work_limit, 2e6);
  options.work_per_size = 2000;
  options.seeks_proof = false;
  return options;
}

// AdaGrad moves a weight by the root of the number of visits at most. A short training could not
// outgrow the whole noise and loss, so it gets this share of both.
double margin_share(const TrainingOptions& options, std::size_t visits_in_epoch) {
  constexpr double kAmpleVisits = 10'000;
  if (options.learner != Learner::adagrad) return 1;
  return std::sqrt(
      std::min(1.0, static_cast<double>(visits_in_epoch) * options.epochs / kAmpleVisits));
}

// A world of weight 2.5 is visited three times in an epoch, each time with five sixths of a step.
std::size_t visits_of(const Example& example) { return std::ceil(example.weight); }

}  // namespace

OnlineLearner::OnlineLearner(TrainingSet& set, const TrainingOptions& options)
    : set_(set),
      options_(options),
      weights_(set.model.weights.values),
      grounder_(set.compiled),
      objective_(hurried(options.inference.solver), &set.model.weights),
      random_(options.seed),
      late_updates_(weights_.size()) {
  for (std::uint32_t i = 0; i < set.examples.size(); ++i) {
    order_.insert(order_.end(), visits_of(set.examples[i]), i);
  }
}

EpochReport OnlineLearner::run_epoch() {
  std::ranges::shuffle(order_, random_);
  EpochReport report;
  std::size_t done = 0;
  for (const std::uint32_t i : order_) {
    options_.inference.solver.interruption.check();
    learn_from(set_.examples[i], report);
    ++steps_;
    options_.progress("learned from", ++done);
  }
  return report;
}

bool OnlineLearner::find_difference(Example& example) try {
  if (example.gold.empty()) return false;
  const SolverOptions& limits = options_.inference.solver;
  const Watch watch(limits.time_limit, limits.interruption);
  Grounding& grounding = example.world ? grounder_.ground(*example.world) : example.grounding;
  objective_.select(example, grounding, example.world ? &grounder_ : nullptr);
  if (options_.learner == Learner::adagrad) draw_noise(example);
  if (example.gold_is_unique) {
    target_ = example.gold;
    objective_.admit(target_);
  } else {
    const Solution& target = objective_.solve_for_target();
    if (!has_answer(target.status)) return false;
    checkpoint();
    target_ = target.values;
  }
  std::optional<Network> separated;
  if (!grounding.stages.empty()) separated = separate_stages(grounding, target_);
  const Solution& best = objective_.solve(
      {.loss_share = options_.loss_augmented ? margin_share(options_, order_.size()) : 0.0,
       .errors = options_.augmented_errors},
      separated ? &*separated : nullptr);
  if (!has_answer(best.status)) return false;
  checkpoint();  // A solve that ran out of time may have left the grounding incomplete.
  if (best.values.size() < grounding.network.variable_count()) return false;
  grounding.set_gates(target_);
  difference_.reset(grounding.network);
  difference_.add(grounding.network, target_, 1);
  difference_.add(separated ? *separated : grounding.network, best.values, -1);
  return true;
} catch (const OutOfTime&) {
  return false;
}

void OnlineLearner::draw_noise(const Example& example) {
  const double share = margin_share(options_, order_.size());
  noise_.assign(example.labels.size(), 0);
  for (std::size_t variable = 1; variable < noise_.size(); ++variable) {
    const double uniform = (static_cast<double>(random_() >> 12) + 0.5) * 0x1p-52;
    noise_[variable] = -share * (std::log(-std::log(uniform)) + std::numbers::egamma);
  }
  objective_.perturb(noise_);
}

void OnlineLearner::learn_from(Example& example, EpochReport& report) {
  if (!find_difference(example)) {
    ++report.unsolved_worlds;
    return;
  }
  const Grounding& grounding = objective_.grounding();
  double loss = -difference_.times(grounding.losses);
  for (std::size_t i = 0; i < example.labels.size(); ++i) {
    loss -= loss_if_true(example.labels[i]) * difference_[Part::variables][i];
  }
  if (loss <= 0) return;
  report.loss += loss;

  collect_changes(grounding.features);
  double margin = difference_.times(grounding.scores);
  double squared_norm = 0;
  for (const auto [slot, value] : changes_) {
    margin += weights_[slot] * value;
    squared_norm += set_.is_frozen(slot) ? 0 : value * value;
  }
  if (!std::isfinite(margin + squared_norm)) {
    throw InputError(Code::overflow,
                     "a real-valued feature or a weight is too large to learn from");
  }
  if (squared_norm == 0 || (margin >= loss && options_.learner != Learner::adagrad)) return;
  double step = options_.learner == Learner::perceptron ? 1 : options_.max_step;
  if (options_.learner == Learner::mira)
    step = std::min(step, options_.step_size(loss - margin, squared_norm));
  update(step * (example.weight / visits_of(example)));
  ++report.updates;
}

void OnlineLearner::collect_changes(const FeatureRows& features) {
  changes_.clear();
  change_index_.clear();
  difference_.for_each_feature(features, [&](std::uint32_t slot, double value) {
    const std::uint32_t id =
        change_index_.insert(mix(0, slot), changes_.size(),
                             [&](std::uint32_t old) { return changes_[old].slot == slot; });
    if (id == changes_.size()) changes_.push_back({slot, 0});
    changes_[id].value += value;
  });
}

void OnlineLearner::update(double step) {
  // Held-back formulas can bring up new weights at any time.
  late_updates_.resize(weights_.size());
  if (signs_.size() != weights_.size()) signs_ = slot_signs(set_.model);
  if (options_.learner == Learner::adagrad) squared_changes_.resize(weights_.size(), kFirstSquares);
  for (auto [slot, value] : changes_) {
    if (set_.is_frozen(slot)) continue;
    if (!squared_changes_.empty())
      value /= std::sqrt(squared_changes_[slot] += static_cast<float>(value * value));
    const double moved = within_sign(weights_[slot] + step * value, signs_[slot]);
    late_updates_[slot] += steps_ * (moved - weights_[slot]);
    weights_[slot] = moved;
  }
}

SparseWeights OnlineLearner::average() const {
  return {weights_.size(), [&](std::size_t slot) {
            if (slot >= signs_.size()) return weights_[slot];
            return within_sign(weights_[slot] - late_updates_[slot] / steps_, signs_[slot]);
          }};
}

}  // namespace kumiko
