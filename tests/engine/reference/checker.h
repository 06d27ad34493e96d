#pragma once

// The plain checker: what a program means on a world, worked out slowly and directly. It shares no
// code with the grounder and the solvers, and suits only worlds with a few values of each type.

#include <functional>
#include <optional>
#include <vector>

#include "tests/engine/reference/evaluator.h"

namespace kumiko::reference {

// Scores that differ by no more than this are the same score.
inline constexpr double kScoreTolerance = 1e-7;

struct HiddenAtom {
  PredicateId predicate = 0;
  Row arguments;
  Value stage = 0;
  std::optional<bool> fixed;
};

class Checker {
 public:
  Checker(const Model& model, const World& world);

  // The hidden and latent atoms that exist, in rising stage. An Assignment follows this order.
  [[nodiscard]] const std::vector<HiddenAtom>& atoms() const { return atoms_; }
  // From true atoms by predicate, as in an Answer. Nothing if one of them does not exist.
  [[nodiscard]] std::optional<Assignment> assignment_of(const std::vector<Table>& true_atoms) const;

  // Whether it obeys the hard factors and keeps the fixed atoms.
  [[nodiscard]] bool is_feasible(const Assignment& assignment) const;
  // Only for a feasible assignment.
  [[nodiscard]] double score(const Assignment& assignment) const;
  // The scores that it earns, but for those that every assignment does.
  [[nodiscard]] std::vector<double> terms(const Assignment& assignment) const;
  // Under the `gold` factors alone.
  [[nodiscard]] double loss(const Assignment& assignment) const;

  // Visits each feasible assignment with its score. This and best_score() ignore stages.
  using Visit = std::function<void(const Assignment&, double score)>;
  void for_each_feasible(const Visit& visit) const;
  // Nothing if the world is infeasible.
  [[nodiscard]] std::optional<double> best_score() const;

  // Visits each way to decide the stage of one atom, given the assignment's earlier stages, with
  // that stage's score.
  void for_each_in_stage(Assignment assignment, std::size_t atom, const Visit& visit) const;
  // Whether each stage of a feasible assignment is the best, given its earlier stages.
  [[nodiscard]] bool is_best_by_stage(const Assignment& assignment) const;
  // Whether some way to break the stages' ties leads to a stage with no feasible answer.
  [[nodiscard]] bool can_be_infeasible_by_stage() const;

 private:
  struct Grounding {
    Factor::Kind kind = Factor::Kind::hard;
    GroundFormula formula;
    double value = 0;  // Its score if true, or for a `gold` factor its loss if false.
  };
  // Atoms [begin, end).
  struct Range {
    std::size_t begin = 0;
    std::size_t end = 0;
  };

  void number_atoms();
  void ground(const Factor& factor);
  void add(const Grounding& grounding);

  [[nodiscard]] Range stage_from(std::size_t begin) const;
  [[nodiscard]] std::optional<double> gain(const Assignment& assignment, Range range) const;
  void enumerate(Assignment& assignment, Range range, double score, const Visit& visit) const;
  [[nodiscard]] std::optional<double> best_gain(Assignment assignment, Range range) const;
  [[nodiscard]] bool can_get_stuck(Assignment assignment, std::size_t begin) const;

  Database database_;
  std::vector<HiddenAtom> atoms_;
  std::vector<std::vector<Grounding>> by_last_atom_;  // Those with no atom are in the next two.
  std::optional<double> constant_score_ = 0;          // Nothing if a hard one is false.
  double constant_loss_ = 0;
};

}  // namespace kumiko::reference
