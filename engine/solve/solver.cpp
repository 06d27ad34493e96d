#include "engine/solve/solver.h"

#include <algorithm>

#include "engine/solve/cycles.h"
#include "engine/solve/round_solver.h"

namespace kumiko {
namespace {

// Rounds that may still go to repairing an answer once the budget is spent.
constexpr std::uint32_t kRepairRounds = 500;
constexpr std::uint32_t kFirstProbedRound = 3;

double score_of(const Network& network, const Scores& scores, const Assignment& values) {
  double atoms = 0;
  for (std::size_t v = 1; v < values.size(); ++v) atoms += scores.variables[v] * values[v];
  double factors = 0;
  for (std::size_t i = 0; i < network.pairs.size(); ++i) {
    const auto [first, second] = network.pairs[i];
    factors += scores.pairs[i] * (int{holds(first, values)} & int{holds(second, values)});
  }
  for (std::size_t i = 0; i < network.counts.size(); ++i) {
    if (network.counts.is_met(i, values)) factors += scores.counts[i];
  }
  return scores.constant + atoms + factors;
}

}  // namespace

struct Solver::State {
  RoundSolver rounds;
  bool probes;
  CycleCuts cycles;
  Solution solution;
  Assignment ever_true;

  // Answers that keep dodging the factors added so far, as among tied labels, could take a round
  // for each held-back factor. So the separator is also shown all that has been true in any round.
  bool separate(Separator& separator) {
    const Assignment& values = solution.values;
    if (!separator.add_violated(values)) return false;
    if (!probes) return true;
    ever_true.resize(values.size());
    for (std::size_t v = 0; v < values.size(); ++v) ever_true[v] |= values[v];
    if (solution.rounds >= kFirstProbedRound) separator.add_violated(ever_true);
    return true;
  }
};

Solver::Solver(const SolverOptions& options)
    : state_(new State{RoundSolver(options), options.probing}) {}
Solver::Solver(Solver&&) noexcept = default;
Solver::~Solver() = default;

const Solution& Solver::solve(const Network& network, const Scores& scores, Separator* separator) {
  auto& [rounds, probes, cycles, solution, ever_true] = *state_;
  ever_true.clear();
  rounds.start_world(network);
  cycles.clear();
  solution.rounds = 0;
  solution.score = 0;
  solution.bound = kInfinity;
  solution.status = Status::unsolved;
  for (std::uint32_t late_rounds = 0; late_rounds <= kRepairRounds;) {
    ++solution.rounds;
    const auto [outcome, gap] = rounds.solve(network, scores, cycles.cuts(), solution.values);
    if (outcome == Outcome::infeasible) {
      solution.status = Status::infeasible;
      solution.bound = 0;
    }
    if (outcome == Outcome::infeasible || gap == kInfinity) break;
    const double score = score_of(network, scores, solution.values);
    solution.bound = std::min(solution.bound, score + gap);

    const bool has_cycle = cycles.add_violated(network, solution.values);
    if ((separator != nullptr && state_->separate(*separator)) || has_cycle) {
      late_rounds += rounds.is_out_of_budget() ? 1 : 0;
      continue;
    }
    const bool is_proven = outcome == Outcome::solved;
    solution.status = is_proven ? Status::optimal : Status::limit_reached;
    solution.score = score;
    solution.bound = is_proven ? score : std::max(solution.bound, score);
    break;
  }
  return solution;
}

}  // namespace kumiko
