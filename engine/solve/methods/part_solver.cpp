#include "engine/solve/methods/part_solver.h"

#include <algorithm>
#include <utility>

#include "engine/solve/methods/linear_program.h"
#include "engine/solve/methods/matching.h"
#include "engine/solve/methods/roof_dual.h"
#include "engine/solve/methods/sequence_search.h"
#include "engine/solve/methods/tableau_search.h"
#include "engine/solve/resolution.h"

namespace kumiko {
namespace {

// In options. Up to the first size the search is quicker to set up than elimination.
constexpr std::uint32_t kSearchFirst = 48;
constexpr std::uint32_t kLargestSearch = 1024;
// The search is worth its table only with this much work for each of the entries.
constexpr double kSetUpShare = 2;
constexpr double kMostTableEntries = 5e7;
constexpr double kMostSearchWork = 2e8;
// For each unit of size: elimination that costs less needs no rival, and a sequence gets this much.
constexpr double kNarrowCost = 50;
constexpr double kSequenceWork = 1000;
constexpr double kGlpkSetUp = 100;  // As a size.
// Past this size GLPK's time grows with the square of the size.
constexpr double kLargeForGlpk = 2000;
// For problems on which GLPK could prove nothing.
constexpr double kLastEffort = 1000;
constexpr double kQuickShare = 0.6;  // Of the time that is left.
constexpr double kGlpkOverrun = 1.2;
constexpr double kCutWork = 100;        // For each unit of size.
constexpr double kEncodingWork = 30;    // The same.
constexpr double kHurriedEffort = 0.1;  // If they are likely to fail, or the budget is spent.

// What the score would be if every factor had its way, and each variable were in one group only.
double plain_bound(const Problem& problem) {
  std::vector<double> scores = problem.scores;
  double bound = 0;
  for (std::uint32_t g = 0; g < problem.groups.size(); ++g) {
    double best = 0;
    for (const std::uint32_t v : problem.groups[g])
      best = std::max(best, std::exchange(scores[v], 0));
    bound += best;
  }
  for (const double score : scores) bound += std::max(score, 0.0);
  for (const Product& product : problem.products) bound += std::max(product.score, 0.0);
  return bound;
}

void match(const Problem& problem, PartResult& result) {
  if (!problem.products.empty() || !problem.counts.empty()) return;
  const Resolution resolution(problem);
  if (!resolution.is_fine_enough) return;
  result.outcome = solve_as_matching(problem, result.values);
  result.tolerance = resolution.tolerance;
}

void cut(const Problem& problem, Budget& budget, PartResult& result) {
  std::optional<RoofDual> dual = find_roof_dual(problem);
  if (!dual) return;
  budget.charge(kCutWork * problem.size());
  result.bound = std::min(result.bound, dual->bound);
  if (dual->values.empty()) return;
  result.values = std::move(dual->values);
  result.tolerance = dual->tolerance;
  result.outcome = Outcome::solved;
}

}  // namespace

void PartSolver::solve_quickly(const Problem& problem, bool seems_hard, Budget& budget,
                               PartResult& result) {
  result.values.clear();
  result.basis.clear();
  result.tableau.reset();
  result.tolerance = 0;
  result.outcome = Outcome::gave_up;
  result.score = -kInfinity;
  result.is_settled = false;
  const bool is_automatic = options_.choice == SolverChoice::automatic;
  const auto allowance = [&] {
    return problem.size() < kLargeForGlpk ? kInfinity : kQuickShare * budget.seconds_left();
  };
  if (is_automatic && problem.variable_count() >= options_.least_matching &&
      problem.groups.size() > 1) {
    attempt(allowance(), [&] { match(problem, result); });
  }
  if (is_automatic && result.outcome == Outcome::gave_up) {
    const double effort = seems_hard || budget.is_spent() ? kHurriedEffort : 1;
    attempt(allowance(), [&] { run_methods(problem, effort, budget, result); });
  }
  if (result.outcome != Outcome::gave_up) return;
  result.bound = plain_bound(problem);
  if (is_automatic && !budget.is_spent())
    attempt(allowance(), [&] { cut(problem, budget, result); });
}

void PartSolver::run_methods(const Problem& problem, double effort, Budget& budget,
                             PartResult& result) {
  view_.find_choices(problem, ProblemView::Order::by_promise);
  view_.find_tallies(problem);
  const bool is_small = view_.choices.option_count() <= kSearchFirst;
  if (is_small) search(problem, effort, budget, result);
  if (result.outcome == Outcome::gave_up) eliminate(problem, effort, budget, result);
  if (result.outcome == Outcome::gave_up && !is_small) search(problem, effort, budget, result);
}

void PartSolver::search(const Problem& problem, double effort, Budget& budget, PartResult& result) {
  // Products make GLPK's relaxation both larger and weaker, so they are worth a longer try.
  const double size = problem.size() + 50 * problem.products.size() + kGlpkSetUp;
  const double work = std::min(effort * options_.search_effort * size, kMostSearchWork);
  const double width = view_.choices.option_count();
  if (width > kLargestSearch || kSetUpShare * width * width > work) return;
  result.outcome = search_.run(problem, view_.choices, view_.tallies, work, result.values);
  budget.charge(work - search_.work_left());
}

void PartSolver::eliminate(const Problem& problem, double effort, Budget& budget,
                           PartResult& result) {
  const double size = problem.size() * std::max(1.0, problem.size() / kLargeForGlpk);
  const double cost = std::min(effort * options_.elimination_effort * size, kMostTableEntries);
  const bool is_planned = elimination_.plan(problem, view_.choices, view_.tallies, cost);
  // Without products, the relaxation of such counts is small enough for GLPK to be quicker.
  if (options_.sequences && !problem.products.empty() &&
      (!is_planned || elimination_.cost() > kNarrowCost * problem.size())) {
    const double work = is_planned ? elimination_.cost() : effort * kSequenceWork * problem.size();
    Budget share = budget.with_work(std::min(work, kMostSearchWork));
    result.outcome = solve_as_sequence(problem, share, result.values);
    budget.charge(share.used());
  }
  if (!is_planned || result.outcome != Outcome::gave_up) return;
  result.outcome = elimination_.run(problem, view_.tallies, result.values);
  budget.charge(elimination_.cost());
}

void PartSolver::solve_with_budget(const Problem& problem, const BasisIndex& hint,
                                   double most_branching, Budget& budget, PartResult& result) {
  // GLPK should end by itself, as it then hands over its bound and its best answer.
  attempt(kGlpkOverrun * budget.seconds_left(),
          [&] { run_glpk(problem, hint, most_branching, budget, result); });
}

void PartSolver::run_glpk(const Problem& problem, const BasisIndex& hint, double most_branching,
                          Budget& budget, PartResult& result) {
  if (result.tableau && !result.tableau->has_ended()) {
    return result.tableau->run(problem, budget, result);
  }
  view_.find_choices(problem, ProblemView::Order::by_promise);
  LinearProgram program = encode(problem, view_.choices);
  const bool is_suited = suits_glpk(program);
  if (!is_suited) {
    run_methods(problem, kLastEffort, budget, result);
    if (result.outcome != Outcome::gave_up) return;
  }
  budget.charge(kEncodingWork * problem.size());
  const bool wants_tableau = options_.choice == SolverChoice::automatic && options_.tableaus &&
                             is_suited && !result.tableau;
  GlpkResult found = solve_with_glpk(program, {hint, most_branching, wants_tableau}, budget);
  result.basis = std::move(found.basis);
  result.bound = std::min(result.bound, found.bound);
  if (found.bound == -kInfinity) result.outcome = Outcome::infeasible;
  if (found.values.empty()) return;
  found.values.resize(problem.variable_count());
  result.offer(problem, found.values);
  if (found.tableau) {
    result.tableau = std::make_shared<TableauSearch>(problem, std::move(program),
                                                     std::move(*found.tableau), found.reach);
    Budget share = budget.part(most_branching);
    result.tableau->run(problem, share, result);
    return budget.charge(share.used());
  }
  if (!found.is_finished || problem.score(found.values) == -kInfinity) return;
  result.tolerance = glpk_tolerance(program);
  result.is_settled = true;
  if (is_suited) result.outcome = Outcome::solved;
}

}  // namespace kumiko
