#pragma once

#include <optional>
#include <span>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "formulas/checking/type_solver.h"
#include "formulas/compile.h"
#include "formulas/parsing/reading.h"

namespace kumiko::pml {

// Fills in a program's types, predicates and weights: from the declarations, wherever they stand,
// and then from first uses.
class Signature {
 public:
  Signature(Program& program, const Reading& reading, const CompileOptions& options,
            TypeSolver& solver, Diagnostics& errors);

  // A type that was never declared is open.
  TypeId type(std::string_view name);
  // Adds the constant to an open type. A closed type may lack it.
  std::optional<Value> constant(TypeId type, std::string_view text);

  // What a call or `acyclic` names. They report a wrong number of arguments, and then give nothing.
  std::optional<PredicateId> predicate(const Node& use);
  std::optional<WeightId> weight(const Node& use);
  [[nodiscard]] std::optional<WeightId> find_weight(std::string_view name) const;
  [[nodiscard]] bool is_declared_weight(std::string_view name) const;
  // Whether a hidden or latent atom stands anywhere in the expression.
  [[nodiscard]] bool names_unknown(const Node& expression) const;

  [[nodiscard]] Slot predicate_column(PredicateId id, std::size_t column) const {
    return predicate_columns_[id][column];
  }
  [[nodiscard]] Slot weight_column(WeightId id, std::size_t column) const {
    return weight_columns_[id][column];
  }

  // A weight's name means the declaration last reached, or the first one after rewind().
  void reach(const Node& weight_declaration);
  void rewind();

  // Gives the columns their types, once the solver has run.
  void finish();

 private:
  template <class Mapped>
  using ByName = std::unordered_map<std::string_view, Mapped>;

  void declare_type(const Node& statement);
  void declare_predicate(const Node& statement);
  void declare_weight(const Node& statement);
  void declare_kind(const Node& name, std::string_view keyword);
  void declare_defined(const Node& head);
  void declare_token_columns(const Node& statement);
  void check_token_columns(const Node& statement);
  void declare_layer(const Node& name);
  void yield_to_own_predicates(const Node& statement);
  Value add_constant(TypeId type, std::string_view text);
  std::vector<TypeId> column_types(std::span<const Node> names);
  std::optional<PredicateId> find_or_infer(std::string_view name);
  PredicateId add(Predicate predicate, std::string_view name);
  WeightId add(Weight weight, std::string_view name);
  std::vector<Slot> add_columns(std::string_view owner, std::span<const TypeId> types,
                                Location location);
  void accept_supplied(Predicate& predicate, const SuppliedPredicate& supplied);
  bool check_arity(const Node& use, std::size_t arity, Location first);

  Program& program_;
  const Reading& reading_;
  TypeSolver& solver_;
  Diagnostics& errors_;
  ByName<TypeId> types_{{"Int", kIntType}, {"Double", kDoubleType}};
  ByName<PredicateId> predicates_;
  ByName<WeightId> weights_;
  ByName<const SuppliedPredicate*> supplied_;
  ByName<const Node*> first_calls_;
  ByName<const Node*> kind_listings_;
  ByName<std::size_t> redeclarations_;
  std::unordered_map<const Node*, WeightId> declarations_;
  std::vector<ByName<Value>> constants_;
  std::vector<std::vector<Slot>> predicate_columns_;
  std::vector<std::vector<Slot>> weight_columns_;
};

}  // namespace kumiko::pml
