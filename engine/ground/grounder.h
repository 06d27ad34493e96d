#pragma once

#include <optional>
#include <vector>

#include "engine/ground/derivation.h"
#include "engine/ground/grounding.h"
#include "engine/ground/network_writer.h"
#include "engine/ground/profile.h"

namespace kumiko {

// Grounds one world after another, reusing its memory. Keep one for each thread.
// Throws InputError for a value that is not finite, or past a limit of size.
class Grounder final : public Separator {
 public:
  explicit Grounder(const CompiledModel& compiled);
  Grounder(const Grounder&) = delete;
  Grounder& operator=(const Grounder&) = delete;
  ~Grounder() override = default;

  // Grounds all but what is held back for cutting planes. The calls below speak of this world,
  // which must live as long. A formula with at most `kept` groundings is not held back, unless it
  // looks like transitivity and this is not for training.
  Grounding& ground(const World& world, std::size_t kept = 0);
  // The same in two halves, for a caller that reads some formulas itself in between. The first only
  // finds the world's atoms, and gives the evaluator of the main plan.
  Evaluator& start(const World& world);
  Grounding& ground_all_but(std::span<const FactorId> left_out, std::size_t kept = 0);

  [[nodiscard]] bool holds_back() const { return !held_back_.empty(); }
  bool add_violated(const Assignment& values) override;
  bool add_rest(std::size_t most_groundings) override;
  void set_gates(Assignment& values) const override { grounding_.set_gates(values); }
  [[nodiscard]] std::vector<AcyclicGraph> relations() const override;

  // For sums and samples, right after ground(). Returns the relations that held-back formulas make
  // equivalences, and grounds the other transitive formulas that have at most so many groundings.
  std::vector<AcyclicGraph> find_equivalences(std::size_t most_groundings);
  // After that: whether other formulas are still held back, and what they take from the score of
  // the atoms in `values`. That is minus infinity if they break a hard one.
  [[nodiscard]] bool omits_more() const { return !omitted_.empty(); }
  double omitted_score(const Assignment& values);

  // Whether the atoms in `values` break some grounding of a hard factor, held back or not.
  [[nodiscard]] bool breaks(FactorId id, const Assignment& values);

  [[nodiscard]] const AtomSpace& atoms() const { return context_.atoms; }
  [[nodiscard]] Profile& profile() { return profile_; }

 private:
  template <class Action>
  void for_factor(FactorId id, Action&& action);
  void ground_factor(FactorId id);
  bool should_hold_back(FactorId id);
  std::optional<AcyclicGraph> as_equivalence(std::span<const FactorId> formulas);
  template <class IsWanted>
  bool add_new(FactorId id, const Walk& walk, Evaluator& evaluator, IsWanted&& is_wanted);
  void publish_answer(const Assignment& values);
  void finish_scores();

  const CompiledModel& compiled_;
  const Program& program_;
  Grounding grounding_;
  GroundingContext context_;
  Evaluator main_;
  Evaluator for_answers_;
  Derivation derivation_;
  NetworkWriter writer_;
  std::size_t kept_ = 0;
  std::vector<FactorId> held_back_;
  std::vector<FactorId> omitted_;
  std::vector<TupleSet> added_;    // By FactorId: the bindings that cutting planes brought in.
  std::vector<Table> true_atoms_;  // By predicate.
  Profile profile_;
};

}  // namespace kumiko
