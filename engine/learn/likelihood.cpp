#include "engine/learn/likelihood.h"

#include <tbb/enumerable_thread_specific.h>
#include <tbb/parallel_reduce.h>

#include <algorithm>
#include <atomic>
#include <numeric>

#include "engine/learn/parallel.h"
#include "engine/learn/world_likelihood.h"
#include "engine/world/watch.h"

namespace kumiko {
namespace {

// Worlds are compiled in batches, so that an error is that of the first faulty one, and comes soon.
constexpr std::size_t kWorldsPerBatch = 128;
// Sums are taken over chunks of worlds that the data alone decides. Each has a vector of its own,
// so with many weights there are fewer.
constexpr std::size_t kLeastChunks = 4;
constexpr std::size_t kMostChunks = 128;

// Worlds that are each within reach can still be too much together.
constexpr std::size_t kMostCircuitBytes = std::size_t{4} << 30;
constexpr std::size_t kLeastShrunkBytes = 100'000;

struct Total {
  double value = 0;
  std::vector<double> by_slot;
};

template <class Add>
struct Chunk {
  Chunk(const Add& adder, std::size_t slots) : add(adder), total{0, std::vector<double>(slots)} {}
  Chunk(Chunk& other, tbb::split /*unused*/) : Chunk(other.add, other.total.by_slot.size()) {}

  void operator()(const tbb::blocked_range<std::size_t>& worlds) { add(worlds, total); }
  void join(const Chunk& other) {
    total.value += other.total.value;
    for (std::size_t slot = 0; slot < total.by_slot.size(); ++slot) {
      total.by_slot[slot] += other.total.by_slot[slot];
    }
  }

  const Add& add;
  Total total;
};

// Adds in the same order as TBB's deterministic reduction, and so rounds alike.
template <class Add>
void reduce_serially(tbb::blocked_range<std::size_t> worlds, Chunk<Add>& chunk) {
  if (!worlds.is_divisible()) return chunk(worlds);
  const tbb::blocked_range<std::size_t> later_worlds(worlds, tbb::split());
  Chunk<Add> later(chunk, tbb::split());
  reduce_serially(worlds, chunk);
  reduce_serially(later_worlds, later);
  chunk.join(later);
}

}  // namespace

struct Likelihood::State {
  State(const TrainingSet& set, LatentValues latent, const SolverOptions& options)
      : limits(options), examples(set.examples), sums(examples.size()), workers(latent) {}

  // Calls `add(worker, world, total)` for each world with a target.
  template <class Add>
  Total add_up(std::size_t slots, Add&& add) {
    std::size_t work = 0;
    for (const WorldSums& world : sums) work += world.layout.size();
    const std::size_t chunks = std::clamp(work / (slots + 1), kLeastChunks, kMostChunks);
    const auto add_range = [&](const tbb::blocked_range<std::size_t>& worlds, Total& total) {
      // A pass over a world's circuits is quicker than compiling them, which was within the limit.
      const Watch watch(std::nullopt, limits.interruption);
      WorldLikelihood& worker = workers.local();
      for (std::size_t i = worlds.begin(); i < worlds.end(); ++i) {
        if (!sums[i].target.empty()) add(worker, i, total);
      }
    };
    Chunk all(add_range, slots);
    const tbb::blocked_range<std::size_t> worlds(0, sums.size(), sums.size() / chunks + 1);
    if (is_serial()) {
      reduce_serially(worlds, all);
    } else {
      tbb::parallel_deterministic_reduce(worlds, all);
    }
    return std::move(all.total);
  }

  // Calls `compile(worker)` under the time limit for world i.
  template <class Compile>
  auto watched(std::size_t i, Compile&& compile) try {
    const Watch watch(limits.time_limit, limits.interruption);
    return compile(workers.local());
  } catch (const OutOfTime&) {
    throw InputError(examples[i].position,
                     "the answers of this world could not be summed within the time limit; the "
                     "learner mira needs no such sum",
                     Code::out_of_time);
  }

  // Cuts the worlds with the largest circuits into blocks until all fit. Returns their bytes.
  std::size_t make_room(std::size_t bytes, std::span<const double> weights) {
    std::vector<std::size_t> order(sums.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, std::greater(), [&](std::size_t i) { return sums[i].bytes(); });
    for (const std::size_t i : order) {
      if (bytes <= kMostCircuitBytes || sums[i].bytes() < kLeastShrunkBytes) break;
      if (sums[i].is_shrunk) continue;
      bytes -= sums[i].bytes();
      watched(i, [&](WorldLikelihood& worker) { worker.shrink(examples[i], weights, sums[i]); });
      bytes += sums[i].bytes();
    }
    return bytes;
  }

  SolverOptions limits;
  const std::vector<Example>& examples;
  std::vector<WorldSums> sums;
  tbb::enumerable_thread_specific<WorldLikelihood> workers;
};

Likelihood::Likelihood(const TrainingSet& set, LatentValues latent, const SolverOptions& limits)
    : state_(std::make_unique<State>(set, latent, limits)) {}

Likelihood::~Likelihood() = default;

bool Likelihood::choose_targets(std::span<const double> weights) {
  State& state = *state_;
  std::atomic<bool> has_changed = false;
  std::size_t bytes = 0;
  for (std::size_t first = 0; first < state.sums.size(); first += kWorldsPerBatch) {
    const std::size_t end = std::min(first + kWorldsPerBatch, state.sums.size());
    for_each_index(end - first, [&](std::size_t offset) {
      const std::size_t i = first + offset;
      state.watched(i, [&](WorldLikelihood& worker) {
        if (worker.choose_target(state.examples[i], weights, state.sums[i])) has_changed = true;
      });
    });
    for (std::size_t i = first; i < end; ++i) bytes += state.sums[i].bytes();
    if (bytes > kMostCircuitBytes) bytes = state.make_room(bytes, weights);
  }
  return has_changed;
}

// One world at a time, as sampling is parallel itself.
bool Likelihood::teach(std::span<const double> weights, double unlabelled_weight,
                       std::uint64_t seed) {
  State& state = *state_;
  const Teaching teaching{unlabelled_weight, seed, state.limits.interruption};
  // The clock must not decide how long the sampling goes on.
  const Watch watch(std::nullopt, state.limits.interruption);
  bool has_any = false;
  for (std::size_t i = 0; i < state.sums.size(); ++i) {
    has_any |= state.workers.local().teach(state.examples[i], weights, teaching, state.sums[i]);
  }
  return has_any;
}

double Likelihood::evaluate(std::span<const double> weights, std::vector<double>& gradient) const {
  Total all =
      state_->add_up(weights.size(), [&](WorldLikelihood& worker, std::size_t i, Total& to) {
        to.value += worker.add_gradient(state_->examples[i], state_->sums[i], weights, to.by_slot);
      });
  gradient = std::move(all.by_slot);
  return all.value;
}

std::vector<double> Likelihood::curvature(std::span<const double> weights) const {
  Total all =
      state_->add_up(weights.size(), [&](WorldLikelihood& worker, std::size_t i, Total& to) {
        worker.add_curvature(state_->examples[i], state_->sums[i], weights, to.by_slot);
      });
  return std::move(all.by_slot);
}

LikelihoodForms Likelihood::forms() const {
  LikelihoodForms forms;
  for (const WorldSums& world : state_->sums) {
    if (!world.target.empty()) ++(world.is_exact ? forms.exact : forms.pseudo);
  }
  return forms;
}

std::size_t Likelihood::unsolved_worlds() const {
  return std::ranges::count_if(state_->sums,
                               [](const WorldSums& world) { return world.target.empty(); });
}

}  // namespace kumiko
