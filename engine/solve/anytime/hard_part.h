#pragma once

// The search on a component that no quick method solves. It runs in passes, each with twice the
// work of the last, and keeps what it has learned between them. A pass begins with message passing.
// Then several methods work side by side from the same answer, and their results are merged in a
// fixed order. Counted work alone decides what a pass does, so a limit only cuts the search short,
// and the number of threads changes nothing.

#include <array>
#include <memory>
#include <optional>

#include "engine/solve/anytime/regions.h"
#include "engine/solve/anytime/short_cycles.h"
#include "engine/solve/methods/part_solver.h"
#include "engine/solve/resolution.h"

namespace kumiko {

// Every call must be given the same problem.
class HardPart {
 public:
  // `graphs` are over the problem's variables. Branching passes over answers with a cycle in them,
  // each of which would otherwise cost a round and a fresh search.
  HardPart(const SolverOptions& options, const Problem& problem, std::vector<AcyclicGraph> graphs,
           std::uint32_t seed);

  [[nodiscard]] int passes() const { return passes_; }
  [[nodiscard]] double next_work() const;

  // Runs one pass within the budget. `result` gets no worse.
  void advance(const Problem& problem, Budget& budget, PartResult& result);

 private:
  enum Method : std::uint8_t {
    kProof,
    kNeighbourhoods,
    kPrices,
    kAnnealing,
    kGlpk,
    kCycles,
    kMethods
  };

  void prepare(const Problem& problem, Budget& budget);
  void relax(const Problem& problem, Budget& budget, PartResult& result);
  void relax_smoothly(const Problem& problem, Budget& budget, PartResult& result);
  void run_side_by_side(const Problem& problem, Budget& budget, PartResult& result);
  [[nodiscard]] bool suits(Method method, const PartResult& result) const;
  [[nodiscard]] bool is_on_way_to_proof(Method method, const PartResult& result) const;
  void run(Method method, const Problem& problem, Budget& budget, PartResult& result);
  void search_with_cycles(const Problem& problem, Budget& budget, PartResult& result);
  void prove(Incumbent& best, Budget& budget, double& bound);
  [[nodiscard]] bool is_proof_promising() const;
  [[nodiscard]] bool has_cycle(const Assignment& values) const;

  SolverOptions options_;
  std::vector<AcyclicGraph> graphs_;
  std::uint32_t seed_;
  double size_;
  Resolution resolution_;
  int passes_ = 0;
  std::array<double, kMethods> shares_;  // Of a pass's work.

  double smooth_share_ = 1;
  double first_width_;  // Of smooth sweeps.

  Choices choices_;
  Heads heads_;  // Empty unless the problem holds a tree.
  FactorGraph graph_;
  MessagePassing passing_;
  bool has_graph_ = false;
  double first_bound_ = kInfinity;
  double proof_bound_ = kInfinity;  // The best from cores and branching.
  bool is_relaxed_ = false;         // More sweeps would gain little.
  std::optional<Regions> neighbourhoods_;
  std::optional<Regions> cores_;
  std::optional<Branching> branching_;
  double branched_from_ = kInfinity;  // The gap when branching started.

  // A second search, on the same problem with its short cycles stated.
  bool tries_cycles_;
  std::optional<CycleProblem> cycles_;
  std::unique_ptr<HardPart> cycle_search_;
  PartResult cycle_result_;
};

}  // namespace kumiko
