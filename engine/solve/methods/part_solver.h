#pragma once

#include "engine/solve/budget.h"
#include "engine/solve/methods/elimination.h"
#include "engine/solve/methods/part_result.h"
#include "engine/solve/methods/search.h"
#include "engine/solve/problem_view.h"
#include "engine/solve/solver_options.h"

namespace kumiko {

// Picks the exact method for a component, by sizes and counted work alone.
class PartSolver {
 public:
  explicit PartSolver(const SolverOptions& options) : options_(options) {}

  // Tries the in-process methods, whose work is bounded by the problem's size.
  void solve_quickly(const Problem& problem, bool seems_hard, Budget& budget, PartResult& result);

  // For a problem that they gave up on.
  void solve_with_budget(const Problem& problem, const BasisIndex& hint, double most_branching,
                         Budget& budget, PartResult& result);

 private:
  void run_methods(const Problem& problem, double effort, Budget& budget, PartResult& result);
  void run_glpk(const Problem& problem, const BasisIndex& hint, double most_branching,
                Budget& budget, PartResult& result);
  void search(const Problem& problem, double effort, Budget& budget, PartResult& result);
  void eliminate(const Problem& problem, double effort, Budget& budget, PartResult& result);

  SolverOptions options_;
  ProblemView view_;
  Search search_;
  Elimination elimination_;
};

}  // namespace kumiko
