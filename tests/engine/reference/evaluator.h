#pragma once

#include <functional>
#include <map>
#include <set>
#include <span>
#include <vector>

#include "engine/world/model.h"
#include "tests/engine/reference/ground_formula.h"
#include "tests/engine/reference/variables.h"

namespace kumiko::reference {

using Row = std::vector<Value>;

struct Database {
  const Model& model;
  const World& world;
  // By predicate: the true atoms, or for a hidden predicate those that exist, with their numbers.
  std::vector<std::map<Row, std::size_t>> tables;
};

// Nothing if the world leaves the hidden atom open.
[[nodiscard]] std::optional<bool> fixed_truth(const Facts& facts, const Row& atom);

// Evaluates the parts of one statement, by trying every combination of its variables' values.
// A number tries each value of every column where it stands, and of every term that it is equated
// with. These include all that matter, as the type checker refuses a variable that has no limit.
class Evaluator {
 public:
  using Visit = std::function<void()>;

  Evaluator(const Database& database, const Statement& statement, const Formula& formula = {});

  // These set the variables and then call `visit`, which may call the functions below.
  void for_each_binding(const Factor& factor, const Visit& visit);
  void for_each_binding(const Rule& rule, const Visit& visit);
  void for_each_value(std::span<const VariableId> variables, const Visit& visit);

  // Nothing if it takes the least or greatest of no values.
  [[nodiscard]] std::optional<Value> value(const Term& term);
  [[nodiscard]] std::optional<Row> values(const std::vector<Term>& terms);
  // Any formula but `acyclic`. Facts and fixed atoms become constants.
  [[nodiscard]] GroundFormula ground(const Formula& formula);
  // For each simple cycle of the predicate's atoms: that all of its edges are true.
  [[nodiscard]] std::vector<GroundFormula> cycles(PredicateId predicate) const;

 private:
  using Equation = std::pair<VariableId, const Term*>;

  void try_columns(const Formula& atom);
  void try_values_of(const Equation& equation);

  bool holds(const Formula& condition) { return !ground(condition).is_false(); }
  bool is_named(VariableId free_int, const Formula& formula, VariableSet loose);
  bool are_named(const std::vector<VariableId>& free_ints, const Formula& formula,
                 const VariableSet& loose);

  std::optional<Value> aggregate(const Term& term);
  std::optional<Value> text_value(const TextFunction& function, Value constant) const;
  bool is_listed(const Formula& atom);
  bool compares(const Formula& comparison);
  GroundFormula ground_atom(const Formula& atom);
  [[nodiscard]] GroundFormula hidden_atom(PredicateId predicate, const Row& arguments) const;
  GroundFormula ground_connective(const Formula& formula);
  GroundFormula ground_quantifier(const Formula& formula);

  const Database& database_;
  const Statement& statement_;
  std::vector<std::set<Value>> candidates_;  // By variable.
  Row current_;                              // Likewise.
};

}  // namespace kumiko::reference
