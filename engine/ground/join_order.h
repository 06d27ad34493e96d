#pragma once

#include <optional>
#include <vector>

#include "engine/ground/logic.h"
#include "engine/world/model.h"

namespace kumiko {

// Chooses which conjunct of a query runs next, from guesses at the sizes of tables. The choice does
// not depend on the order in which the conjuncts were written.
class JoinOrder {
 public:
  JoinOrder(const Model& model, const std::vector<Variable>& variables, const VariableSet& wanted)
      : model_(model), variables_(variables), wanted_(wanted) {}

  void sort(std::vector<Formula>& conjuncts) const;

  // Among sorted conjuncts: a test, else an equation, else the cheapest source of new values.
  // Nothing if none can run with the variables bound so far.
  [[nodiscard]] std::optional<std::size_t> next(const std::vector<Formula>& conjuncts,
                                                const VariableSet& bound) const;

 private:
  // Rows out for each row in; infinite if the conjunct cannot run yet.
  [[nodiscard]] double fan_out(const Formula& conjunct, const VariableSet& bound) const;
  [[nodiscard]] double atom_fan_out(const Formula& atom, const VariableSet& bound) const;
  [[nodiscard]] double cost_from(std::size_t first, const std::vector<Formula>& conjuncts,
                                 VariableSet bound) const;

  const Model& model_;
  const std::vector<Variable>& variables_;
  VariableSet wanted_;
};

}  // namespace kumiko
