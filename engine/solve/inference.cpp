#include "engine/solve/inference.h"

#include <tbb/enumerable_thread_specific.h>

#include "engine/ground/grounder.h"
#include "engine/solve/answer_extras.h"
#include "engine/solve/dense/block_chain.h"
#include "engine/solve/stages.h"
#include "engine/world/watch.h"

namespace kumiko {
namespace {

// For sums, a formula this small is grounded whole at once, which saves grounding the world again.
constexpr std::size_t kGroundedAtOnce = 100'000;
constexpr double kWorkForStart = 3e7;

// Sampling needs its share of a time limit.
SolverOptions options_for_best(const InferenceOptions& options) {
  SolverOptions own = options.solver;
  if (own.time_limit && options.needs_distribution()) *own.time_limit /= 2;
  return own;
}

SolverOptions options_for_start(SolverOptions options) {
  options.time_limit.reset();
  options.observer = nullptr;
  options.work_limit = kWorkForStart;
  return options;
}

bool needs_extras(const InferenceOptions& options) {
  return options.needs_distribution() || options.margins || options.best > 1;
}

struct Worker {
  Worker(const CompiledModel& compiled, const InferenceOptions& options)
      : grounder(compiled),
        solver(options_for_best(options)),
        extras(compiled.program, grounder, options.solver) {
    if (options.needs_distribution() && !options.shows_best) {
      hasty.emplace(options_for_start(options.solver));
    }
    if (!needs_extras(options) && !options.profile && !compiled.options.ground_all &&
        options.solver.choice == SolverChoice::automatic) {
      chain.emplace(compiled);
    }
  }

  const Solution& solve(const Grounding& grounding, Solver& by) {
    if (!grounding.stages.empty()) return staged.solve(grounding, by);
    return by.solve(grounding.network, grounding.scores,
                    grounder.holds_back() ? &grounder : nullptr);
  }
  const Solution& solve(const Grounding& grounding) {
    // Later stages are summed given the best answer of the earlier ones.
    if (hasty && grounding.stages.empty()) {
      const Solution& start = solve(grounding, *hasty);
      if (start.status != Status::unsolved) return start;
    }
    return solve(grounding, solver);
  }

  Grounder grounder;
  Solver solver;
  std::optional<Solver> hasty;
  std::optional<BlockChain> chain;
  StagedSolver staged;
  AnswerExtras extras;
};

double grounding_seconds(const Profile& profile) {
  double seconds = 0;
  for (const Profile::FactorCost& factor : profile.factors) seconds += factor.seconds;
  return seconds;
}

void write_best(const Program& program, const AtomSpace& atoms, const Solution& solution,
                Answer& answer) {
  answer.status = solution.status;
  answer.score = solution.score;
  answer.bound = solution.bound;
  answer.rounds = solution.rounds;
  if (has_answer(solution.status)) return list_atoms(program, atoms, solution.values, answer.atoms);
  list_atoms(program, atoms, Assignment(atoms.exists().size()), answer.atoms);
}

}  // namespace

struct Inference::State {
  State(const Model& model, const InferenceOptions& chosen)
      : options(chosen),
        compiled(model, {.ground_all = options.mode == InferenceMode::ground_all,
                         .absolute_scores = options.absolute_scores,
                         .infinite_scores = options.infinite_scores,
                         .profile = options.profile}),
        workers(std::cref(compiled), options) {}

  void solve(const World& world, Answer& answer, const Rescoring& rescore);

  InferenceOptions options;
  CompiledModel compiled;
  tbb::enumerable_thread_specific<Worker> workers;
};

Inference::Inference(const Model& model, const InferenceOptions& options)
    : state_(std::make_unique<State>(model, options)) {}

Inference::~Inference() = default;

void Inference::solve(const World& world, Answer& answer, const Rescoring& rescore) const {
  const SolverOptions& limits = state_->options.solver;
  const Watch watch(limits.time_limit, limits.interruption);
  answer.unfinished = {};
  answer.marginals.clear();
  answer.margins.clear();
  answer.runners_up.clear();
  answer.samples.clear();
  answer.summation.reset();
  try {
    state_->solve(world, answer, rescore);
  } catch (const OutOfTime&) {
    answer = {.status = Status::unsolved, .unfinished = answer.unfinished, .bound = HUGE_VAL};
    for (const Predicate& predicate : state_->compiled.program.predicates) {
      answer.atoms.emplace_back(predicate.types.size());
    }
  }
}

void Inference::State::solve(const World& world, Answer& answer, const Rescoring& rescore) {
  Worker& worker = workers.local();
  answer.unfinished.grounding = true;
  const bool tries_chain = worker.chain && !rescore;
  if (const Solution* best = tries_chain ? worker.chain->solve(world, worker.grounder) : nullptr) {
    answer.unfinished.grounding = false;
    return write_best(compiled.program, worker.grounder.atoms(), *best, answer);
  }
  Grounding& grounding = worker.grounder.ground(
      world, options.needs_distribution()
                 ? std::min(kGroundedAtOnce, options.sampling.most_groundings)
                 : 0);
  answer.unfinished.grounding = false;
  if (rescore) rescore(worker.grounder.atoms(), grounding.scores);
  Profile& profile = worker.grounder.profile();
  const bool profiling = compiled.options.profile;
  // The solver's time includes the grounding between its rounds, which is counted by formula.
  if (profiling) profile.solver_seconds += grounding_seconds(profile);
  const Stopwatch stopwatch(profiling, profile.solver_seconds);
  const Solution& solution = worker.solve(grounding);
  if (profiling) profile.solver_seconds -= grounding_seconds(profile);
  ++profile.worlds;
  profile.rounds += solution.rounds;
  profile.most_rounds = std::max(profile.most_rounds, solution.rounds);

  write_best(compiled.program, worker.grounder.atoms(), solution, answer);
  if (has_answer(solution.status) && needs_extras(options)) {
    worker.extras.add(options, world, grounding, solution.values, answer);
  }
}

Profile Inference::profile() const {
  Profile total{.factors = std::vector<Profile::FactorCost>(state_->compiled.factors.size())};
  for (Worker& worker : state_->workers) {
    const Profile& own = worker.grounder.profile();
    for (std::size_t id = 0; id < total.factors.size(); ++id) {
      total.factors[id].groundings += own.factors[id].groundings;
      total.factors[id].rows += own.factors[id].rows;
      total.factors[id].seconds += own.factors[id].seconds;
    }
    total.fact_seconds += own.fact_seconds;
    total.solver_seconds += own.solver_seconds;
    total.worlds += own.worlds;
    total.rounds += own.rounds;
    total.most_rounds = std::max(total.most_rounds, own.most_rounds);
  }
  return total;
}

}  // namespace kumiko
