#include "engine/learn/lbfgs.h"

#include <cmath>

#include "engine/learn/minimise.h"

namespace kumiko {
namespace {

constexpr std::size_t kPassesPerEpoch = 20;
constexpr double kLeastCurvature = 1e-2;

struct OutOfPasses {};

}  // namespace

LbfgsLearner::LbfgsLearner(TrainingSet& set, const TrainingOptions& options)
    : set_(set),
      options_(options.likelihood),
      interruption_(options.inference.solver.interruption),
      weights_(set.model.weights.values),
      first_weights_(weights_),
      signs_(slot_signs(set.model)),
      likelihood_(set, options_.latent, options.inference.solver),
      unlabelled_weight_(options.unlabelled_weight),
      seed_(options.seed),
      random_(options.seed) {}

// Frequent and rare features, and real ones of any size, differ in curvature by orders of
// magnitude. Units that even out half of that take the fewest steps: the full
// correction overrates rare features, many of which fire together.
void LbfgsLearner::find_coordinates() {
  const std::vector<double> curvature = likelihood_.curvature(weights_);
  coordinates_.clear();
  for (std::uint32_t slot = 0; slot < curvature.size(); ++slot) {
    if (curvature[slot] == 0 || set_.is_frozen(slot)) continue;
    if (!std::isfinite(curvature[slot])) {
      throw InputError(Code::overflow,
                       "a real-valued feature is too large for the likelihood; scale it down");
    }
    const double total = std::max(curvature[slot] + 2 * options_.l2, kLeastCurvature);
    coordinates_.push_back({slot, 1 / std::sqrt(std::sqrt(total))});
  }
}

void LbfgsLearner::shake() {
  weights_ = first_weights_;
  for (const Coordinate& coordinate : coordinates_) {
    const double step = std::ldexp(static_cast<double>(random_() >> 11), -53);
    weights_[coordinate.slot] += signs_[coordinate.slot] == Sign::non_positive ? -step : step;
  }
}

// Moves the model to the point if it is the best so far.
double LbfgsLearner::evaluate(std::span<const double> point, std::span<double> gradient) {
  for (std::size_t i = 0; i < point.size(); ++i) {
    const auto [slot, unit] = coordinates_[i];
    trial_[slot] = within_sign(unit * point[i], signs_[slot]);
  }
  double value = likelihood_.evaluate(trial_, gradient_);
  for (std::size_t i = 0; i < point.size(); ++i) {
    const auto [slot, unit] = coordinates_[i];
    value += options_.l2 * trial_[slot] * trial_[slot];
    gradient[i] = unit * (gradient_[slot] + 2 * options_.l2 * trial_[slot]);
  }
  if (value < objective_) {
    objective_ = value;
    weights_ = trial_;
  }
  ++passes_;
  return value;
}

void LbfgsLearner::end_epoch(const OnEpoch& on_epoch) {
  on_epoch({.loss = objective_,
            .updates = std::exchange(passes_, 0),
            .unsolved_worlds = likelihood_.unsolved_worlds()});
}

void LbfgsLearner::descend(const OnEpoch& on_epoch) {
  find_coordinates();
  std::vector<double> start;
  std::vector<Sign> signs;
  for (const auto [slot, unit] : coordinates_) {
    start.push_back(weights_[slot] / unit);
    signs.push_back(signs_[slot]);
  }
  trial_ = weights_;
  objective_ = HUGE_VAL;
  int passes_left = options_.max_passes;
  const auto function = [&](std::span<const double> point, std::span<double> gradient) {
    interruption_.check();
    if (passes_ == kPassesPerEpoch) end_epoch(on_epoch);
    const double value = evaluate(point, gradient);
    if (--passes_left <= 0) throw OutOfPasses{};
    return value;
  };
  try {
    minimise(function, start, signs, options_.tolerance);
  } catch (const OutOfPasses&) {
    // The model holds the best point, as after any other end.
  }
  end_epoch(on_epoch);
}

void LbfgsLearner::run_start(const OnEpoch& on_epoch) {
  if (starts_++ > 0) shake();
  likelihood_.choose_targets(weights_);
  descend(on_epoch);
  for (int round = 1; round < options_.max_rounds && likelihood_.choose_targets(weights_);
       ++round) {
    const double before = objective_;
    descend(on_epoch);
    // A stage's best target may not suit later stages, so there a round can lose, and targets can
    // go in circles. Under a sum that is all they are for.
    const double least_gain =
        options_.latent == LatentValues::sum ? options_.tolerance * before : 0;
    if (before - objective_ <= least_gain) break;
  }
  if (likelihood_.teach(weights_, unlabelled_weight_, seed_)) descend(on_epoch);
}

}  // namespace kumiko
