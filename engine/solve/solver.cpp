#include "engine/solve/solver.h"

#include <algorithm>

#include "base/error.h"
#include "engine/solve/cycles.h"
#include "engine/solve/large_scores.h"
#include "engine/solve/round_solver.h"

namespace kumiko {
namespace {

// Rounds that may still go to repairing an answer once the budget is spent.
constexpr std::uint32_t kRepairRounds = 500;
constexpr std::uint32_t kFirstProbedRound = 3;
constexpr double kLargestSummable = 1e290;

}  // namespace

struct Solver::State {
  RoundSolver rounds;
  SolverOptions options;
  CycleCuts cycles;
  Solution solution;
  Assignment ever_true;

  RoundSolver::Result solve_round(const Network& network, const Scores& scores) {
    if (!scores.are_within(options.keeps_small_scores ? kLargeScore : kLargestSummable)) {
      if (!scores.are_within(kLargestSummable)) {
        throw InputError("error: the scores overflow; make the weights or scales smaller");
      }
      return solve_with_large_scores(rounds, network, scores, cycles.cuts(), solution.values);
    }
    return rounds.solve(network, scores, cycles.cuts(), solution.values);
  }

  // Answers that keep dodging the factors added so far, as among tied labels, could take a round
  // for each held-back factor. So the separator is also shown all that has been true in any round.
  bool separate(Separator& separator) {
    const Assignment& values = solution.values;
    if (!separator.add_violated(values)) return false;
    if (!options.probing) return true;
    ever_true.resize(values.size());
    for (std::size_t v = 0; v < values.size(); ++v) ever_true[v] |= values[v];
    if (solution.rounds >= kFirstProbedRound) separator.add_violated(ever_true);
    return true;
  }
};

Solver::Solver(const SolverOptions& options) : state_(new State{RoundSolver(options), options}) {}
Solver::Solver(Solver&&) noexcept = default;
Solver::~Solver() = default;

const Solution& Solver::solve(const Network& network, const Scores& scores, Separator* separator) {
  auto& [rounds, options, cycles, solution, ever_true] = *state_;
  ever_true.clear();
  rounds.start_world(network);
  cycles.clear();
  solution.rounds = 0;
  solution.score = 0;
  solution.bound = kInfinity;
  solution.status = Status::unsolved;
  for (std::uint32_t late_rounds = 0; late_rounds <= kRepairRounds;) {
    ++solution.rounds;
    const RoundSolver::Result round = state_->solve_round(network, scores);
    if (round.outcome == Outcome::infeasible) {
      solution.status = Status::infeasible;
      solution.bound = 0;
    }
    if (!round.has_answer()) break;
    const double score = scores.of(network, solution.values);
    solution.bound = std::min(solution.bound, score + round.gap);

    const bool has_cycle = cycles.add_violated(network, solution.values);
    if ((separator != nullptr && state_->separate(*separator)) || has_cycle) {
      late_rounds += rounds.is_out_of_budget() ? 1 : 0;
      continue;
    }
    const bool is_proven = round.outcome == Outcome::solved;
    solution.status = is_proven ? Status::optimal : Status::limit_reached;
    solution.score = score;
    solution.bound = is_proven ? score : std::max(solution.bound, score);
    break;
  }
  return solution;
}

}  // namespace kumiko
