#include "engine/solve/part_solver.h"

#include <algorithm>
#include <utility>

#include "engine/solve/linear_program.h"

namespace kumiko {
namespace {

// In options. Up to the first size the search is quicker to set up than elimination.
constexpr std::uint32_t kSearchFirst = 48;
constexpr std::uint32_t kLargestSearch = 256;
constexpr double kMostTableEntries = 5e7;
// For problems on which GLPK could prove nothing.
constexpr double kLastEffort = 1000;

// What the score would be if every factor had its way.
double plain_bound(const Problem& problem) {
  double bound = 0;
  for (const double score : problem.scores) bound += std::max(score, 0.0);
  for (const Product& product : problem.products) bound += std::max(product.score, 0.0);
  return bound;
}

}  // namespace

void PartSolver::solve_quickly(const Problem& problem, PartResult& result) {
  result.values.clear();
  result.basis.clear();
  result.outcome = run_methods(problem, 1, result.values);
  result.is_feasible = result.outcome == Outcome::solved;
  if (result.outcome == Outcome::gave_up) result.bound = plain_bound(problem);
}

Outcome PartSolver::run_methods(const Problem& problem, double effort, Assignment& values) {
  if (options_.choice == SolverChoice::glpk) return Outcome::gave_up;
  choices_.build(problem);
  tallies_.build(problem, choices_);
  const auto search = [&] {
    if (options_.search_nodes == 0) return Outcome::gave_up;
    return search_.run(problem, choices_, tallies_, effort * options_.search_nodes, values);
  };
  const std::uint32_t size = choices_.option_count();
  Outcome outcome = size <= kSearchFirst ? search() : Outcome::gave_up;
  if (outcome == Outcome::gave_up) {
    const double cost = effort * options_.elimination_cost * problem.size();
    outcome =
        elimination_.run(problem, choices_, tallies_, std::min(cost, kMostTableEntries), values);
  }
  const bool may_search = size > kSearchFirst && size <= kLargestSearch;
  return outcome == Outcome::gave_up && may_search ? search() : outcome;
}

void PartSolver::solve_with_budget(const Problem& problem, const BasisIndex& hint, Budget& budget,
                                   PartResult& result) {
  choices_.build(problem);
  const LinearProgram program = encode(problem, choices_);
  if (!suits_glpk(program)) {
    result.outcome = run_methods(problem, kLastEffort, result.values);
    result.is_feasible = result.outcome == Outcome::solved;
    budget.charge(kLastEffort * options_.search_nodes * 100);
    if (result.outcome != Outcome::gave_up) return;
  }
  GlpkResult found = solve_with_glpk(program, hint, budget);
  result.basis = std::move(found.basis);
  result.bound = std::min(result.bound, found.bound);
  if (found.bound == -kInfinity) result.outcome = Outcome::infeasible;
  if (found.values.empty()) return;
  result.values = std::move(found.values);
  result.values.resize(problem.variable_count());
  result.is_feasible = problem.score(result.values) > -kInfinity;
  if (found.is_optimal && result.is_feasible) result.outcome = Outcome::solved;
}

}  // namespace kumiko
