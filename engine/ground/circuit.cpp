#include "engine/ground/circuit.h"

#include <algorithm>
#include <utility>

#include "formulas/walk.h"

namespace kumiko {
namespace {

using Kind = Formula::Kind;

class CircuitBuilder {
 public:
  explicit CircuitBuilder(Planner& planner) : planner_(planner), program_(planner.program()) {}

  std::uint32_t build(const Scope& scope, const Formula& formula, bool negate) {
    Gate gate{.negated = negate, .step = scope.step};
    planner_.charge(scope, readings_);
    if (!reads_unknown(program_, formula)) {
      gate.column = planner_.truth(scope, formula);
      return add(std::move(gate));
    }
    switch (formula.kind) {
      case Kind::negation:
        return build(scope, formula.operands[0], !negate);
      case Kind::atom:
        gate.column = planner_.derive({.kind = Column::Kind::atom_literal,
                                       .operands = {planner_.atom_block(scope, formula),
                                                    planner_.atom_place(scope, formula)}});
        break;
      case Kind::exists:
        gate.kind = Gate::Kind::some;
        quantify(scope, formula, gate);
        break;
      case Kind::count: {
        const bool has_two_bounds =
            formula.relation == Relation::equal || formula.relation == Relation::unequal;
        const std::size_t outer =
            std::exchange(readings_, has_two_bounds ? 2 * readings_ : readings_);
        gate.kind = Gate::Kind::at_least;
        quantify(scope, formula, gate);
        readings_ = outer;
        return compare_count(std::move(gate), formula.relation,
                             planner_.term(scope, formula.terms[0]));
      }
      default:
        const bool is_conjunction = formula.kind == Kind::conjunction;
        gate.kind = formula.kind == Kind::equivalence ? Gate::Kind::same : Gate::Kind::any;
        gate.negated = negate != is_conjunction;
        for (const Formula& operand : formula.operands) {
          gate.children.push_back(build(scope, operand, is_conjunction));
        }
        // Simple children first, so that a complex one can become a guarded constraint.
        std::ranges::stable_partition(gate.children, [&](std::uint32_t id) {
          return circuit[id].kind == Gate::Kind::literal;
        });
    }
    return add(std::move(gate));
  }

  Circuit circuit;

 private:
  std::uint32_t add(Gate gate) {
    circuit.push_back(std::move(gate));
    return circuit.size() - 1;
  }

  // Observed conjuncts of the body choose the inner rows, and the rest is the child.
  void quantify(const Scope& scope, const Formula& quantifier, Gate& gate) {
    std::vector<Formula> guards{quantifier_cover(quantifier)};
    std::vector<Formula> rest;
    for (Formula& conjunct : conjuncts_of(quantifier.operands[0])) {
      (reads_unknown(program_, conjunct) ? rest : guards).push_back(std::move(conjunct));
    }
    const Formula body = all_of(std::move(rest));
    const VariableSet guarded = bound_by(all_of(guards), scope.bound());
    if (std::ranges::any_of(quantifier.variables, [&](VariableId id) {
          return !guarded[id] && needs_atoms_to_range(program_, scope.variables[id].type);
        })) {
      guards.push_back(necessary_condition(program_, body, false));
    }
    Scope inner = scope;
    planner_.bind(inner, all_of(std::move(guards)), variable_set(quantifier.variables));
    gate.column = planner_.over(scope, inner, {.kind = Column::Kind::group_end});
    gate.children = {build(inner, body, false)};
  }

  std::uint32_t compare_count(Gate count, Relation relation, ColumnId bound) {
    const bool negate = count.negated;
    const auto at_least = [&](bool above, bool negated) {
      count.need = above ? planner_.sum(bound, planner_.constant(1)) : bound;
      count.negated = negated;
      return add(count);
    };
    switch (relation) {
      case Relation::less:
        return at_least(false, !negate);
      case Relation::at_most:
        return at_least(true, !negate);
      case Relation::at_least:
        return at_least(false, negate);
      case Relation::greater:
        return at_least(true, negate);
      default:
        return add({.kind = Gate::Kind::any,
                    .negated = negate != (relation == Relation::equal),
                    .step = count.step,
                    .children = {at_least(false, true), at_least(true, false)}});
    }
  }

  Planner& planner_;
  const Program& program_;
  std::size_t readings_ = 1;  // How often each row of the present gate is read.
};

}  // namespace

Circuit plan_circuit(Planner& planner, const Scope& scope, const Formula& formula) {
  CircuitBuilder builder(planner);
  builder.build(scope, formula, false);
  return std::move(builder.circuit);
}

bool needs_atoms_to_range(const Program& program, TypeId type) {
  return !BlockShape(program, {type}).has_tail;
}

}  // namespace kumiko
