#include "tests/engine/reference/evaluator.h"

#include <algorithm>
#include <stdexcept>
#include <utility>

#include "formulas/text_functions.h"
#include "tests/engine/reference/arithmetic.h"

namespace kumiko::reference {
namespace {

using Kind = Formula::Kind;

std::vector<VariableId> in_order(const VariableSet& variables) {
  return {variables.begin(), variables.end()};
}

}  // namespace

std::optional<bool> fixed_truth(const Facts& facts, const Row& atom) {
  if (facts.known_true.contains(atom)) return true;
  if (facts.given || facts.known_false.contains(atom)) return false;
  return std::nullopt;
}

Evaluator::Evaluator(const Database& database, const Statement& statement, const Formula& formula)
    : database_(database),
      statement_(statement),
      candidates_(statement.variables.size()),
      current_(statement.variables.size()) {
  for (VariableId id = 0; id < candidates_.size(); ++id) {
    const TypeId type = statement.variables[id].type;
    if (!is_symbolic(type)) continue;
    for (std::size_t constant = 0; constant < database.world.type_size(type); ++constant) {
      candidates_[id].insert(static_cast<Value>(constant));
    }
  }
  std::vector<Equation> equations;
  const auto look_at = [&](const Formula& part) {
    if (part.kind == Kind::atom) try_columns(part);
    if (part.kind != Kind::comparison) return;
    if (part.relation != Relation::equal && part.relation != Relation::unequal) return;
    for (const std::size_t side : {0, 1}) {
      const auto variable = as_variable(part.terms[side]);
      if (variable) equations.emplace_back(*variable, &part.terms[1 - side]);
    }
  };
  for_each_subformula(statement.condition, look_at);
  for_each_subformula(formula, look_at);
  // Enough rounds for the longest chain of equations, in which no variable comes twice.
  const std::size_t rounds = std::map(equations.begin(), equations.end()).size();
  for (std::size_t round = 0; round < rounds; ++round) {
    for (const Equation& equation : equations) try_values_of(equation);
  }
}

void Evaluator::try_columns(const Formula& atom) {
  for (const auto& [row, number] : database_.tables[atom.predicate]) {
    for (std::size_t column = 0; column < row.size(); ++column) {
      const auto variable = as_variable(atom.terms[column]);
      if (variable) candidates_[*variable].insert(row[column]);
    }
  }
}

void Evaluator::try_values_of(const Equation& equation) {
  const VariableSet inputs = free_variables(*equation.second);
  if (inputs.contains(equation.first)) return;
  for_each_value(in_order(inputs), [&] {
    if (equation.second->kind == Term::Kind::range) {
      const Row ends = values(equation.second->operands).value_or(Row{1, 0});
      for (Value one = ends[0]; one <= ends[1]; ++one) candidates_[equation.first].insert(one);
    } else if (const auto result = value(*equation.second)) {
      candidates_[equation.first].insert(*result);
    }
  });
}

void Evaluator::for_each_value(std::span<const VariableId> variables, const Visit& visit) {
  if (variables.empty()) return visit();
  for (const Value candidate : candidates_[variables.front()]) {
    current_[variables.front()] = candidate;
    for_each_value(variables.subspan(1), visit);
  }
}

void Evaluator::for_each_binding(const Factor& factor, const Visit& visit) {
  VariableSet others = free_variables(factor.condition);
  const VariableSet bound = bound_variables(factor.condition);
  VariableSet loose;
  for (const VariableId id : factor.binding) {
    others.erase(id);
    if (factor.variables[id].type != kIntType && !bound.contains(id)) loose.insert(id);
  }
  const std::vector<VariableId> existential = in_order(others);
  for_each_value(factor.binding, [&] {
    bool is_met = false;
    for_each_value(existential, [&] { is_met = is_met || holds(factor.condition); });
    if (is_met && are_named(factor.free_ints, factor.formula, loose)) visit();
  });
}

void Evaluator::for_each_binding(const Rule& rule, const Visit& visit) {
  VariableSet variables = free_variables(rule.condition);
  for (const Term& argument : rule.head) variables.merge(free_variables(argument));
  for_each_value(in_order(variables), [&] {
    if (holds(rule.condition)) visit();
  });
}

// The test that Factor::free_ints describes. A loose variable matches anything.
bool Evaluator::is_named(VariableId free_int, const Formula& formula, VariableSet loose) {
  if (formula.kind != Kind::atom) {
    loose.insert(formula.variables.begin(), formula.variables.end());
    return std::ranges::any_of(formula.operands, [&](const Formula& operand) {
      return is_named(free_int, operand, loose);
    });
  }
  const auto is_it = [&](const Term& term) { return as_variable(term) == free_int; };
  const auto matches = [&](const Term& term, Value cell) {
    if (const auto id = as_variable(term)) return loose.contains(*id) || current_[*id] == cell;
    return term.kind != Term::Kind::constant || term.value == cell;
  };
  return std::ranges::any_of(formula.terms, is_it) &&
         std::ranges::any_of(database_.tables[formula.predicate], [&](const auto& entry) {
           return std::ranges::equal(formula.terms, entry.first, matches);
         });
}

bool Evaluator::are_named(const std::vector<VariableId>& free_ints, const Formula& formula,
                          const VariableSet& loose) {
  return std::ranges::all_of(free_ints,
                             [&](VariableId id) { return is_named(id, formula, loose); });
}

std::optional<Value> Evaluator::value(const Term& term) {
  if (term.kind == Term::Kind::constant) return term.value;
  if (term.kind == Term::Kind::variable) return current_[term.value];
  if (term.is_aggregate()) return aggregate(term);
  const std::optional<Row> operands = values(term.operands);
  if (!operands) return std::nullopt;
  if (term.kind == Term::Kind::text) {
    return text_value(database_.model.program.text_functions[term.value], operands->front());
  }
  return calculate(term.kind, term.type, *operands);
}

// Works the text out afresh and searches the type for it, where the engine reads a table.
std::optional<Value> Evaluator::text_value(const TextFunction& function, Value constant) const {
  const World& world = database_.world;
  const CompiledTextFunction compiled(function);
  if (function.to == kIntType) return compiled.number(world.text(function.from, constant));
  std::string made;
  if (!compiled.make(world.text(function.from, constant), made)) return std::nullopt;
  for (Value id = 0; std::cmp_less(id, world.type_size(function.to)); ++id) {
    if (world.text(function.to, id) == made) return id;
  }
  if (database_.model.program.types[function.to].closed) return std::nullopt;
  throw std::logic_error("an open type lacks the text '" + made + "', which a function makes");
}

std::optional<Row> Evaluator::values(const std::vector<Term>& terms) {
  Row row;
  row.reserve(terms.size());
  for (const Term& term : terms) {
    const std::optional<Value> cell = value(term);
    if (!cell) return std::nullopt;
    row.push_back(*cell);
  }
  return row;
}

std::optional<Value> Evaluator::aggregate(const Term& term) {
  Term::Kind operation = Term::Kind::add;
  if (term.kind == Term::Kind::least) operation = Term::Kind::min;
  if (term.kind == Term::Kind::greatest) operation = Term::Kind::max;
  std::optional<Value> result;
  if (operation == Term::Kind::add) result = 0;  // The bits of 0.0 as well.
  for_each_value(term.variables, [&] {
    if (!holds(term.condition[0])) return;
    const std::optional<Value> item = term.operands.empty() ? 1 : value(term.operands[0]);
    if (item) result = result ? calculate(operation, term.type, {*result, *item}) : *item;
  });
  return result;
}

bool Evaluator::is_listed(const Formula& atom) {
  return std::ranges::any_of(database_.tables[atom.predicate], [&](const auto& entry) {
    return std::ranges::equal(atom.terms, entry.first, [&](const Term& term, Value cell) {
      return term.kind == Term::Kind::wildcard || value(term) == cell;
    });
  });
}

bool Evaluator::compares(const Formula& comparison) {
  const std::optional<Value> left = value(comparison.terms[0]);
  if (is_in_range(comparison)) {
    const std::optional<Row> ends = values(comparison.terms[1].operands);
    return left && ends && ends->front() <= *left && *left <= ends->back();
  }
  const std::optional<Value> right = value(comparison.terms[1]);
  if (!left || !right) return false;
  if (comparison.terms[0].type != kDoubleType) return compare(*left, comparison.relation, *right);
  return compare(to_real(*left), comparison.relation, to_real(*right));
}

GroundFormula Evaluator::ground(const Formula& formula) {
  switch (formula.kind) {
    case Kind::atom:
      return ground_atom(formula);
    case Kind::comparison:
      return GroundFormula::constant(compares(formula));
    case Kind::undefined:
      return GroundFormula::constant(
          !database_.model.weights.get(formula.weight, values(formula.terms).value()));
    case Kind::negation:
      return negation_of(ground(formula.operands[0]));
    case Kind::exists:
    case Kind::forall:
    case Kind::count:
      return ground_quantifier(formula);

    default:
      return ground_connective(formula);
  }
}

GroundFormula Evaluator::ground_atom(const Formula& atom) {
  if (!database_.model.program.predicates[atom.predicate].is_unknown()) {
    return GroundFormula::constant(is_listed(atom));
  }
  return hidden_atom(atom.predicate, values(atom.terms).value());
}

GroundFormula Evaluator::hidden_atom(PredicateId predicate, const Row& arguments) const {
  const auto found = database_.tables[predicate].find(arguments);
  if (found == database_.tables[predicate].end()) return GroundFormula::constant(false);
  const std::optional<bool> fixed = fixed_truth(database_.world[predicate], arguments);
  return fixed ? GroundFormula::constant(*fixed) : GroundFormula{.atom = found->second};
}

GroundFormula Evaluator::ground_connective(const Formula& formula) {
  Operands operands;
  for (const Formula& part : formula.operands) {
    GroundFormula operand = ground(part);
    if (formula.kind == Kind::conjunction && operand.is_false()) return operand;
    const bool is_premise = formula.kind == Kind::implication && &part == formula.operands.data();
    operands.add(is_premise ? negation_of(std::move(operand)) : std::move(operand));
  }
  if (formula.kind == Kind::equivalence) return operands.count(Relation::unequal, 1);
  return formula.kind == Kind::conjunction ? operands.all() : operands.any();
}

GroundFormula Evaluator::ground_quantifier(const Formula& formula) {
  VariableSet loose;
  for (const VariableId id : formula.variables) {
    if (statement_.variables[id].type != kIntType) loose.insert(id);
  }
  Operands operands;
  const Formula& body = formula.operands[0];
  for_each_value(formula.variables, [&] {
    if (are_named(formula.free_ints, body, loose)) operands.add(ground(body));
  });
  if (formula.kind == Kind::exists) return operands.any();
  if (formula.kind == Kind::forall) return operands.all();
  const std::optional<Value> bound = value(formula.terms[0]);
  return bound ? operands.count(formula.relation, *bound) : GroundFormula::constant(false);
}

// Walks from each cycle's least node.
std::vector<GroundFormula> Evaluator::cycles(PredicateId predicate) const {
  const auto& edges = database_.tables[predicate];
  std::vector<GroundFormula> found;
  const std::function<void(Value, Value, std::set<Value>, const Operands&)> walk =
      [&](Value start, Value node, std::set<Value> seen, const Operands& path) {
        if (node < start || !seen.insert(node).second) return;
        for (const auto& [edge, number] : edges) {
          if (edge[0] != node) continue;
          Operands longer = path;
          longer.add(hidden_atom(predicate, edge));
          walk(start, edge[1], seen, longer);
          if (edge[1] == start) found.push_back(longer.all());
        }
      };
  std::set<Value> nodes;
  for (const auto& [edge, number] : edges) nodes.insert(edge[0]);
  for (const Value start : nodes) walk(start, start, {}, {});
  return found;
}

}  // namespace kumiko::reference
