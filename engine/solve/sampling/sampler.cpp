#include "engine/solve/sampling/sampler.h"

#include <algorithm>
#include <cmath>
#include <functional>
#include <iterator>
#include <numbers>
#include <utility>

#include "engine/solve/counting/graph_clauses.h"
#include "engine/solve/sampling/teams.h"
#include "engine/world/watch.h"

namespace kumiko::sampling {
namespace {

constexpr int kTuningSweeps = 8;
constexpr std::size_t kFirstBatchSweeps = 8;
constexpr double kSlowness = 1.5;
constexpr double kSmallShareOfError = 0.4;  // Of the wanted one.
constexpr double kFarFromGoal = 2;          // In wanted errors.
constexpr double kPoorVariance = 0.2;       // Of one sweep. An independent draw has at most 0.25.
constexpr int kMostTeamPlans = 3;

// Among many estimates with the wanted error, some would be off by twice as much. So while it is
// cheap, sampling goes on until that has only this chance.
constexpr double kChanceOfWideMiss = 0.05;
constexpr double kCheapWork = 1e9;

constexpr double kUsualShare = 0.04;
constexpr double kTemperedShare = 0.25;
// Chains whose means still have this standard deviation after batches of this length get more help,
// unless they are only slow, and on course for a fair error.
constexpr double kWideSpread = 0.08;
constexpr std::size_t kPatientBatchSweeps = 64;
constexpr double kLongWork = 3e9;
constexpr double kHopelessError = 0.012;
constexpr std::size_t kMostColdnesses = 48;
constexpr double kFewestTemperedSweeps = 400;  // That the work must allow each chain.

constexpr double kFewestSweepsBetweenSamples = 10;
constexpr double kWorkBetweenChecks = 100'000;
constexpr std::size_t kMostTriangles = 4'000'000;

ChainModel model_of(const counting::Component& component, std::span<const double> scores) {
  ChainModel model(component, scores);
  if (!model.ties_partitions_to_choices()) return model;
  Problem with_clauses = component.problem;
  for (const AcyclicGraph& relation : component.equivalences) {
    if (counting::add_triangle_clauses(relation, kMostTriangles, with_clauses) != Outcome::solved) {
      return model;
    }
  }
  return {{with_clauses, component.graphs, {}}, scores};
}

}  // namespace

Sampler::Sampler(Task task)
    : places_(task.component.problem.origins),
      seed_(task.seed),
      stays_near_(task.stays_near),
      held_back_(std::move(task.held_back)),
      model_(model_of(task.component, task.scores)),
      chains_(kChains),
      batches_(model_, kFirstBatchSweeps, /*are_options_weighed=*/!held_back_) {
  for (const std::uint32_t v : places_) start_.push_back(task.start[v]);
  for (const Precedences& ranking : task.rankings) model_.add_order(ranking, places_, task.start);
}

// The first chain stays at the start, which is usually the best answer, so that its mode is seen.
void Sampler::prepare(std::size_t chain) {
  std::optional<Chain>& own = chains_[chain];
  if (own && stays_near_) {
    own->scatter(0);
    for (int sweep = 0; sweep < kTuningSweeps; ++sweep) own->sweep({});
  }
  if (preparation_ == Preparation::none) return;
  if (!own) {
    own.emplace(model_, start_, seed_ + chain, held_back_ ? &held_back_ : nullptr, stays_near_);
    if (chain > 0 || stays_near_) own->scatter(stays_near_ ? 0 : static_cast<int>(chain));
  }
  if (preparation_ != Preparation::try_harder) {
    return own->tune(preparation_ == Preparation::start ? kTuningSweeps : kPatientBatchSweeps,
                     kUsualShare);
  }
  own->tune(kTuningSweeps, coldnesses_.empty() ? 1 : kTemperedShare);
  if (!coldnesses_.empty()) own->temper(coldnesses_);
  for (std::size_t sweep = 0; sweep < 4 * coldnesses_.size(); ++sweep) {
    checkpoint();
    own->sweep({});
  }
}

void Sampler::advance(std::size_t chain) {
  prepare(chain);
  Chain& own = *chains_[chain];  // NOLINT(bugprone-unchecked-optional-access)
  std::vector<double> chances(places_.size());
  std::vector<double> surprises(places_.size());
  const Totals totals{chances, surprises};
  std::vector<std::uint32_t> draws(places_.size());
  double checked_at = own.work();
  for (std::size_t sweep = 0; sweep < batches_.sweeps(); ++sweep) {
    if (own.work() > checked_at + kWorkBetweenChecks) {
      if (!estimates_.means.empty() && Watch::seconds_left() == 0) return;
      checkpoint();
      checked_at = own.work();
    }
    own.sweep(totals);
    std::ranges::transform(draws, own.values(), draws.begin(), std::plus{});
  }
  batches_.add(chain, draws, totals);
}

void Sampler::estimate(double wanted_error) {
  double pace = 0;
  for (const std::optional<Chain>& chain : chains_) pace += chain ? chain->pace() / kChains : 0;
  estimates_ = batches_.estimate(pace, kSmallShareOfError * wanted_error);
  precision_ = estimates_.largest_error <= wanted_error && batches_.count() >= Batches::kFewest
                   ? Precision::sampled
                   : Precision::limit_reached;
  if (estimates_.do_chains_disagree) precision_ = Precision::chains_disagree;
}

double Sampler::work() const {
  double total = 0;
  for (const std::optional<Chain>& chain : chains_) total += chain ? chain->work() : 0;
  return total;
}

// Returns whether that starts the estimates afresh, which pays if the teams take in all that is far
// from the goal.
bool Sampler::form_teams(double wanted_error, double work_left) {
  const double error = estimates_.largest_error;
  // No error is small enough while chains disagree.
  if (estimates_.do_chains_disagree) wanted_error = 0;
  const auto sweeps = static_cast<double>(kChains * batches_.count() * batches_.sweeps());
  const double poor_error = std::sqrt(kPoorVariance / sweeps);
  if (held_back_ || error <= std::max(kFarFromGoal * wanted_error, poor_error) ||
      team_plans_++ >= kMostTeamPlans) {
    return false;
  }
  TeamPlan plan = find_teams(model_, batches_, estimates_, std::max(wanted_error, poor_error / 2));
  if (plan.teams.empty()) return false;
  std::ranges::move(plan.teams, std::back_inserter(model_.teams));
  if (kFarFromGoal * plan.largest_other_error > error || work_left < 2 * work()) return false;
  batches_.restart(batches_.sweeps());
  return true;
}

// Starts the estimates afresh, with tempering if there is work enough for that, and otherwise with
// more of the large moves.
bool Sampler::try_harder(double work_left) {
  const double affordable = work_left / (kChains * kFewestTemperedSweeps * work_per_sweep_);
  const std::optional<Chain>& chain = chains_[0];
  if (std::exchange(has_tried_harder_, true) || held_back_ || affordable < 3 || !chain) {
    return false;
  }
  coldnesses_ = chain->plan_coldnesses(std::min<double>(affordable, kMostColdnesses));
  restart();
  return true;
}

// Chains that agree may all have missed a mode. Where tempering is cheap and scouts find one, the
// estimates start afresh with that.
bool Sampler::look_for_modes(double work_left) {
  const double sweeps =
      std::max(batches_.count() * batches_.sweeps(), Batches::kFewest * kPatientBatchSweeps);
  const double affordable = work_left / (kChains * sweeps * work_per_sweep_);
  const std::optional<Chain>& chain = chains_[0];
  if (has_tried_harder_ || held_back_ || affordable < 3 || !chain ||
      !chain->finds_other_mode(estimates_.means)) {
    return false;
  }
  coldnesses_ = chain->plan_coldnesses(std::min<double>(affordable, kMostColdnesses));
  if (coldnesses_.empty()) return false;
  has_tried_harder_ = true;
  restart();
  return true;
}

// If the time runs out first, the old estimates stand, but they are in doubt.
void Sampler::restart() {
  batches_.restart(kPatientBatchSweeps);
  preparation_ = Preparation::try_harder;
  precision_ = std::max(precision_, Precision::limit_reached);
}

bool Sampler::finish_round(double wanted_error, double most_work) {
  if (!batches_.close_round()) return false;
  preparation_ = Preparation::none;
  const double used = work();
  const auto round_sweeps = static_cast<double>(kChains * batches_.sweeps());
  work_per_sweep_ = (used - std::exchange(work_before_round_, used)) / round_sweeps;
  // Under a time limit, even a first batch is better than no estimate.
  const bool is_early = batches_.count() < Batches::kFewest;
  const bool is_first_run = !has_tried_harder_ && team_plans_ == 0;
  if (!is_early || (is_first_run && Watch::seconds_left() < kInfinity)) {
    estimate(wanted_error);
  }
  if (stays_near_) return batches_.count() < Batches::kMost;
  if (is_early) return true;
  if (precision_ == Precision::sampled) {
    double chance = 0;
    for (const double error : estimates_.errors) {
      if (3 * error > wanted_error) chance += std::erfc(std::numbers::sqrt2 * wanted_error / error);
    }
    if (chance < kChanceOfWideMiss || used > kCheapWork) {
      return look_for_modes(std::min(most_work, kCheapWork / 2) - used);
    }
  }
  // If the first batch may be from before the chains had settled, one more is run in its place.
  const bool drops_first =
      batches_.sweeps() == kFirstBatchSweeps || estimates_.slowness > kSlowness;
  const bool is_full = batches_.count() >= Batches::kMost - (drops_first ? 0 : 1);
  const double error = estimates_.largest_error;
  const double error_in_the_end = error * std::sqrt(used / std::min(most_work, kLongWork));
  const bool is_stuck =
      error * std::sqrt(kChains) > kWideSpread && error_in_the_end > kHopelessError;
  if (is_full && batches_.sweeps() >= kPatientBatchSweeps && is_stuck &&
      try_harder(std::min(most_work - used, 3 * kLongWork))) {
    return true;
  }
  if (used + work_per_sweep_ * round_sweeps > most_work) return false;
  const bool is_first_look = is_first_run && batches_.count() == Batches::kFewest;
  if ((is_first_look || is_full) && form_teams(wanted_error, most_work - used)) return true;
  if (!is_full) return true;
  batches_.merge();
  // A run that is going to be long can afford to choose its moves with more care.
  if (2 * batches_.sweeps() == kPatientBatchSweeps && error > kFarFromGoal * wanted_error) {
    model_.find_subsidies();
    preparation_ = Preparation::tune;
  }
  return true;
}

void Sampler::renew(std::size_t chain, double most_work) {
  Chain& own = *chains_[chain];  // NOLINT(bugprone-unchecked-optional-access)
  const double sweeps =
      std::max(kFewestSweepsBetweenSamples,
               std::min(2 * estimates_.sweeps_to_forget, most_work / work_per_sweep_));
  for (int sweep = 0; sweep < sweeps; ++sweep) {
    if (sweep > 0 && Watch::seconds_left() == 0) return;
    checkpoint();
    own.sweep({});
  }
}

void Sampler::write(std::size_t chain, Assignment& whole) const {
  const Assignment& values =
      chains_[chain]->values();  // NOLINT(bugprone-unchecked-optional-access)
  for (std::size_t v = 0; v < values.size(); ++v) whole[places_[v]] = values[v];
}

}  // namespace kumiko::sampling
