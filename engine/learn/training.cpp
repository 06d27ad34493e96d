#include "engine/learn/training.h"

#include <algorithm>
#include <climits>
#include <cmath>
#include <utility>

#include "engine/learn/lbfgs.h"
#include "engine/learn/online.h"
#include "engine/learn/parallel.h"
#include "engine/learn/pruning.h"
#include "engine/learn/tuning.h"
#include "engine/world/watch.h"

namespace kumiko {
namespace {

// An online learner makes one update for a world, however much that has to teach.
constexpr std::size_t kFewWorlds = 10;
constexpr std::ptrdiff_t kAtomsOfLargeWorld = 2000;

bool are_few_and_large(const Model& model, const std::vector<World>& worlds,
                       const SolverOptions& limits) try {
  if (worlds.size() > kFewWorlds) return false;
  const CompiledModel compiled(model, {});
  Grounder grounder(compiled);
  return std::ranges::any_of(worlds, [&](const World& world) {
    const Watch watch(limits.time_limit, limits.interruption);
    const std::vector<Fixed>& fixed = grounder.ground(world).network.fixed;
    const std::size_t atoms = grounder.atoms().exists().size();
    return std::count(fixed.begin(), fixed.begin() + atoms, Fixed::open) >= kAtomsOfLargeWorld;
  });
} catch (const OutOfTime&) {
  return false;  // Grounding for training will say which world it is.
}

// Worlds, each with how much it counts.
struct WeightedWorlds {
  std::vector<World> worlds;
  std::vector<double> weights;
};

void refuse_unless_finite(const std::vector<double>& weights) {
  if (std::ranges::all_of(weights, [](double weight) { return std::isfinite(weight); })) return;
  throw InputError(Code::overflow, "a weight has overflowed; scale the real-valued features down");
}

// Puts the best answer into the tables of the world's hidden and latent predicates.
bool label_by_answer(const Inference& inference, const Program& program, World& world) {
  Answer answer;
  inference.solve(world, answer);
  if (!has_answer(answer.status)) return false;
  for (PredicateId id = 0; id < program.predicates.size(); ++id) {
    if (program.predicates[id].is_unknown()) world[id].atoms = std::move(answer.atoms[id]);
  }
  return true;
}

// Runs a learner, and keeps the weights of the best of its finished epochs.
class Trainer {
 public:
  Trainer(TrainingSet& set, const TrainingOptions& options, const TrainingHooks& hooks)
      : set_(set),
        options_(options),
        hooks_(hooks),
        weights_(set.model.weights),
        report_{.learner = options.learner, .gold = set.report} {
    find_lasting_slots();
  }

  TrainingReport run(WeightedWorlds unlabelled, std::optional<WeightId> tuned) && {
    try {
      unlabelled.worlds.empty() ? run_learner() : run_with_unlabelled(unlabelled);
      restore_best();
      if (tuned) run_tuning(*tuned);
      if (options_.max_weights > 0) run_pruning();
    } catch (const Interrupted&) {
      if (!options_.keep_if_interrupted || report_.epochs.empty()) throw;
      report_.interrupted = true;
      report_.tuned.clear();
      restore_best();
    }
    return std::move(report_);
  }

 private:
  struct Snapshot {
    SparseWeights weights;
    int epoch = 0;
    std::optional<double> dev_score;
  };

  // A weight of zero stays listed only where that means something: if conditions test for it, or if
  // no weights but the listed ones may be learned.
  void find_lasting_slots() {
    stays_listed_.resize(weights_.listed.size());
    for (WeightId id = 0; id < set_.model.program.weights.size(); ++id) {
      if (!set_.model.program.weights[id].tested_for_undefined && options_.min_count < INT_MAX)
        continue;
      weights_.for_each_slot(
          id, [&](std::size_t slot) { stays_listed_[slot] = weights_.listed[slot] != 0; });
    }
  }

  void list_learned() {
    stays_listed_.resize(weights_.listed.size());
    for (std::size_t slot = 0; slot < weights_.values.size(); ++slot) {
      weights_.listed[slot] =
          static_cast<int>(weights_.values[slot] != 0) | static_cast<int>(stays_listed_[slot]);
    }
  }

  // An interrupted solver may cut its search short and say nothing, so this follows all solving.
  void check_interruption() const { options_.inference.solver.interruption.check(); }

  double score_on_dev() {
    const double score = hooks_.dev_score();
    ++dev_calls_;
    check_interruption();
    return score;
  }

  // If it is scored, the model holds the epoch's weights.
  EpochReport finish_epoch(EpochReport epoch, bool is_scored) {
    epoch.epoch = static_cast<int>(report_.epochs.size()) + 1;
    epoch.round = round_;
    if (is_scored) {
      list_learned();
      epoch.dev_score = score_on_dev();
    }
    refuse_unless_finite(weights_.values);
    return report_.epochs.emplace_back(epoch);
  }

  void announce_epoch() const {
    if (hooks_.on_epoch) hooks_.on_epoch(report_.epochs.back());
  }

  void run_learner() { options_.learner == Learner::lbfgs ? run_lbfgs() : run_online(); }

  void run_online() {
    OnlineLearner learner(set_, options_);
    for (int count = 0; count < options_.epochs; ++count) {
      EpochReport epoch = learner.run_epoch();
      check_interruption();
      if (!hooks_.dev_score) best_.weights = {};  // It is sure to be replaced, and it is large.
      SparseWeights averaged = learner.average();
      if (hooks_.dev_score) {
        const SparseWeights running(weights_.values);
        averaged.write(weights_.values);
        epoch = finish_epoch(epoch, true);
        running.write(weights_.values);
      } else {
        epoch = finish_epoch(epoch, false);
      }
      if (!best_.dev_score || epoch.dev_score > best_.dev_score) {
        best_ = {std::move(averaged), epoch.epoch, epoch.dev_score};
      }
      announce_epoch();
    }
  }

  // The likeliest start wins. Within a start the dev score picks the epoch, unless a weight is
  // still to be tuned: until then that score says little.
  void run_lbfgs() {
    LbfgsLearner learner(set_, options_);
    std::optional<double> best_objective;
    for (int start = 0; start < options_.likelihood.starts; ++start) {
      Snapshot kept;
      double objective = 0;
      const auto compete = [&] {
        if (kept.epoch == 0 || (best_objective && objective >= *best_objective)) return;
        best_ = std::move(kept);
        best_objective = objective;
      };
      try {
        learner.run_start([&](const EpochReport& epoch) {
          if (round_ == 0) report_.forms = learner.forms();
          const EpochReport done = finish_epoch(epoch, hooks_.dev_score && options_.tune.empty());
          if (done.dev_score >= kept.dev_score)
            kept = {SparseWeights(weights_.values), done.epoch, done.dev_score};
          objective = epoch.loss;
          announce_epoch();
        });
      } catch (const Interrupted&) {
        compete();
        throw;
      }
      compete();
    }
  }

  // Constraint-driven learning (Chang, Ratinov and Roth 2007). Each round answers the unlabelled
  // worlds with all formulas, and learns afresh from the labelled ones and those answers.
  void run_with_unlabelled(WeightedWorlds& unlabelled) {
    const SparseWeights first(weights_.values);
    const std::vector<std::uint8_t> first_listed = weights_.listed;
    run_learner();
    Snapshot earlier;  // The best of all rounds before this one.
    const auto keep_better = [&] {
      if (best_.epoch == 0 || earlier.dev_score > best_.dev_score) best_ = std::move(earlier);
    };
    try {
      for (round_ = 1; round_ <= options_.unlabelled_rounds; ++round_) {
        restore_best();
        keep_better();
        const std::vector<double> shares = answer_all(unlabelled);
        first.write(weights_.values);
        std::fill(std::ranges::copy(first_listed, weights_.listed.begin()).out,
                  weights_.listed.end(), 0);
        set_.replace_answered(unlabelled.worlds, options_);
        for (std::size_t i = 0; i < shares.size(); ++i) {
          set_.examples[set_.report.worlds + i].weight = shares[i];
        }
        earlier = std::exchange(best_, {});
        run_learner();
      }
    } catch (const Interrupted&) {
      keep_better();
      throw;
    }
    keep_better();
  }

  // Returns how much each answer counts, which is 0 if there is none.
  std::vector<double> answer_all(WeightedWorlds& unlabelled) {
    const Inference inference(set_.model, options_.inference);
    std::vector<double> shares(unlabelled.worlds.size());
    for_each_index(shares.size(), [&](std::size_t i) {
      if (!label_by_answer(inference, set_.model.program, unlabelled.worlds[i])) return;
      shares[i] = options_.unlabelled_weight * unlabelled.weights[i];
    });
    check_interruption();
    report_.unlabelled_worlds = shares.size() - std::ranges::count(shares, 0);
    return shares;
  }

  void run_tuning(WeightId weight) {
    report_.tuned = tune(set_, weight, [&] { return kept_dev_score_.emplace(score_on_dev()); });
    report_.kept_dev_call = dev_calls_ - 1;
    refuse_unless_finite(weights_.values);
  }

  void run_pruning() {
    const auto listed = static_cast<std::size_t>(std::ranges::count(weights_.listed, 1));
    if (std::cmp_less_equal(listed, options_.max_weights)) return;
    const Unpruned before{listed, kept_dev_score_};
    prune(set_, options_.max_weights);
    if (hooks_.dev_score) {
      score_on_dev();
      report_.kept_dev_call = dev_calls_ - 1;
    }
    report_.unpruned = before;
  }

  void restore_best() {
    report_.kept_epoch = best_.epoch;
    report_.kept_dev_call.reset();
    if (best_.dev_score) report_.kept_dev_call = best_.epoch - 1;
    kept_dev_score_ = best_.dev_score;
    if (best_.epoch == 0) return;
    best_.weights.write(weights_.values);
    refuse_unless_finite(weights_.values);
    list_learned();
  }

  TrainingSet& set_;
  const TrainingOptions& options_;
  const TrainingHooks& hooks_;
  Weights& weights_;
  std::vector<bool> stays_listed_;  // By slot.
  TrainingReport report_;
  Snapshot best_;
  std::optional<double> kept_dev_score_;
  std::size_t dev_calls_ = 0;
  int round_ = 0;
};

}  // namespace

TrainingReport train(Model& model, std::vector<World> worlds, const TrainingOptions& options,
                     const TrainingHooks& hooks, std::span<const WorldRole> roles) {
  std::optional<WeightId> tuned;
  if (!options.tune.empty()) {
    if (!hooks.dev_score)
      throw UsageError(option("tune") + " needs " + option("dev") + " or " + option("dev-ids"));
    tuned = find_tuned_weight(model.program, options.tune);
  }
  WeightedWorlds labelled;
  WeightedWorlds unlabelled;
  for (std::size_t i = 0; i < worlds.size(); ++i) {
    const WorldRole role = roles.empty() ? WorldRole() : roles[i];
    if (role.weight == 0) continue;
    WeightedWorlds& kind = role.is_labelled ? labelled : unlabelled;
    kind.worlds.push_back(std::move(worlds[i]));
    kind.weights.push_back(role.weight);
  }
  worlds = std::vector<World>();
  std::optional<TrainingOptions> adapted;
  if (options.adapts_learner &&
      are_few_and_large(model, labelled.worlds, options.inference.solver)) {
    adapted.emplace(options).learner = Learner::lbfgs;
  }
  const TrainingOptions& settled = adapted ? *adapted : options;
  std::optional<TrainingSet> set(std::in_place, model, std::move(labelled.worlds), settled);
  for (std::size_t i = 0; i < set->examples.size(); ++i)
    set->examples[i].weight = labelled.weights[i];
  if (hooks.on_grounded) hooks.on_grounded(set->report);
  if (tuned) check_tunable(*set, *tuned);
  if (model.weights.values.size() < kManySlots) {
    return Trainer(*set, settled, hooks).run(std::move(unlabelled), tuned);
  }

  // Keys are looked up only to ground a world. At the end, most of them have nothing but zeros.
  const auto is_ground = [](const Example& example) { return example.world == nullptr; };
  if (!hooks.dev_score && unlabelled.worlds.empty() &&
      std::ranges::all_of(set->examples, is_ground)) {
    model.weights.drop_index();
    release_free_memory();
  }
  TrainingReport report;
  try {
    report = Trainer(*set, settled, hooks).run(std::move(unlabelled), tuned);
  } catch (...) {
    model.weights.drop_unlisted();
    throw;
  }
  set.reset();
  model.weights.drop_unlisted();
  release_free_memory();
  return report;
}

}  // namespace kumiko
