// The half of ExpressionReader that reads terms and keeps track of variables.

#include <algorithm>
#include <utility>

#include "formulas/binding.h"
#include "formulas/checking/expressions.h"
#include "formulas/functions.h"

namespace kumiko::pml {
namespace {

Term::Kind operator_of(std::string_view text) {
  if (text == "+") return Term::Kind::add;
  if (text == "-") return Term::Kind::subtract;
  return text == "*" ? Term::Kind::multiply : Term::Kind::divide;
}

bool is_number(const Node& node) {
  return node.kind == Node::Kind::integer || node.kind == Node::Kind::real ||
         (node.kind == Node::Kind::name && node.text == "inf");
}

}  // namespace

VariableId ExpressionReader::add_variable(std::string_view name, Location location,
                                          std::optional<Slot> slot) {
  if (statement_.variables.size() == kMaxVariables) {
    draft_.errors.add(location, Code::past_limit,
                      "a statement may have at most {} variables; split it with 'define'",
                      kMaxVariables);
    throw TooManyVariables{};
  }
  if (!slot) {
    slot = draft_.solver.add();
    draft_.solver.offer_name(*slot, std::string(name));
  }
  statement_.variables.push_back({.name = std::string(name), .type = *slot, .location = location});
  return statement_.variables.size() - 1;
}

std::vector<VariableId> ExpressionReader::add_variables(const Node& binders) {
  std::vector<VariableId> added;
  for (const Node& binder : binders.children) {
    const Node& name = binder.children.back();
    if (find_among(added, name.text)) {
      draft_.errors.add(name.location, Code::conflicting_declaration,
                        "'{}' is listed twice; rename or remove one", name.text);
    }
    std::optional<Slot> slot;
    if (binder.children.size() == 2) slot = draft_.solver.add(draft_.signature.type(binder.text));
    added.push_back(add_variable(name.text, name.location, slot));
  }
  return added;
}

void ExpressionReader::declare(const Node& binders) { scope_ = add_variables(binders); }

std::vector<VariableId> ExpressionReader::quantify(const Node& binders) {
  std::vector<VariableId> added = add_variables(binders);
  quantified_.insert(quantified_.end(), added.begin(), added.end());
  return added;
}

void ExpressionReader::close_scope(std::size_t count) {
  scope_.resize(count);
  is_closed_ = true;
}

std::optional<VariableId> ExpressionReader::find_among(std::span<const VariableId> variables,
                                                       std::string_view name) const {
  const auto found = std::find_if(variables.rbegin(), variables.rend(), [&](VariableId id) {
    return statement_.variables[id].name == name;
  });
  return found == variables.rend() ? std::nullopt : std::optional(*found);
}

std::optional<VariableId> ExpressionReader::find(std::string_view name) const {
  const std::optional<VariableId> inner = find_among(quantified_, name);
  return inner ? inner : find_among(scope_, name);
}

Term ExpressionReader::term_of(VariableId variable, Location location) const {
  return {.kind = Term::Kind::variable,
          .type = statement_.variables[variable].type,
          .value = variable,
          .location = location};
}

Term ExpressionReader::variable(const Node& node) {
  if (const std::optional<VariableId> known = find(node.text)) {
    return term_of(*known, node.location);
  }
  if (is_closed_) {
    const auto names = names_of(statement_.variables);
    draft_.errors.add(
        node.location, Code::unknown_name, "'{}' is not among the 'for' variables{}", node.text,
        draft_.errors.suggest(node.text, names,
                              "; add it there, or put brackets after it if it is a weight"));
  }
  scope_.push_back(add_variable(node.text, node.location, std::nullopt));
  return term_of(scope_.back(), node.location);
}

Term ExpressionReader::literal(Node::Kind kind, std::string text, Location location) {
  const Slot slot = kind == Node::Kind::real ? draft_.solver.add(kDoubleType) : draft_.solver.add();
  draft_.solver.note(slot, kind == Node::Kind::string ? Use::text : Use::numeral);
  if (kind != Node::Kind::real) draft_.solver.offer_name(slot, "Symbol");
  draft_.literals.push_back({kind, std::move(text)});
  return {.type = slot, .value = std::ssize(draft_.literals) - 1, .location = location};
}

Term ExpressionReader::number(const Node& node, std::string_view sign, Location location) {
  return literal(node.kind == Node::Kind::integer ? node.kind : Node::Kind::real,
                 std::string(sign).append(node.text), location);
}

Term ExpressionReader::placeholder(Location location) {
  return literal(Node::Kind::integer, "0", location);
}

Term ExpressionReader::term(const Node& node, Use use) {
  Term result = unnoted_term(node, use);
  draft_.solver.note(result.type, use);
  return result;
}

Term ExpressionReader::unnoted_term(const Node& node, Use use) {
  if (is_number(node)) return number(node, "", node.location);
  switch (node.kind) {
    case Node::Kind::name:
      if (node.text != "true" && node.text != "false") return variable(node);
      [[fallthrough]];
    case Node::Kind::capitalised:
    case Node::Kind::string:
      return literal(Node::Kind::string, std::string(constant_text(node)), node.location);
    case Node::Kind::value:
      return variable(node);
    case Node::Kind::minus:
      if (is_number(node.children[0])) return number(node.children[0], "-", node.location);
      return applied(Term::Kind::negate, node, use);
    case Node::Kind::arithmetic:
      return applied(operator_of(node.text), node, use);
    case Node::Kind::call:
      return function(node, use);
    case Node::Kind::count:
    case Node::Kind::aggregate:
      return aggregate(node, use);
    case Node::Kind::wildcard:
      draft_.errors.add(node.location, Code::misplaced,
                        "'_' can only be a whole argument of an atom; name a variable here");
      return placeholder(node.location);
    case Node::Kind::set:
    case Node::Kind::range:
      draft_.errors.add(node.location, Code::misplaced,
                        "a set or a range can only stand after 'in', as in 'x in ...'");
      return placeholder(node.location);
    default:
      draft_.errors.add(node.location, Code::syntax,
                        "expected a term, but this is a formula; check the brackets");
      return placeholder(node.location);
  }
}

Term ExpressionReader::applied(Term::Kind kind, const Node& node, Use use) {
  if (kind == Term::Kind::to_double || kind == Term::Kind::bins) use = Use::number;
  if (works_on_reals(kind)) use = Use::real;
  std::vector<Term> operands;
  for (const Node& child : node.children) {
    operands.push_back(term(child, std::max(use, Use::number)));
  }
  return operation(kind, std::move(operands), node.location);
}

Term ExpressionReader::operation(Term::Kind kind, std::vector<Term> operands, Location location) {
  TypeSolver& solver = draft_.solver;
  Slot slot = 0;
  if (kind == Term::Kind::bins) {
    for (const Term& bound : operands) solver.order(bound.type, operands.back().type);
    slot = solver.add(kIntType);
  } else if (kind == Term::Kind::to_double || works_on_reals(kind)) {
    slot = solver.add(kDoubleType);
  } else {
    // An integer literal adapts to the other operand.
    const auto is_numeral = [&](const Term& term) {
      return term.kind == Term::Kind::constant && !solver.type(term.type);
    };
    const Term& first = operands.front();
    const Term& last = operands.back();
    slot = solver.combine((is_numeral(first) ? last : first).type,
                          (is_numeral(last) ? first : last).type);
  }
  return {.kind = kind, .type = slot, .operands = std::move(operands), .location = location};
}

Term ExpressionReader::function(const Node& node, Use use) {
  const Function* const function = find_function(node.text);
  const std::size_t arity = node.children.size();
  if (function == nullptr && draft_.signature.is_declared_weight(node.text)) {
    draft_.errors.add(node.location, Code::misplaced,
                      "a weight can only be multiplied or divided, after 'add [...]'"
                      "; give each weight a factor of its own");
  } else if (function == nullptr) {
    const auto names = [&] { return function_names(arity); };
    draft_.errors.add(node.first_token(), Code::unknown_name,
                      "there is no function '{}'{} A predicate of that name needs a declaration, "
                      "and a weight can only be multiplied",
                      node.text, draft_.errors.suggest(node.text, names, "."));
  } else if (arity < function->arity || (arity > function->arity && !function->takes_more)) {
    draft_.errors.add(node.location, Code::wrong_arguments, "'{}' takes {}{} argument{}, not {}",
                      node.text, function->takes_more ? "at least " : "", function->arity,
                      function->arity == 1 ? "" : "s", arity);
  } else {
    return applied(function->kind, node, use);
  }
  return placeholder(node.location);
}

Term ExpressionReader::aggregate(const Node& node, Use use) {
  Term result{.kind = Term::Kind::count, .location = node.location};
  const std::size_t outer = quantified_.size();
  result.variables = quantify(node.children[0]);
  result.condition.push_back(condition(node.children[1]));
  if (node.kind == Node::Kind::count) {
    result.type = draft_.solver.add(kIntType);
  } else {
    result.kind = node.text == "sum"   ? Term::Kind::sum
                  : node.text == "min" ? Term::Kind::least
                                       : Term::Kind::greatest;
    result.operands.push_back(term(node.children[2], std::max(use, Use::number)));
    result.type = draft_.solver.combine(result.operands[0].type, result.operands[0].type);
  }
  quantified_.resize(outer);
  return result;
}

void ExpressionReader::assign(const Term& term, Slot slot) {
  if (term.kind == Term::Kind::constant) {
    draft_.solver.equate(term.type, slot);
  } else {
    draft_.solver.assign(term.type, slot);
    draft_.solver.note(slot, Use::number);
  }
}

Term ExpressionReader::argument(const Node& call, std::size_t column, Slot slot) {
  Term result = term(call.children[column], Use::none);
  if (result.kind != Term::Kind::variable) {
    assign(result, slot);
  } else if (!draft_.solver.unify(result.type, slot)) {
    const std::vector<Type>& types = draft_.program.types;
    const TypeId found = *draft_.solver.type(result.type);
    const TypeId wanted = *draft_.solver.type(slot);
    const bool convertible = found == kIntType && wanted == kDoubleType;
    draft_.errors.add(
        result.location, Code::wrong_type, "'{}' has the type {}, but argument {} of '{}' has {}{}",
        call.children[column].text, types[found].name, column + 1, call.text, types[wanted].name,
        convertible ? "; convert it with double()"
                    : "; check the arguments' order and the variable's type");
  }
  return result;
}

std::vector<Term> ExpressionReader::head(const Node& call, PredicateId predicate) {
  std::vector<Term> terms;
  for (std::size_t column = 0; column < call.children.size(); ++column) {
    const Node& child = call.children[column];
    const Slot slot = draft_.signature.predicate_column(predicate, column);
    terms.push_back(child.kind == Node::Kind::wildcard
                        ? term_of(add_variable("_", child.location, slot), child.location)
                        : argument(call, column, slot));
    hoist_aggregates(terms.back());
  }
  return terms;
}

std::vector<Term> ExpressionReader::weight_arguments(const Node& call, WeightId weight) {
  std::vector<Term> terms;
  terms.reserve(call.children.size());
  for (std::size_t column = 0; column < call.children.size(); ++column) {
    terms.push_back(argument(call, column, draft_.signature.weight_column(weight, column)));
    hoist_aggregates(terms.back());
  }
  return terms;
}

void ExpressionReader::hoist_aggregates(Term& term) {
  if (!term.is_aggregate()) {
    for (Term& operand : term.operands) hoist_aggregates(operand);
    return;
  }
  if (in_condition_ || (free_variables(term) & variable_set(quantified_)).any()) {
    return draft_.errors.add(term.location, Code::misplaced,
                             "an aggregate cannot stand here{}; compute it with a 'define' or an "
                             "equation, and use a variable",
                             in_condition_ ? "" : ", as it depends on a quantified variable");
  }
  const VariableId id =
      add_variable(fmt::format("_{}", hoisted_.size() + 1), term.location, term.type);
  Formula equation{.kind = Formula::Kind::comparison, .location = term.location};
  equation.terms.push_back(term_of(id, term.location));
  equation.terms.push_back(std::exchange(term, equation.terms[0]));
  hoisted_.push_back(std::move(equation));
}

std::vector<VariableId> ExpressionReader::finish() {
  std::vector<VariableId> variables = scope_;
  Formula& condition = statement_.condition;
  if (!hoisted_.empty() && condition.kind != Formula::Kind::conjunction) {
    Formula all{.location = condition.location};
    all.operands.push_back(std::move(condition));
    condition = std::move(all);
  }
  for (Formula& equation : hoisted_) {
    variables.push_back(equation.terms[0].value);
    condition.operands.push_back(std::move(equation));
  }
  return variables;
}

}  // namespace kumiko::pml
