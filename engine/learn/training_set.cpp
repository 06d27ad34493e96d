#include "engine/learn/training_set.h"

#include <tbb/enumerable_thread_specific.h>

#include <algorithm>

#include "engine/learn/activity.h"
#include "engine/learn/labels.h"
#include "engine/learn/parallel.h"
#include "engine/world/watch.h"

namespace kumiko {
namespace {

// Threads only read the weights' keys. Between batches, one thread adds those that were missing.
// A missing key takes far more memory than a slot, so batches start small.
constexpr std::size_t kFirstBatch = 2;
constexpr std::size_t kLargestBatch = 128;
constexpr std::size_t kFactValuesPerBatch = std::size_t{2} << 20;

struct Worker {
  Worker(const CompiledModel& compiled, const std::vector<bool>& tabled,
         const SolverOptions& options)
      : limits(options), grounder(compiled), labeller(compiled.program, tabled, options) {}

  SolverOptions limits;
  Grounder grounder;
  Labeller labeller;
};

// How often each slot's weight fires, in all and on the gold answers.
struct Firings {
  void add(const Example& example) {
    const Grounding& grounding = example.grounding;
    gold_activity.reset(grounding.network);
    gold_activity.add(grounding.network, example.gold, 1);
    grounding.features.for_each([&](const FeatureRows::Run& run, std::uint32_t target,
                                    std::uint32_t slot, double) {
      for (std::size_t i = 0; i < run.width; ++i) {
        if (run.part == Part::variables && grounding.network.fixed[target + i] == Fixed::as_false)
          continue;
        ++in_all[slot + i];
        if ((gold_activity[run.part][target + i] != 0) != run.inverted) ++on_gold[slot + i];
      }
    });
  }

  std::vector<int> in_all;
  std::vector<int> on_gold;
  Activity gold_activity;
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

Grounding& ground_and_label(Worker& worker, const World& world, Example& example) try {
  const Watch watch(worker.limits.time_limit, worker.limits.interruption);
  Grounding& grounding = worker.grounder.ground(world);
  worker.labeller.label(world, worker.grounder, grounding, example);
  checkpoint();  // A solve that ran out of time may have left the grounding incomplete.
  if (!example.gold.empty()) grounding.set_gates(example.gold);
  return grounding;
} catch (const OutOfTime&) {
  throw InputError(world.position,
                   "this world could not be grounded for training within the time limit",
                   Code::out_of_time);
}

void make_example(Worker& worker, World& world, bool keep_world, Example& example) {
  Grounding& grounding = ground_and_label(worker, world, example);
  drop_if_zero(grounding.scores);
  drop_if_zero(grounding.losses);
  example.grounding = grounding;
  if (keep_world) return;
  example.world = std::make_unique<World>(std::move(world));
  if (!worker.grounder.holds_back()) example.world.reset();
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

// With `keep_worlds` this only counts, and leaves the worlds for another pass.
void ground_worlds(TrainingSet& set, std::vector<World>& worlds, const TrainingOptions& options,
                   Firings* firings, bool keep_worlds) {
  const Program& program = set.model.program;
  const std::vector<bool> tabled = find_tabled_predicates(program, worlds);
  tbb::enumerable_thread_specific<Worker> workers(std::cref(set.compiled), std::cref(tabled),
                                                  options.inference.solver);
  set.examples.resize(worlds.size());
  for (std::size_t first = 0, end = 0; first < worlds.size(); first = end) {
    end = end_of_batch(program, worlds, first);
    options.inference.solver.interruption.check();
    for_each_index(end - first, [&](std::size_t i) {
      make_example(workers.local(), worlds[first + i], keep_worlds, set.examples[first + i]);
    });
    for (std::size_t i = first; i < end; ++i) {
      Example& example = set.examples[i];
      example.grounding.features.resolve(set.model.weights);
      if (firings != nullptr) {
        firings->in_all.resize(set.model.weights.values.size());
        firings->on_gold.resize(set.model.weights.values.size());
        if (!example.gold.empty()) firings->add(example);
      }
      if (!example.gold.empty()) example.gold.resize(example.labels.size());
      if (example.world || keep_worlds) example.grounding = {};
    }
    options.progress("grounded", end);
  }
  set.report = {.predicates = std::vector<GoldReport::PredicateCount>(program.predicates.size()),
                .broken = std::vector<std::size_t>(program.factors.size())};
  for (const Worker& worker : workers) add_to(set.report, worker.labeller.report);
}

bool needs_gold_firing(const Weight& weight, const TrainingOptions& options) {
  return weight.tested_for_undefined ||
         !weight.collect_all.value_or(options.collect == Collect::all);
}

}  // namespace

TrainingSet::TrainingSet(Model& trained, std::vector<World> worlds, const TrainingOptions& options)
    : model(trained),
      compiled(trained, {.ground_all = options.inference.mode == InferenceMode::ground_all,
                         .training = true}) {
  const std::vector<Weight>& names = model.program.weights;
  Weights& weights = model.weights;
  // Conditions read which tested weights are listed, so that is settled in a pass of its own.
  if (std::ranges::any_of(names, &Weight::tested_for_undefined)) {
    Firings firings;
    ground_worlds(*this, worlds, options, &firings, true);
    for (WeightId id = 0; id < names.size(); ++id) {
      if (!names[id].tested_for_undefined) continue;
      weights.for_each_slot(id, [&](std::size_t slot) {
        if (firings.on_gold[slot] >= options.min_count) weights.listed[slot] = 1;
      });
    }
  }

  const bool counts =
      options.min_count > 1 || std::ranges::any_of(names, [&](const Weight& weight) {
        return needs_gold_firing(weight, options);
      });
  Firings firings;
  ground_worlds(*this, worlds, options, counts ? &firings : nullptr, false);
  if (!counts) return;
  frozen.resize(weights.values.size());
  for (WeightId id = 0; id < names.size(); ++id) {
    const std::vector<int>& fired =
        needs_gold_firing(names[id], options) ? firings.on_gold : firings.in_all;
    weights.for_each_slot(id, [&](std::size_t slot) {
      frozen[slot] = weights.listed[slot] == 0 &&
                     (names[id].tested_for_undefined || fired[slot] < options.min_count);
    });
  }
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
