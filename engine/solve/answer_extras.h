#pragma once

#include <vector>

#include "engine/ground/grounder.h"
#include "engine/solve/distribution.h"
#include "engine/solve/inference.h"
#include "engine/solve/ranking/slice_ranking.h"

namespace kumiko {

// Lists the atoms that are true in `values` as an Answer does, reusing the tables' memory.
void list_atoms(const Program& program, const AtomSpace& atoms, const Assignment& values,
                std::vector<Table>& tables);

// Adds to an answer what InferenceOptions can ask for besides its atoms. Keep one for each thread.
class AnswerExtras {
 public:
  AnswerExtras(const Program& program, Grounder& grounder, const SolverOptions& options)
      : program_(program), grounder_(grounder), solvers_(options) {}

  // The grounder has just made the grounding of this world, and `best` is the answer's values.
  // Throws OutOfTime only for marginals and samples, of which no part is of use.
  void add(const InferenceOptions& options, const World& world, const Grounding& grounding,
           Assignment best, Answer& answer);

 private:
  void ground_again(const World& world, std::size_t kept, Assignment& best);
  Omissions ground_for_sums(const SamplingOptions& options, const World& world, Assignment& best);
  void add_distribution(const InferenceOptions& options, const World& world,
                        const Grounding& grounding, Assignment& best, Answer& answer);
  void list_marginals(bool has_errors, Answer& answer) const;
  bool add_margins(const World& world, const Grounding& grounding, Assignment& best,
                   Answer& answer);
  bool add_runners_up(const Grounding& grounding, std::size_t count, Answer& answer);
  [[nodiscard]] std::vector<double> by_row(std::span<const double> numbers, PredicateId predicate,
                                           const Table& atoms) const;
  [[nodiscard]] Separator* separator() const {
    return grounder_.holds_back() ? &grounder_ : nullptr;
  }

  const Program& program_;
  Grounder& grounder_;
  RankingSolvers solvers_;
  Distribution distribution_;
  std::vector<double> scores_;   // By place.
  std::vector<double> numbers_;  // By variable: marginals or margins.
  std::vector<double> errors_;
};

}  // namespace kumiko
