#include "engine/solve/distribution.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "engine/solve/anytime/side_by_side.h"
#include "engine/solve/budget.h"
#include "engine/world/watch.h"

namespace kumiko {
namespace {

using sampling::Sampler;

}  // namespace

bool Distribution::prepare(const Network& network, std::span<const double> matters,
                           Omissions omissions, const SamplingOptions& options) {
  samplers_.clear();
  held_back_ = std::move(omissions.held_back);
  variable_count_ = network.variable_count();
  // The larger the error that will do, the sooner sampling is the quicker way.
  const double effort =
      std::min(std::pow(SamplingOptions().standard_error / options.standard_error, 2), 1.0);
  const CircuitCompiler::Rest rest{.equivalences = omissions.equivalences,
                                   .effort = options.is_forced || held_back_ ? 0 : effort,
                                   .is_one_component = static_cast<bool>(held_back_)};
  if (!compiler_.compile_some(network, matters, rest, circuit_, sampled_)) return false;
  sampled_size_ = 0;
  for (const counting::Component& each : sampled_) sampled_size_ += each.problem.size();
  return true;
}

void Distribution::start_samplers(std::span<const double> scores, const Assignment& start,
                                  const MarginalsRequest& request) {
  samplers_.clear();
  Random seeds(request.sampling.seed);
  std::vector<sampling::Precedences> rankings;
  for (const AcyclicGraph& relation : request.relations) {
    if (auto ranking = sampling::as_ranking(relation, start)) {
      rankings.push_back(std::move(*ranking));
    }
  }
  for (const counting::Component& component : sampled_) {
    Sampler::Task task{component, scores, start, rankings, seeds.bits(), request.stays_near};
    const std::span<const std::uint32_t> origins = component.problem.origins;
    if (held_back_) {
      task.held_back = [this, origins, whole = start](const Assignment& own) mutable {
        for (std::size_t v = 0; v < own.size(); ++v) whole[origins[v]] = own[v];
        return held_back_(whole);
      };
    }
    samplers_.emplace_back(std::move(task));
  }
}

template <class Job>
void Distribution::for_each_chain(std::span<const std::uint32_t> samplers,
                                  Interruption interruption, Job&& job) {
  const auto numbered = [&](std::size_t i) {
    job(samplers[i / Sampler::kChains], i % Sampler::kChains);
  };
  const std::size_t count = samplers.size() * Sampler::kChains;
  if (!held_back_) return side_by_side(count, interruption, numbered);
  for (std::size_t i = 0; i < count; ++i) numbered(i);
}

double Distribution::work_for(std::uint32_t sampler, const SamplingOptions& options) const {
  const auto size = static_cast<double>(sampled_[sampler].problem.size());
  return options.work_limit * size / sampled_size_ + options.work_per_size * size;
}

// The components advance together, so that all have an estimate when the time is up.
void Distribution::run_samplers(const MarginalsRequest& request) {
  const bool has_time_limit = Watch::seconds_left() < kInfinity;
  const double reserve = has_time_limit ? (1 - request.share_of_time) * Watch::seconds_left() : 0;
  std::vector<std::uint32_t> open(samplers_.size());
  std::iota(open.begin(), open.end(), 0);
  const auto run_round = [&] {
    for_each_chain(open, request.interruption, [&](std::uint32_t sampler, std::size_t chain) {
      samplers_[sampler].advance(chain);
    });
    std::erase_if(open, [&](std::uint32_t sampler) {
      const double work = has_time_limit ? kInfinity : work_for(sampler, request.sampling);
      return !samplers_[sampler].finish_round(request.sampling.standard_error, work);
    });
  };
  run_round();
  // There are estimates now, so a step that overruns, as the start of tempering can, is abandoned.
  attempt(std::max(Watch::seconds_left() - reserve - Watch::kGraceSeconds / 2, 0.0), [&] {
    while (!open.empty() && Watch::seconds_left() > 0) run_round();
  });
}

Summation Distribution::add_marginals(std::span<const double> scores, const Assignment& start,
                                      const MarginalsRequest& request, std::span<double> marginals,
                                      std::span<double> errors) {
  const double log_partition = pass_.add_marginals(circuit_, scores, 1, marginals);
  if (is_exact()) return {.log_partition = log_partition};
  start_samplers(scores, start, request);
  run_samplers(request);
  Summation summation;
  for (const Sampler& sampler : samplers_) {
    summation.precision = std::max(summation.precision, sampler.precision());
    summation.largest_error = std::max(summation.largest_error, sampler.largest_error());
    sampler.for_each_estimate([&](std::uint32_t place, double probability, double error) {
      marginals[place] += probability;
      if (!errors.empty()) errors[place] = error;
    });
  }
  return summation;
}

void Distribution::draw(std::span<const double> scores, std::size_t count,
                        const MarginalsRequest& request,
                        const std::function<void(const Assignment&)>& take) {
  std::vector<std::uint32_t> all(samplers_.size());
  std::iota(all.begin(), all.end(), 0);
  Random random(~request.sampling.seed);
  Assignment values;
  std::size_t drawn = 0;
  pass_.draw(circuit_, scores, count, random, [&](std::span<const std::uint32_t> places) {
    values.assign(variable_count_, 0);
    for (const std::uint32_t place : places) {
      if (place < variable_count_) values[place] = 1;
    }
    // The first chain did not start at random, so it gives its answer last.
    const std::size_t chain = Sampler::kChains - 1 - drawn % Sampler::kChains;
    if (drawn++ % Sampler::kChains == 0 && !all.empty()) {
      for_each_chain(all, request.interruption, [&](std::uint32_t sampler, std::size_t each) {
        samplers_[sampler].renew(each, work_for(sampler, request.sampling) / count);
      });
    }
    for (const Sampler& sampler : samplers_) sampler.write(chain, values);
    take(values);
  });
}

}  // namespace kumiko
