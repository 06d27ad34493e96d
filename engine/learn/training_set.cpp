#include "engine/learn/training_set.h"

#include <malloc.h>
#include <tbb/enumerable_thread_specific.h>

#include <algorithm>

#include "engine/learn/activity.h"
#include "engine/learn/labels.h"
#include "engine/learn/parallel.h"
#include "engine/learn/relaxation.h"
#include "engine/solve/random.h"
#include "engine/world/watch.h"

namespace kumiko {
namespace {

// Threads only read the weights' keys. Between batches, one thread adds those that were missing.
// A missing key takes far more memory than a slot, so batches start small.
constexpr std::size_t kFirstBatch = 2;
constexpr std::size_t kLargestBatch = 128;
constexpr std::size_t kFactValuesPerBatch = std::size_t{2} << 20;

// Of one formula in one world, for the likelihood.
constexpr std::size_t kMostSummedGroundings = 2'000'000;
constexpr std::uint32_t kFlipBatches = 64;

// What becomes of a world.
enum class Making : std::uint8_t {
  counts,      // Nothing: its weights are only counted.
  online,      // An example, which holds the world too if formulas are held back.
  likelihood,  // An example that holds nothing back.
  answered,    // An example without constraints, of a world that the model has labelled itself.
};

struct Worker {
  Worker(const CompiledModel& compiled, const std::vector<bool>& tabled,
         const SolverOptions& options)
      : limits(options), grounder(compiled), labeller(compiled.program, tabled, options) {
    for (FactorId id = 0; id < compiled.factors.size(); ++id) {
      may_hold_back_weights |= compiled.factors[id].violated && compiled.program.factors[id].weight;
    }
  }

  SolverOptions limits;
  Grounder grounder;
  Labeller labeller;
  bool may_hold_back_weights = false;
};

void drop_if_zero(Scores& scores) {
  for (const Part part : kFactorParts) {
    std::vector<double>& numbers = part_of(scores, part);
    if (std::ranges::all_of(numbers, [](double number) { return number == 0; })) numbers.clear();
  }
}

void add_to(GoldReport& total, const GoldReport& part) {
  total.worlds += part.worlds;
  for (std::size_t id = 0; id < part.predicates.size(); ++id) {
    total.predicates[id].atoms += part.predicates[id].atoms;
    total.predicates[id].outside_domain += part.predicates[id].outside_domain;
    for (const auto& [label, count] : part.predicates[id].outside_by_label) {
      total.predicates[id].outside_by_label[label] += count;
    }
  }
  for (std::size_t id = 0; id < part.broken.size(); ++id) total.broken[id] += part.broken[id];
}

// A block sees only the groundings that changing a few atoms of the gold would violate. This finds
// those of single atoms by flipping a share of them at a time, until there are too many.
void ground_near_gold(Grounder& grounder, const Grounding& grounding, const Assignment& gold) {
  const Network& network = grounding.network;
  const std::size_t most = FactorCounts(network).total() + kMostSummedGroundings;
  for (std::uint32_t batch = 0; batch < kFlipBatches && FactorCounts(network).total() < most;
       ++batch) {
    Assignment near(gold.begin(), gold.begin() + std::ssize(grounder.atoms().exists()));
    for (std::uint32_t v = 0; v < near.size(); ++v) {
      if (network.fixed[v] == Fixed::open && Random(v).below(kFlipBatches) == batch) near[v] ^= 1;
    }
    grounding.set_gates(near);
    grounder.add_violated(near);
  }
}

Grounding& ground_and_label(Worker& worker, const World& world, Making making,
                            Example& example) try {
  const Watch watch(worker.limits.time_limit, worker.limits.interruption);
  Grounder& grounder = worker.grounder;
  Grounding& grounding =
      grounder.ground(world, making == Making::likelihood ? kMostSummedGroundings : 0);
  example.is_partial = grounder.holds_back() && making >= Making::likelihood;
  if (making == Making::answered) {
    worker.labeller.label_as_answered(world, grounder, grounding, example);
  } else {
    worker.labeller.label(world, grounder, grounding, example);
  }
  if (example.is_partial && worker.may_hold_back_weights && !example.gold.empty()) {
    ground_near_gold(grounder, grounding, example.gold);
  }
  checkpoint();  // A solve that ran out of time may have left the grounding incomplete.
  if (!example.gold.empty()) grounding.set_gates(example.gold);
  return grounding;
} catch (const OutOfTime&) {
  throw InputError(world.position,
                   "this world could not be grounded for training within the time limit",
                   Code::out_of_time);
}

void make_example(Worker& worker, World& world, Making making, Example& example) {
  Grounding& grounding = ground_and_label(worker, world, making, example);
  drop_if_zero(grounding.scores);
  drop_if_zero(grounding.losses);
  example.position = world.position;
  if (making == Making::answered) {
    example.grounding = without_constraints(grounding);
    example.grounding.features = grounding.features;
    clear(example.grounding.scores);
    return;
  }
  example.grounding = grounding;
  if (making == Making::counts) return;
  example.world = std::make_unique<World>(std::move(world));
  if (making != Making::online || !worker.grounder.holds_back()) example.world.reset();
}

std::size_t end_of_batch(const Program& program, const std::vector<World>& worlds,
                         std::size_t first) {
  const std::size_t most =
      std::min(first + std::clamp(first / 4 * 2, kFirstBatch, kLargestBatch), worlds.size());
  std::size_t end = first;
  for (std::size_t values = 0;
       end < most && (end < first + kFirstBatch || values < kFactValuesPerBatch); ++end) {
    for (PredicateId id = 0; id < program.predicates.size(); ++id) {
      values += worlds[end][id].atoms.cells().size();
    }
  }
  return end;
}

// Appends to the set's examples.
GoldReport ground_worlds(TrainingSet& set, std::vector<World>& worlds, Making making,
                         const TrainingOptions& options, Firings* firings) {
  const Program& program = set.model.program;
  std::vector<bool> tabled(program.predicates.size());
  for (PredicateId id = 0; id < tabled.size(); ++id)
    tabled[id] = program.predicates[id].is_unknown();
  if (making != Making::answered) tabled = find_tabled_predicates(program, worlds);
  tbb::enumerable_thread_specific<Worker> workers(std::cref(set.compiled), std::cref(tabled),
                                                  options.inference.solver);
  set.examples.resize(set.examples.size() + worlds.size());
  const std::span<Example> examples = std::span(set.examples).last(worlds.size());
  std::size_t released_at = 0;
  for (std::size_t first = 0, end = 0; first < worlds.size(); first = end) {
    end = end_of_batch(program, worlds, first);
    options.inference.solver.interruption.check();
    for_each_index(end - first, [&](std::size_t i) {
      make_example(workers.local(), worlds[first + i], making, examples[first + i]);
    });
    for (Example& example : examples.subspan(first, end - first)) {
      example.grounding.features.resolve(set.model.weights);
      if (firings != nullptr) firings->add(example, set.model.weights.values.size());
      if (!example.gold.empty()) example.gold.resize(example.labels.size());
      if (example.world || making == Making::counts) example.grounding = {};
    }
    options.progress("grounded", end);
    if (set.model.weights.values.size() > released_at + kManySlots) {
      released_at = set.model.weights.values.size();
      release_free_memory();
    }
  }
  GoldReport report{
      .predicates = std::vector<GoldReport::PredicateCount>(program.predicates.size()),
      .broken = std::vector<std::size_t>(program.factors.size())};
  for (const Worker& worker : workers) add_to(report, worker.labeller.report);
  return report;
}

bool needs_gold_firing(const Weight& weight, const TrainingOptions& options) {
  return weight.tested_for_undefined ||
         !weight.collect_all.value_or(options.collect == Collect::all);
}

bool may_freeze(const Program& program, const TrainingOptions& options) {
  return options.min_count > 1 || std::ranges::any_of(program.weights, [&](const Weight& weight) {
           return needs_gold_firing(weight, options);
         });
}

std::vector<bool> find_frozen(const Model& model, const Firings& firings,
                              const TrainingOptions& options) {
  const Weights& weights = model.weights;
  std::vector<bool> frozen(weights.values.size());
  for (WeightId id = 0; id < model.program.weights.size(); ++id) {
    const Weight& weight = model.program.weights[id];
    const std::vector<int>& fired =
        needs_gold_firing(weight, options) ? firings.on_gold : firings.in_all;
    weights.for_each_slot(id, [&](std::size_t slot) {
      frozen[slot] = weights.listed[slot] == 0 &&
                     (weight.tested_for_undefined || fired[slot] < options.min_count);
    });
  }
  return frozen;
}

}  // namespace

void Firings::add(const Example& example, std::size_t slots) {
  in_all.resize(slots);
  on_gold.resize(slots);
  if (example.gold.empty()) return;
  const Grounding& grounding = example.grounding;
  Activity gold;
  gold.reset(grounding.network);
  gold.add(grounding.network, example.gold, 1);
  grounding.features.for_each(
      [&](const FeatureRows::Run& run, std::uint32_t target, std::uint32_t slot, double) {
        for (std::size_t i = 0; i < run.width; ++i) {
          if (run.part == Part::variables && grounding.network.fixed[target + i] == Fixed::as_false)
            continue;
          ++in_all[slot + i];
          if ((gold[run.part][target + i] != 0) != run.inverted) ++on_gold[slot + i];
        }
      });
}

TrainingSet::TrainingSet(Model& trained, std::vector<World> worlds, const TrainingOptions& options)
    : model(trained),
      compiled(trained, {.ground_all = options.inference.mode == InferenceMode::ground_all,
                         .training = true}) {
  const std::vector<Weight>& names = model.program.weights;
  Weights& weights = model.weights;
  // Conditions read which tested weights are listed, so that is settled in a pass of its own.
  if (std::ranges::any_of(names, &Weight::tested_for_undefined)) {
    Firings first;
    ground_worlds(*this, worlds, Making::counts, options, &first);
    examples.clear();
    for (WeightId id = 0; id < names.size(); ++id) {
      if (!names[id].tested_for_undefined) continue;
      weights.for_each_slot(id, [&](std::size_t slot) {
        if (first.on_gold[slot] >= options.min_count) weights.listed[slot] = 1;
      });
    }
  }

  const bool freezes = may_freeze(model.program, options);
  const Making making = options.learner == Learner::lbfgs ? Making::likelihood : Making::online;
  report = ground_worlds(*this, worlds, making, options,
                         freezes || options.max_weights > 0 ? &firings : nullptr);
  if (freezes) frozen = find_frozen(model, firings, options);
}

void TrainingSet::replace_answered(std::vector<World>& worlds, const TrainingOptions& options) {
  examples.resize(report.worlds);
  const bool freezes = may_freeze(model.program, options);
  Firings all = firings;
  ground_worlds(*this, worlds, Making::answered, options, freezes ? &all : nullptr);
  if (freezes) frozen = find_frozen(model, all, options);
}

void release_free_memory() {
#ifdef __GLIBC__
  malloc_trim(0);
#endif
}

std::vector<Sign> slot_signs(const Model& model) {
  std::vector<Sign> signs(model.weights.values.size(), Sign::any);
  for (WeightId id = 0; id < model.program.weights.size(); ++id) {
    const Sign sign = model.program.weights[id].sign;
    if (sign != Sign::any)
      model.weights.for_each_slot(id, [&](std::size_t slot) { signs[slot] = sign; });
  }
  return signs;
}

}  // namespace kumiko
