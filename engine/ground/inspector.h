#pragma once

#include <string>
#include <vector>

#include "engine/ground/derivation.h"
#include "engine/ground/network_writer.h"

namespace kumiko {

// Shows a world's ground formulas one by one, as they were written, for people to look at.
// Groundings that are the same in every answer because their atoms do not exist may be left out.
// Keep one for each thread. Throws InputError past a limit of size.
class Inspector {
 public:
  // The model must be compiled for inspection.
  explicit Inspector(const CompiledModel& compiled);
  Inspector(const Inspector&) = delete;
  Inspector& operator=(const Inspector&) = delete;

  // The calls below speak of this world, which must live as long. `with_gold` adds those of
  // its gold atoms that lie outside the domain.
  void open(const World& world, bool with_gold = false);

  [[nodiscard]] const AtomSpace& atoms() const { return context_.atoms; }
  // Those of a defined predicate, in no particular order.
  [[nodiscard]] const Table& facts_of(PredicateId id) const { return derivation_.facts_of(id); }
  // From true atoms by predicate. Those that do not exist are passed over.
  [[nodiscard]] Assignment assignment_of(const std::vector<Table>& true_atoms) const;
  // The other way round, normalised.
  [[nodiscard]] std::vector<Table> atoms_of(const Assignment& values) const;

  // Returns the factor's number of groundings, which the calls below take by number. `acyclic` has
  // one. Not for `gold` factors.
  std::size_t select(FactorId id);

  [[nodiscard]] bool holds(std::size_t grounding, const Assignment& values);
  // Whether it has a say: its premise holds, or if it has none, it has a true atom or is hard and
  // false.
  [[nodiscard]] bool applies(std::size_t grounding, const Assignment& values);
  // Valid until the next call. Fixed atoms are left out.
  [[nodiscard]] std::span<const std::uint32_t> variables(std::size_t grounding);
  [[nodiscard]] std::vector<std::pair<VariableId, Value>> binding(std::size_t grounding);
  // Of a weighted factor: what it scores if true, and its weight, such as w("犬", "ガ").
  [[nodiscard]] double score(std::size_t grounding);
  [[nodiscard]] std::string weight_name(std::size_t grounding);

  // A network of the atoms and of just the groundings that were required since the last reset.
  void reset_network();
  void require(std::size_t grounding);
  [[nodiscard]] const Network& network() const { return network_; }

  [[nodiscard]] const Program& program() const { return compiled_.program; }

 private:
  [[nodiscard]] bool is_acyclic() const { return factor_->formula.kind == Formula::Kind::acyclic; }
  [[nodiscard]] Value read(ColumnId column, std::size_t grounding) {
    return evaluator_.column(walk_->step, column)[grounding];
  }

  const CompiledModel& compiled_;
  Network network_;
  CountList gates_;
  GroundingContext context_;
  Evaluator evaluator_;
  Derivation derivation_;
  NetworkWriter writer_;
  NetworkWriter premise_;
  const Factor* factor_ = nullptr;
  const Walk* walk_ = nullptr;
  std::vector<std::uint32_t> variables_;
};

}  // namespace kumiko
