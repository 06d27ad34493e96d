#include "engine/ground/factor_plan.h"

#include <algorithm>
#include <limits>
#include <set>

namespace kumiko {
namespace {

// Up to this many groundings an atom, grounding at once is cheaper than another round.
constexpr double kFewGroundings = 8;
constexpr double kGuessedValues = 16;

bool is_variable(const Term& term, VariableId id) {
  return term.kind == Term::Kind::variable && term.value == id;
}

double groundings_per_atom(const Program& program, const Factor& factor) {
  std::vector<VariableSet> atoms;
  VariableSet varying;
  for (const Formula* atom : atoms_of(factor.formula)) {
    if (!program.predicates[atom->predicate].is_unknown()) continue;
    atoms.push_back(free_variables(*atom));
    varying |= atoms.back();
  }
  double least = std::numeric_limits<double>::infinity();
  for (const VariableSet& own : atoms) {
    double groundings = 1;
    for (const VariableId id : members(variable_set(factor.binding) & varying & ~own)) {
      const Type& type = program.types[factor.variables[id].type];
      groundings *= type.closed ? static_cast<double>(type.constants.size()) : kGuessedValues;
    }
    least = std::min(least, groundings);
  }
  return least;
}

// Whether some grounding could gain by meeting the exception.
bool may_be_rewarded(const FactorPlanner& planner, const Factor& factor, bool inverted) {
  if (factor.kind != Factor::Kind::weighted) return factor.kind == Factor::Kind::gold;
  if (factor.scale.kind != Term::Kind::constant) return true;
  const double scale = inverted ? -to_real(factor.scale.value) : to_real(factor.scale.value);
  if (!factor.weight) return scale > 0;
  if (!planner.weights_are_final) {
    return planner.model.program.weights[*factor.weight].sign !=
           (scale > 0 ? Sign::non_positive : Sign::non_negative);
  }
  bool rewarded = false;
  planner.model.weights.for_each(*factor.weight,
                                 [&](Tuple, double value) { rewarded |= scale * value > 0; });
  return rewarded;
}

// The condition, with what narrows the bindings down and whatever then still has to give the free
// Ints their values.
Formula query_for(const Factor& factor, Formula narrowing) {
  VariableSet from_atoms;
  for (const Formula& conjunct : conjuncts_of(narrowing)) {
    if (conjunct.kind == Formula::Kind::atom) from_atoms |= whole_arguments(conjunct.terms);
  }
  std::vector<Formula> parts{normal_form(factor.condition), std::move(narrowing)};
  if (!includes(from_atoms, variable_set(factor.free_ints))) {
    parts.push_back(junction(Formula::Kind::disjunction, factor_covers(factor)));
  }
  return all_of(std::move(parts));
}

void add_score_columns(Planner& planner, const Scope& scope, const Factor& factor, Walk& walk) {
  if (factor.weight) {
    walk.arguments =
        planner.terms(scope, std::span(factor.weight_arguments)
                                 .first(factor.weight_arguments.size() - (walk.width > 1 ? 1 : 0)));
    walk.slot = walk.width > 1
                    ? planner.weight_block(scope, *factor.weight, factor.weight_arguments)
                    : planner.weight_slot(scope, *factor.weight, factor.weight_arguments);
  }
  if (factor.scale.kind != Term::Kind::constant) walk.scale = planner.term(scope, factor.scale);
  for (const VariableId id : factor.binding) {
    if (scope.columns[id] != kNoId) walk.binding.emplace_back(id, scope.columns[id]);
  }
  walk.step = scope.step;
}

Walk plan_walk(Planner& planner, const Factor& factor, const Formula& query, const Formula& formula,
               bool with_premise = false) {
  Scope scope(factor, scored_variables(factor));
  planner.bind(scope, query, variable_set(factor.binding));
  Walk walk{.circuit = plan_circuit(planner, scope, formula)};
  if (with_premise)
    walk.premise = plan_circuit(planner, scope, normal_form(factor.formula.operands[0]));
  add_score_columns(planner, scope, factor, walk);
  return walk;
}

// Bindings that give the same atom, learned weight and scale count once.
Walk plan_bare_atom(Planner& planner, const Factor& factor, const Formula& query, bool by_blocks) {
  const Program& program = planner.program();
  const Formula& atom = factor.formula;
  std::vector<Term> identity = factor.weight_arguments;
  VariableId tail = kNoId;
  if (by_blocks && !identity.empty()) {
    const VariableSet elsewhere = free_variables(std::span(identity).first(identity.size() - 1)) |
                                  free_variables(factor.scale) | free_variables(query);
    tail = whole_block_variable(program, atom, elsewhere).value_or(kNoId);
    if (!is_variable(identity.back(), tail)) tail = kNoId;
  }
  identity.insert(identity.end(), atom.terms.begin(), atom.terms.end());
  identity.push_back(factor.scale);
  std::erase_if(identity, [&](const Term& term) { return is_variable(term, tail); });

  Scope scope(factor, scored_variables(factor));
  const VariableSet wanted = free_variables(identity);
  planner.bind(scope, query, wanted);
  for (const VariableId id : factor.binding) {
    if (scope.columns[id] == kNoId) planner.require_values(scope, id);
  }
  if (!includes(whole_arguments(identity), wanted)) {
    planner.keep_distinct(scope, planner.terms(scope, identity));
  }

  Walk walk;
  const BlockShape shape(program, program.predicates[atom.predicate].types);
  if (tail != kNoId && shape.width == 1) scope.columns[tail] = planner.constant(0);
  if (tail != kNoId || (by_blocks && !shape.has_tail)) {
    walk.atom_block = planner.atom_block(scope, atom);
    walk.width = shape.width;
  }
  if (walk.atom_block == kNoId) walk.circuit = plan_circuit(planner, scope, atom);
  add_score_columns(planner, scope, factor, walk);
  return walk;
}

std::optional<Triangle> triangle_of(const Formula& clause) {
  if (clause.kind != Formula::Kind::disjunction || clause.operands.size() != 3) return std::nullopt;
  std::vector<const Formula*> conclusions;
  std::set<PredicateId> predicates;
  std::set<Value> corners;
  std::set<std::pair<Value, Value>> sides;
  for (const Formula& literal : clause.operands) {
    const bool is_premise = literal.kind == Formula::Kind::negation;
    const Formula& atom = is_premise ? literal.operands[0] : literal;
    if (atom.kind != Formula::Kind::atom || atom.terms.size() != 2) return std::nullopt;
    const Term& from = atom.terms[0];
    const Term& to = atom.terms[1];
    if (from.kind != Term::Kind::variable || to.kind != Term::Kind::variable ||
        from.value == to.value || from.type != to.type) {
      return std::nullopt;
    }
    if (!is_premise) conclusions.push_back(&atom);
    predicates.insert(atom.predicate);
    corners.insert({from.value, to.value});
    sides.insert(std::minmax(from.value, to.value));
  }
  if (conclusions.size() != 1 || predicates.size() != 1 || corners.size() != 3 ||
      sides.size() != 3) {
    return std::nullopt;
  }
  const Value from = conclusions[0]->terms[0].value;
  const Value to = conclusions[0]->terms[1].value;
  corners.erase(from);
  corners.erase(to);
  return Triangle{*predicates.begin(), static_cast<VariableId>(*corners.begin()),
                  static_cast<VariableId>(from), static_cast<VariableId>(to)};
}

}  // namespace

VariableSet scored_variables(const Factor& factor) {
  return real_sources({&factor.scale, 1}, factor.condition);
}

std::vector<Formula> factor_covers(const Factor& factor) {
  const VariableSet numbers = variable_set(factor.binding) & ~symbolic_variables(factor);
  const VariableSet exact = bound_by(factor.condition, numbers) & variable_set(factor.binding);
  return covers(factor.formula, variable_set(factor.free_ints), exact);
}

std::optional<VariableId> whole_block_variable(const Program& program, const Formula& atom,
                                               const VariableSet& elsewhere) {
  if (!BlockShape(program, program.predicates[atom.predicate].types).has_tail) return std::nullopt;
  const Term& last = atom.terms.back();
  if (last.kind != Term::Kind::variable || elsewhere[last.value] ||
      free_variables(std::span(atom.terms).first(atom.terms.size() - 1))[last.value]) {
    return std::nullopt;
  }
  return last.value;
}

FactorPlan FactorPlanner::plan(const Factor& factor) const {
  const Program& program = model.program;
  const VariableSet conditioned = bound_by(factor.condition, {});
  const bool narrow = std::ranges::any_of(factor.binding, [&](VariableId id) {
    return !conditioned[id] && needs_atoms_to_range(program, factor.variables[id].type);
  });
  const auto query_among_existing = [&](const Formula& exception) {
    return query_for(factor, narrow ? necessary_condition(program, exception, false) : Formula{});
  };
  if (factor.weight && factor.formula.kind == Formula::Kind::atom) {
    return {.all = plan_bare_atom(main, factor, query_among_existing(factor.formula), !inspecting)};
  }

  const auto trigger = [&](bool inverted) {
    return necessary_condition(program, normal_form(factor.formula, inverted), true);
  };
  FactorPlan plan;
  plan.inverted = factor.kind != Factor::Kind::weighted ||
                  (!has_trigger(program, trigger(false)) && has_trigger(program, trigger(true)));
  if (!ground_all && !factor.ground_all && has_trigger(program, trigger(plan.inverted)) &&
      groundings_per_atom(program, factor) > kFewGroundings &&
      !may_be_rewarded(*this, factor, plan.inverted)) {
    plan.violated = Walk{};
  }
  if (factor.kind == Factor::Kind::weighted && !narrow && !plan.violated) plan.inverted = false;

  const Formula exception = normal_form(factor.formula, plan.inverted);
  const Formula written =
      factor.kind == Factor::Kind::hard || inspecting ? normal_form(factor.formula) : exception;
  plan.all = plan_walk(main, factor, query_among_existing(exception), written,
                       inspecting && factor.formula.kind == Formula::Kind::implication);
  if (plan.violated) {
    plan.violated =
        plan_walk(for_answers, factor, query_for(factor, trigger(plan.inverted)), written);
    if (factor.kind == Factor::Kind::hard) plan.triangle = triangle_of(written);
  }
  if (factor.kind == Factor::Kind::weighted && plan.inverted) {
    plan.constant = plan_walk(main, factor, query_for(factor, {}), {});
  }
  return plan;
}

}  // namespace kumiko
