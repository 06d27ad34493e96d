#include "engine/solve/sampling/batches.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

#include "engine/world/watch.h"

namespace kumiko::sampling {
namespace {

// A variance from few batches is itself uncertain, and sampling tends to end when it is too low.
constexpr double kCaution = 8;
// Fitting two controls takes the variation of two batches away by chance, and adds as much again to
// the true error.
constexpr double kBatchesForControls = 4;
constexpr std::size_t kLargestWithControls = 2'000'000;  // They triple the memory.

// Chains disagree if their means of some probability have this standard deviation, and differ so
// many times more than their batches explain, by variance.
constexpr double kDisagreement = 0.08;
constexpr double kUnexplained = 6;

}  // namespace

Batches::Batches(const ChainModel& model, std::size_t sweeps, bool are_options_weighed)
    : model_(&model),
      are_options_weighed_(are_options_weighed),
      uses_controls_(are_options_weighed && !model.free_choices.empty() &&
                     model.size() <= kLargestWithControls),
      sweeps_(sweeps) {}

void Batches::add(std::size_t chain, std::span<const std::uint32_t> draws, Totals totals) {
  Batch& batch = batches_[chain].emplace_back();
  batch.means.resize(draws.size());
  batch.surprises.resize(uses_controls_ ? draws.size() : 0);
  batch.echoes.resize(batch.surprises.size());
  const double unit = 1 / static_cast<double>(sweeps_);
  for (std::uint32_t v = 0; v < draws.size(); ++v) {
    const bool is_weighed = are_options_weighed_ && model_->roles[v] == ChainModel::Role::option;
    const double total = is_weighed ? totals.chances[v] : draws[v];
    batch.means[v] = static_cast<float>(unit * total);
    if (!uses_controls_) continue;
    batch.surprises[v] = static_cast<float>(unit * (draws[v] - total));
    batch.echoes[v] = static_cast<float>(unit * totals.team_surprises[v]);
  }
}

bool Batches::close_round() {
  if (std::ranges::any_of(batches_, [&](const auto& own) { return own.size() == count_; })) {
    return false;
  }
  ++count_;
  return true;
}

void Batches::merge() {
  for (std::vector<Batch>& own : batches_) {
    if (count_ % 2 == 1) own.erase(own.begin());
    for (std::size_t b = 0; b < kFewest; ++b) {
      for (const auto part : {&Batch::means, &Batch::surprises, &Batch::echoes}) {
        std::ranges::transform(own[2 * b].*part, own[2 * b + 1].*part, (own[b].*part).begin(),
                               [](float first, float second) { return (first + second) / 2; });
      }
    }
    own.resize(kFewest);
  }
  count_ = kFewest;
  sweeps_ *= 2;
  controls_.reset();
}

void Batches::restart(std::size_t sweeps) {
  batches_ = {};
  count_ = 0;
  sweeps_ = sweeps;
  controls_.reset();
}

std::span<double> Batches::gather(std::vector<float> Batch::*part, std::uint32_t variable,
                                  Series& series) const {
  std::size_t size = 0;
  for (const std::vector<Batch>& own : batches_) {
    for (const Batch& batch : own) series[size++] = (batch.*part)[variable];
  }
  return std::span(series).first(size);
}

std::vector<double> Batches::course(std::uint32_t variable) const {
  Series series{};
  const std::span<double> means = gather(&Batch::means, variable, series);
  const double mean = std::reduce(means.begin(), means.end()) / static_cast<double>(means.size());
  for (double& each : means) each -= mean;
  const double length =
      std::sqrt(std::inner_product(means.begin(), means.end(), means.begin(), 0.0));
  for (double& each : means) each = length > 0 ? each / length : 0;
  return {means.begin(), means.end()};
}

Batches::Spread Batches::spread_of(std::span<const double> means) const {
  const auto batches = static_cast<double>(count_);
  double total = 0;
  double of_chains = 0;
  double of_batches = 0;
  for (std::size_t chain = 0; chain < kChains; ++chain) {
    double own = 0;
    double squares = 0;
    for (const double mean : means.subspan(chain * count_, count_)) {
      own += mean;
      squares += mean * mean;
    }
    total += own;
    of_chains += own * own;
    of_batches += squares;
  }
  of_chains /= batches;
  const double of_mean = total * total / (kChains * batches);
  const auto variance = [](double squares, double freedom) {
    return std::max(squares, 0.0) / freedom;
  };
  return {.mean = std::clamp(total / (kChains * batches), 0.0, 1.0),
          .between = variance(of_chains - of_mean, kChains - 1),
          .within = variance(of_batches - of_chains, std::max(kChains * (batches - 1), 1.0)),
          .overall = variance(of_batches - of_mean, kChains * batches - 1)};
}

// A large multiple of a control would make much of an event that no chain has met, so the fit pays
// for that.
Batches::Spread Batches::controlled(std::uint32_t variable, double unseen) const {
  std::array<Series, 3> series;  // NOLINT(cppcoreguidelines-pro-type-member-init)
  const std::span<double> means = gather(&Batch::means, variable, series[0]);
  const auto size = static_cast<double>(means.size());
  const double squares =
      take_off_controls(means, gather(&Batch::surprises, variable, series[1]),
                        gather(&Batch::echoes, variable, series[2]), std::pow(size * unseen, 2));
  Spread spread = spread_of(means);
  for (double* variance : {&spread.between, &spread.within, &spread.overall}) {
    *variance *= size / (size - kBatchesForControls);
  }
  spread.leverage += squares;
  return spread;
}

void Batches::find_controls(std::span<const Spread> spreads) {
  if (!controls_) {
    std::vector<double> means(spreads.size());
    std::ranges::transform(spreads, means.begin(), &Spread::mean);
    controls_.emplace(*model_, means);
  }
  for (std::vector<Batch>& own : batches_) {
    for (Batch& batch : own) {
      if (std::exchange(batch.has_controls, true)) continue;
      checkpoint();
      controls_->find(batch.surprises, batch.echoes);
    }
  }
}

// Controls move each option by itself. This makes those of a choice add up again, and moves the
// least certain most.
void Batches::balance_choices(Estimates& estimates) const {
  for (const std::uint32_t choice : model_->free_choices) {
    std::span<const std::uint32_t> options = model_->choices[choice];
    const bool is_required = options.back() != kNoId;
    if (!is_required) options = options.first(options.size() - 1);
    const auto freedom = [&](std::uint32_t v) {
      return std::pow(estimates.errors[v], 2) * estimates.means[v];
    };
    double total = 0;
    double all = 0;
    for (const std::uint32_t v : options) {
      total += estimates.means[v];
      all += freedom(v);
    }
    if (all == 0 || (!is_required && total <= 1)) continue;
    for (const std::uint32_t v : options) {
      estimates.means[v] = std::max(estimates.means[v] + (1 - total) * freedom(v) / all, 0.0);
    }
  }
}

// Batches see too little of a variation that is slower than they are long, while the few chains
// give only a rough figure. So the batches' variance is raised by what the chains show over all
// estimates, and the chains' own counts where it stands out. An event that no chain has met may
// still have a probability of about one in the number of sweeps, which is added.
Estimates Batches::estimate(double pace, double small_error) {
  const auto batches = static_cast<double>(kChains * count_);
  const double sweeps = batches * static_cast<double>(sweeps_);
  const double unseen = 1 / (sweeps * pace);
  const auto stands_out = [](const Spread& of) { return of.between > kUnexplained * of.within; };
  const auto error_of = [&](const Spread& of, double slowness) {
    const double variance =
        std::max(slowness * of.overall * (1 + kCaution / batches), stands_out(of) ? of.between : 0);
    return std::min(std::sqrt(variance / batches + of.leverage * unseen * unseen), 0.5);
  };
  std::vector<Spread> spreads;
  spreads.reserve(model_->variable_count());
  const auto find_slowness = [&] {
    double between = 0;
    double overall = 0;
    for (const Spread& spread : spreads) {
      between += spread.between;
      overall += spread.overall;
    }
    return between > overall ? between / overall : 1;
  };

  Estimates found;
  Series series;  // NOLINT(cppcoreguidelines-pro-type-member-init)
  for_each_step(model_->variable_count(), [&](std::uint32_t v) {
    const Spread& spread = spreads.emplace_back(spread_of(gather(&Batch::means, v, series)));
    found.do_chains_disagree |=
        stands_out(spread) && spread.between > count_ * kDisagreement * kDisagreement;
  });
  found.slowness = find_slowness();
  double largest = 0;
  for (const Spread& each : spreads) largest = std::max(largest, error_of(each, found.slowness));
  // An estimate of one half from independent answers would have the error 0.5 / sqrt(sweeps).
  found.sweeps_to_forget = sweeps * std::pow(largest / 0.5, 2);

  const bool is_controlled = uses_controls_ && count_ >= kFewest;
  if (is_controlled) find_controls(spreads);
  const auto control = [&](std::uint32_t v) {
    if (spreads[v].overall <= batches * small_error * small_error) return;
    const Spread other = controlled(v, unseen);
    if (error_of(other, 1) < error_of(spreads[v], 1)) spreads[v] = other;
  };
  if (is_controlled && !found.do_chains_disagree) for_each_step(spreads.size(), control);
  const double slowness = find_slowness();
  for (const Spread& spread : spreads) {
    found.means.push_back(spread.mean);
    found.errors.push_back(error_of(spread, slowness));
  }
  found.largest_error = std::ranges::max(found.errors);
  if (is_controlled) balance_choices(found);
  return found;
}

}  // namespace kumiko::sampling
