#pragma once

#include <algorithm>
#include <memory>
#include <utility>

#include "engine/solve/methods/glpk_solver.h"
#include "engine/solve/problem.h"
#include "engine/solve/resolution.h"

namespace kumiko {

class TableauSearch;

// What is known of one component.
struct PartResult {
  Outcome outcome = Outcome::gave_up;
  // After giving up, the best answer if there is one, and otherwise a guess or nothing.
  Assignment values;
  // After giving up: Problem::score() of the best answer, and a bound on it.
  double score = -kInfinity;
  double bound = kInfinity;
  bool is_settled = false;  // Only rounding stands between the answer and a proof.
  double tolerance = 0;     // After solving: what the proof may have overlooked.
  Basis basis;
  std::shared_ptr<TableauSearch> tableau;  // To be resumed, by one copy of this at a time.

  [[nodiscard]] bool is_feasible() const {
    return outcome == Outcome::solved || score > -kInfinity;
  }
  // Whether more work could bring anything.
  [[nodiscard]] bool is_open() const { return outcome == Outcome::gave_up && !is_settled; }

  // Keeps the values if they are the best answer so far, or as a guess until there is an answer.
  void offer(const Problem& problem, const Assignment& other) {
    const double other_score = problem.score(other);
    if (other_score <= score && is_feasible()) return;
    values = other;
    score = other_score;
  }

  // Ends the search if the new bound leaves no room above `best`, which is the score or, without an
  // answer, less than any.
  void conclude(double new_bound, double best, const Resolution& resolution) {
    if (new_bound > best + resolution.least_gain) {
      bound = std::min(bound, new_bound + resolution.tolerance);
    } else if (!is_feasible()) {
      outcome = Outcome::infeasible;
    } else if (resolution.is_fine_enough) {
      outcome = Outcome::solved;
      tolerance = resolution.tolerance;
    } else {
      bound = std::min(bound, score + 2 * resolution.tolerance);
      is_settled = true;
    }
  }

  // Takes in what a method made of a copy of this result.
  void merge(PartResult other) {
    if (other.score > score || other.outcome == Outcome::solved) {
      values = std::move(other.values);
      score = other.score;
    }
    if (!other.basis.empty()) basis = std::move(other.basis);
    if (other.tableau) tableau = std::move(other.tableau);
    bound = std::min(bound, other.bound);
    outcome = other.outcome;
    is_settled = other.is_settled;
    tolerance = other.tolerance;
  }
};

}  // namespace kumiko
