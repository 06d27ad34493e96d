#include "engine/solve/sampling/sampler.h"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <utility>

#include "engine/solve/counting/graph_clauses.h"
#include "engine/world/watch.h"

namespace kumiko::sampling {
namespace {

constexpr int kTuningSweeps = 8;
constexpr std::size_t kFirstBatchSweeps = 8;
// A chain that has twice the fewest batches joins them in twos. If it may not have been settled in
// the first, it runs one more, and drops that.
constexpr std::size_t kFewestBatches = 3;
constexpr double kSlowness = 1.5;
// A variance from few batches is itself uncertain, and sampling tends to end when it is too low.
constexpr double kCaution = 8;

// Among many estimates with the wanted error, some would be off by twice as much. So while it is
// cheap, sampling goes on until that has only this chance.
constexpr double kChanceOfWideMiss = 0.05;
constexpr double kCheapWork = 1e9;

constexpr double kUsualShare = 0.04;
constexpr double kTemperedShare = 0.25;
// Chains disagree if their means of some probability have this standard deviation, and differ so
// many times more than their batches explain, by variance.
constexpr double kWideSpread = 0.08;
constexpr double kUnexplained = 6;
// Chains whose means are still so far apart after batches of this length get more help, unless they
// are only slow, and on course for a fair error.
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
    : task_(std::move(task)),
      model_(model_of(task_.component, task_.scores)),
      places_(task_.component.problem.origins),
      runs_(kChains),
      batch_sweeps_(kFirstBatchSweeps) {
  const Problem& problem = task_.component.problem;
  for (std::uint32_t c = 0; c < problem.counts.size() && task_.estimates_counts; ++c) {
    if (problem.places[c] == kNoId) continue;
    counts_.push_back(c);
    places_.push_back(problem.places[c]);
  }
}

// The first chain stays at the start, which is usually the best answer, so that its mode is seen.
void Sampler::warm_up(std::size_t chain) {
  std::optional<Chain>& own = runs_[chain].chain;
  if (!own) {
    own.emplace(model_, task_.start, task_.seed + chain,
                task_.held_back ? &task_.held_back : nullptr);
    if (chain > 0) own->scatter(static_cast<int>(chain));
    own->tune(kTuningSweeps, kUsualShare);
  } else if (has_tried_harder_ && batch_count_ == 0) {
    own->tune(kTuningSweeps, coldnesses_.empty() ? 1 : kTemperedShare);
    if (!coldnesses_.empty()) own->temper(coldnesses_);
    for (std::size_t sweep = 0; sweep < 4 * coldnesses_.size(); ++sweep) {
      checkpoint();
      own->sweep({});
    }
  }
}

void Sampler::add_counts(const Assignment& values, std::span<double> totals) const {
  const Problem& problem = task_.component.problem;
  for (std::size_t i = 0; i < counts_.size(); ++i) {
    std::uint32_t held = 0;
    for (const Literal literal : problem.literals[counts_[i]])
      held += holds(literal, values) ? 1 : 0;
    totals[i] += held >= problem.counts[counts_[i]].need ? 1 : 0;
  }
}

void Sampler::advance(std::size_t chain) {
  warm_up(chain);
  Chain& own = *runs_[chain].chain;  // NOLINT(bugprone-unchecked-optional-access)
  std::vector<double> totals(places_.size());
  double checked_at = own.work();
  for (std::size_t sweep = 0; sweep < batch_sweeps_; ++sweep) {
    if (own.work() > checked_at + kWorkBetweenChecks) {
      if (!means_.empty() && Watch::seconds_left() == 0) return;
      checkpoint();
      checked_at = own.work();
    }
    own.sweep(totals);
    add_counts(own.values(), std::span(totals).subspan(model_.variable_count()));
  }
  std::vector<float>& means = runs_[chain].batches.emplace_back();
  means.reserve(totals.size());
  for (const double total : totals) means.push_back(total / static_cast<double>(batch_sweeps_));
}

Sampler::Spread Sampler::spread_of(std::size_t estimate) const {
  const auto batches = static_cast<double>(batch_count_);
  double total = 0;
  double of_chains = 0;
  double of_batches = 0;
  for (const Run& run : runs_) {
    double own = 0;
    for (const std::vector<float>& batch : run.batches) {
      own += batch[estimate];
      of_batches += double{batch[estimate]} * batch[estimate];
    }
    total += own;
    of_chains += own * own / batches;
  }
  const double of_mean = total * total / (kChains * batches);
  const auto variance = [](double squares, double freedom) {
    return std::max(squares, 0.0) / freedom;
  };
  return {.mean = std::min(total / (kChains * batches), 1.0),
          .between = variance(of_chains - of_mean, kChains - 1),
          .within = variance(of_batches - of_chains, std::max(kChains * (batches - 1), 1.0)),
          .overall = variance(of_batches - of_mean, kChains * batches - 1)};
}

// Batches see too little of a variation that is slower than they are long, while the few chains
// give only a rough figure. So the batches' variance is raised by what the chains show over all
// estimates, and the chains' own counts where it stands out. An event that no chain has met may
// still have a probability of about one in the number of sweeps, which is added.
void Sampler::estimate() {
  const auto batches = static_cast<double>(batch_count_);
  const double sweeps = kChains * batches * static_cast<double>(batch_sweeps_);
  double paces = 0;
  for (const Run& run : runs_) paces += run.chain ? run.chain->pace() / kChains : 0;
  const double unseen = 1 / (sweeps * paces);
  std::vector<Spread> spreads;
  spreads.reserve(places_.size());
  double all_between = 0;
  double all_overall = 0;
  for_each_step(places_.size(), [&](std::size_t i) {
    all_between += spreads.emplace_back(spread_of(i)).between;
    all_overall += spreads.back().overall;
  });
  slowness_ = all_between > all_overall ? all_between / all_overall : 1;
  means_.clear();
  errors_.clear();
  precision_ = Precision::limit_reached;
  for (const auto [mean, between, within, overall] : spreads) {
    const bool stands_out = between > kUnexplained * within;
    const double variance = std::max(slowness_ * overall * (1 + kCaution / (kChains * batches)),
                                     stands_out ? between : 0);
    means_.push_back(mean);
    errors_.push_back(std::min(std::sqrt(variance / (kChains * batches) + unseen * unseen), 0.5));
    if (stands_out && between > batches * kWideSpread * kWideSpread) {
      precision_ = Precision::chains_disagree;
    }
  }
  largest_error_ = std::ranges::max(errors_);
  // An estimate of one half from independent answers would have the error 0.5 / sqrt(sweeps).
  sweeps_to_forget_ = sweeps * std::pow(largest_error_ / 0.5, 2);
}

void Sampler::merge_batches() {
  for (Run& run : runs_) {
    if (batch_count_ % 2 == 1) run.batches.erase(run.batches.begin());
    for (std::size_t b = 0; b < kFewestBatches; ++b) {
      for (std::size_t i = 0; i < places_.size(); ++i) {
        run.batches[b][i] = (run.batches[2 * b][i] + run.batches[2 * b + 1][i]) / 2;
      }
    }
    run.batches.resize(kFewestBatches);
  }
  batch_count_ = kFewestBatches;
  batch_sweeps_ *= 2;
}

double Sampler::work() const {
  double total = 0;
  for (const Run& run : runs_) total += run.chain ? run.chain->work() : 0;
  return total;
}

// Starts the estimates afresh, with tempering if there is work enough for that, and otherwise with
// more of the large moves.
bool Sampler::try_harder(double work_left) {
  const double affordable = work_left / (kChains * kFewestTemperedSweeps * work_per_sweep_);
  const std::optional<Chain>& chain = runs_[0].chain;
  if (std::exchange(has_tried_harder_, true) || task_.held_back || affordable < 3 || !chain) {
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
      std::max(batch_count_ * batch_sweeps_, kFewestBatches * kPatientBatchSweeps);
  const double affordable = work_left / (kChains * sweeps * work_per_sweep_);
  const std::optional<Chain>& chain = runs_[0].chain;
  if (has_tried_harder_ || task_.held_back || affordable < 3 || !chain ||
      !chain->finds_other_mode(means_)) {
    return false;
  }
  coldnesses_ = chain->plan_coldnesses(std::min<double>(affordable, kMostColdnesses));
  if (coldnesses_.empty()) return false;
  has_tried_harder_ = true;
  restart();
  return true;
}

void Sampler::restart() {
  for (Run& run : runs_) run.batches.clear();
  batch_count_ = 0;
  batch_sweeps_ = kPatientBatchSweeps;
}

bool Sampler::finish_round(double wanted_error, double most_work) {
  if (std::ranges::any_of(runs_,
                          [&](const Run& run) { return run.batches.size() == batch_count_; })) {
    return false;
  }
  ++batch_count_;
  const double used = work();
  work_per_sweep_ = (used - std::exchange(work_before_round_, used)) /
                    static_cast<double>(kChains * batch_sweeps_);
  // Under a time limit, even a first batch is better than no estimate.
  const bool is_early = batch_count_ < kFewestBatches;
  if (!is_early || (!has_tried_harder_ && Watch::seconds_left() < kInfinity)) estimate();
  if (is_early) return true;
  if (largest_error_ <= wanted_error && precision_ != Precision::chains_disagree) {
    precision_ = Precision::sampled;
    double chance = 0;
    for (const double error : errors_) {
      if (3 * error > wanted_error) chance += std::erfc(std::numbers::sqrt2 * wanted_error / error);
    }
    if (chance < kChanceOfWideMiss || used > kCheapWork) {
      return look_for_modes(std::min(most_work, kCheapWork / 2) - used);
    }
  }
  const bool drops_first = batch_sweeps_ == kFirstBatchSweeps || slowness_ > kSlowness;
  const bool is_full = batch_count_ >= 2 * kFewestBatches + (drops_first ? 1 : 0);
  const double error_in_the_end = largest_error_ * std::sqrt(used / std::min(most_work, kLongWork));
  const bool is_stuck =
      largest_error_ * std::sqrt(kChains) > kWideSpread && error_in_the_end > kHopelessError;
  if (is_full && batch_sweeps_ >= kPatientBatchSweeps && is_stuck &&
      try_harder(std::min(most_work - used, 3 * kLongWork))) {
    return true;
  }
  const double next = work_per_sweep_ * static_cast<double>(kChains * batch_sweeps_);
  if (used + next > most_work) return false;
  if (is_full) merge_batches();
  return true;
}

void Sampler::renew(std::size_t chain, double most_work) {
  Chain& own = *runs_[chain].chain;  // NOLINT(bugprone-unchecked-optional-access)
  const double sweeps = std::max(kFewestSweepsBetweenSamples,
                                 std::min(2 * sweeps_to_forget_, most_work / work_per_sweep_));
  for (int sweep = 0; sweep < sweeps; ++sweep) {
    if (sweep > 0 && Watch::seconds_left() == 0) return;
    checkpoint();
    own.sweep({});
  }
}

void Sampler::write(std::size_t chain, Assignment& whole) const {
  const Assignment& values =
      runs_[chain].chain->values();  // NOLINT(bugprone-unchecked-optional-access)
  for (std::size_t v = 0; v < values.size(); ++v) whole[places_[v]] = values[v];
}

}  // namespace kumiko::sampling
