#pragma once

#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "formulas/checking/draft.h"

namespace kumiko::pml {

// Turns the expressions of one statement into formulas and terms: resolves names, and tells the
// solver how types are used. After reporting a mistake it goes on with a placeholder.
class ExpressionReader {
 public:
  using Use = TypeSolver::Use;

  ExpressionReader(Draft& draft, Statement& statement) : draft_(draft), statement_(statement) {}

  // Starts the scope with the `for` variables.
  void declare(const Node& binders);
  // From here on only the first `count` variables may be named, besides quantified ones.
  void close_scope(std::size_t count);
  [[nodiscard]] bool is_in_scope(std::string_view name) const { return find(name).has_value(); }

  Formula formula(const Node& node);
  Formula condition(const Node& node);  // Has no hidden or latent atom.
  Term term(const Node& node, Use use);
  Term operation(Term::Kind kind, std::vector<Term> operands, Location location);
  Term literal(Node::Kind kind, std::string text, Location location);
  std::vector<Term> head(const Node& call, PredicateId predicate);
  std::vector<Term> weight_arguments(const Node& call, WeightId weight);

  // Replaces each aggregate with a new variable, which an equation in the condition binds.
  void hoist_aggregates(Term& term);
  // Adds those equations to the condition, and returns their variables after those in scope.
  std::vector<VariableId> finish();

 private:
  [[nodiscard]] std::optional<VariableId> find(std::string_view name) const;
  [[nodiscard]] std::optional<VariableId> find_among(std::span<const VariableId> variables,
                                                     std::string_view name) const;
  std::vector<VariableId> add_variables(const Node& binders);
  std::vector<VariableId> quantify(const Node& binders);
  VariableId add_variable(std::string_view name, Location location, std::optional<Slot> slot);
  [[nodiscard]] Term term_of(VariableId variable, Location location) const;
  Formula connective(Formula::Kind kind, const Node& node);
  Formula quantified(Formula::Kind kind, const Node& node);
  Formula atom(const Node& node);
  Formula undefined(const Node& node);
  Formula acyclic(const Node& node);
  Formula chain(const Node& node);
  Formula comparison(const Node& node);
  Formula count(const Node& node, std::size_t side);
  Formula membership(const Node& term, const Node& collection, Location location);
  Formula text_equation(const Node& node);
  std::optional<TextFunction> text_call(const Node& call);
  Formula not_a_formula(const Node& node);
  void assign(const Term& term, Slot slot);
  Term unnoted_term(const Node& node, Use use);
  Term applied(Term::Kind kind, const Node& node, Use use);
  Term argument(const Node& call, std::size_t column, Slot slot);
  Term variable(const Node& node);
  Term number(const Node& node, std::string_view sign, Location location);
  Term function(const Node& node, Use use);
  Term aggregate(const Node& node, Use use);
  Term placeholder(Location location);

  Draft& draft_;
  Statement& statement_;
  std::vector<VariableId> scope_;
  std::vector<VariableId> quantified_;  // Innermost last.
  std::vector<Formula> hoisted_;
  bool is_closed_ = false;
  bool in_condition_ = false;
};

// Thrown after the report that a statement has too many variables.
struct TooManyVariables {};

}  // namespace kumiko::pml
