#pragma once

#include <new>
#include <vector>

#include "engine/ground/compiled_model.h"
#include "engine/ground/evaluator.h"

namespace kumiko {

// Throws an InputError that shows the statement and names the world.
[[noreturn]] void refuse(const Statement& statement, const Program& program, const World& world,
                         const GroundingFault& fault);

template <class Action>
void blaming(const Statement& statement, const Program& program, const World& world,
             Action&& action) {
  try {
    action();
  } catch (const GroundingFault& fault) {
    refuse(statement, program, world, fault);
  } catch (const std::bad_alloc&) {
    refuse(statement, program, world, GroundingFault("memory runs out while this is grounded"));
  }
}

// Works out a world's defined facts, and which of its hidden atoms exist and in which stage.
class Derivation {
 public:
  Derivation(const CompiledModel& compiled, GroundingContext& context, Evaluator& main);

  // Leaves the context's database and atoms complete. `with_gold` makes the world's gold atoms
  // exist too, which only an inspection of the gold may ask for.
  void run(bool with_gold = false);
  // By variable; empty if the program has no stages.
  void find_stages(std::vector<Value>& stages);
  // The facts of a defined predicate, after run(), in no particular order.
  [[nodiscard]] const Table& facts_of(PredicateId id) const { return context_.database.table(id); }

 private:
  void derive(const StratumPlan& stratum);
  void derive_recursively(const StratumPlan& stratum);
  bool derive_more(const StratumPlan& stratum);
  // The columns of a rule's atoms. Throws GroundingFault for a value that is not finite.
  Columns head_of(const RulePlan& rule, Evaluator& evaluator);
  void add_facts(const RulePlan& rule, Evaluator& evaluator, TupleSet& facts);
  void drop_repeats(Table& facts);
  void find_atoms(bool with_gold);
  void add_atoms(const RulePlan& rule, Evaluator& evaluator);
  void publish_atoms();

  const CompiledModel& compiled_;
  const Program& program_;
  GroundingContext& context_;
  Evaluator& main_;
  Evaluator loop_;
  std::size_t fact_count_ = 0;  // Defined so far in this world.
  bool has_lists_ = false;      // They are derived for the first world only.
  FirstRows first_rows_;
  std::vector<std::uint32_t> kept_rows_;
  // By predicate.
  std::vector<TupleSet> recursive_;
  std::vector<TupleSet> derived_;  // In this round of a recursion.
  // The facts of any other define, a recursion's new facts, or the hidden atoms that exist.
  std::vector<Table> listed_;
  TupleSet filled_blocks_{2};  // By their columns and steps.
};

}  // namespace kumiko
