#pragma once

#include <vector>

#include "engine/learn/example.h"
#include "engine/learn/training.h"

namespace kumiko {

// By predicate: whether training holds its atoms to the data's table. Throws InputError if that is
// so and no world has the table.
[[nodiscard]] std::vector<bool> find_tabled_predicates(const Program& program,
                                                       const std::vector<World>& worlds);

// Turns the gold data of the world that the grounder has just grounded into an example's labels and
// gold answer. Keep one for each thread.
class Labeller {
 public:
  Labeller(const Program& program, const std::vector<bool>& tabled, const SolverOptions& options);

  void label(const World& world, Grounder& grounder, Grounding& grounding, Example& example);
  // For a world whose tables hold a whole answer of the model's own. `gold` formulas are ignored.
  void label_as_answered(const World& world, const Grounder& grounder, Grounding& grounding,
                         Example& example);

  // Summed over the worlds so far.
  GoldReport report;

 private:
  void read_tables(const World& world, const AtomSpace& atoms, const Network& network,
                   Example& example);
  void complete_auxiliary(Example& example);
  bool count_broken_formulas(Grounder& grounder, const Grounding& grounding,
                             const Assignment& gold);

  const Program& program_;
  const std::vector<bool>& tabled_;
  bool all_tabled_ = true;
  Objective objective_;
};

}  // namespace kumiko
