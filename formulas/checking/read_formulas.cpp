// The half of ExpressionReader that reads formulas.

#include <algorithm>
#include <array>
#include <tuple>
#include <utility>

#include "base/text.h"
#include "formulas/checking/expressions.h"
#include "formulas/functions.h"

namespace kumiko::pml {
namespace {

// In the order of Relation.
constexpr auto kRelations = std::to_array<std::string_view>({"<", "<=", "==", "!=", ">=", ">"});

Relation relation_of(std::string_view text) {
  return static_cast<Relation>(std::ranges::find(kRelations, text) - kRelations.begin());
}

bool is_equality(Relation relation) {
  return relation == Relation::equal || relation == Relation::unequal;
}

// The relation with its sides exchanged.
Relation mirrored(Relation relation) {
  if (is_equality(relation)) return relation;
  return static_cast<Relation>(kRelations.size() - 1 - static_cast<std::size_t>(relation));
}

bool is_real_literal(const Node& node) {
  return node.kind == Node::Kind::minus ? is_real_literal(node.children[0])
                                        : node.kind == Node::Kind::real;
}

bool is_chain(const Node& node) {
  return node.kind == Node::Kind::comparison && node.children[0].kind == Node::Kind::comparison;
}

bool is_plain(const Term& term) {
  return term.kind == Term::Kind::variable || term.kind == Term::Kind::constant;
}

}  // namespace

Formula ExpressionReader::formula(const Node& node) {
  switch (node.kind) {
    case Node::Kind::call:
      return node.text == "undefined" ? undefined(node) : atom(node);
    case Node::Kind::comparison:
      return is_chain(node) ? chain(node) : comparison(node);
    case Node::Kind::negation:
      return connective(Formula::Kind::negation, node);
    case Node::Kind::conjunction:
      return connective(Formula::Kind::conjunction, node);
    case Node::Kind::disjunction:
      return connective(Formula::Kind::disjunction, node);
    case Node::Kind::implication:
      return connective(Formula::Kind::implication, node);
    case Node::Kind::equivalence:
      return connective(Formula::Kind::equivalence, node);
    case Node::Kind::quantifier:
      return quantified(node.text == "exists" ? Formula::Kind::exists : Formula::Kind::forall,
                        node);
    case Node::Kind::acyclic:
      return acyclic(node);
    case Node::Kind::membership:
      return membership(node.children[0], node.children[1], node.location);
    case Node::Kind::text_equation:
      return text_equation(node);
    default:
      return not_a_formula(node);
  }
}

Formula ExpressionReader::condition(const Node& node) {
  const bool outer = std::exchange(in_condition_, true);
  Formula result = formula(node);
  in_condition_ = outer;
  return result;
}

Formula ExpressionReader::not_a_formula(const Node& node) {
  if (node.text == "false") return {.kind = Formula::Kind::disjunction, .location = node.location};
  if (node.kind == Node::Kind::name && node.text != "true") {
    draft_.errors.add(node.location, Code::syntax,
                      "'{0}' is not a formula; an atom needs brackets, as in {0}(x)", node.text);
  } else if (node.text != "true") {
    draft_.errors.add(node.location, Code::syntax, "expected a formula, but this is a term; {}",
                      node.text == "*" ? "write a weighted formula as 'add [formula] * weight'"
                                       : "compare it with another, as in '... >= 1'");
  }
  return {.location = node.location};
}

Formula ExpressionReader::connective(Formula::Kind kind, const Node& node) {
  Formula result{.kind = kind, .location = node.location};
  result.operands.reserve(node.children.size());
  for (const Node& child : node.children) result.operands.push_back(formula(child));
  return result;
}

Formula ExpressionReader::quantified(Formula::Kind kind, const Node& node) {
  Formula result{.kind = kind, .location = node.location};
  const std::size_t outer = quantified_.size();
  result.variables = quantify(node.children[0]);
  result.operands.push_back(formula(node.children[1]));
  quantified_.resize(outer);
  return result;
}

Formula ExpressionReader::atom(const Node& node) {
  const std::optional<PredicateId> predicate = draft_.signature.predicate(node);
  if (!predicate) return {};
  const bool unknown = draft_.program.predicates[*predicate].is_unknown();
  if (unknown && in_condition_) {
    draft_.errors.add(node.location, Code::misplaced,
                      "'{}' is decided by inference, so a condition or a term cannot read it; move "
                      "it into a factor's formula, where a count must stand alone on its side",
                      node.text);
  }
  Formula result{.kind = Formula::Kind::atom, .predicate = *predicate, .location = node.location};
  Formula some{.kind = Formula::Kind::exists, .location = node.location};
  result.terms.reserve(node.children.size());
  for (std::size_t column = 0; column < node.children.size(); ++column) {
    const Node& child = node.children[column];
    const Slot slot = draft_.signature.predicate_column(*predicate, column);
    if (child.kind != Node::Kind::wildcard) {
      result.terms.push_back(argument(node, column, slot));
      if (unknown) hoist_aggregates(result.terms.back());
    } else if (unknown) {
      some.variables.push_back(add_variable("_", child.location, slot));
      result.terms.push_back(term_of(some.variables.back(), child.location));
    } else {
      result.terms.push_back(
          {.kind = Term::Kind::wildcard, .type = slot, .location = child.location});
    }
  }
  if (some.variables.empty()) return result;
  some.operands.push_back(std::move(result));
  return some;
}

Formula ExpressionReader::undefined(const Node& node) {
  const Node* use = node.children.size() == 1 ? node.children.data() : nullptr;
  if (use == nullptr || (use->kind != Node::Kind::call && use->kind != Node::Kind::name)) {
    draft_.errors.add(node.location, Code::wrong_arguments,
                      "'undefined' tests one weight, as in undefined(w(x))");
    return {};
  }
  const std::optional<WeightId> weight = draft_.signature.weight(*use);
  if (!weight) return {};
  draft_.program.weights[*weight].tested_for_undefined = true;
  return {.kind = Formula::Kind::undefined,
          .weight = *weight,
          .terms = weight_arguments(*use, *weight),
          .location = node.location};
}

Formula ExpressionReader::acyclic(const Node& node) {
  const std::optional<PredicateId> id = draft_.signature.predicate(node);
  if (!id) return {};
  if (draft_.program.predicates[*id].types.size() < 2 ||
      !draft_.solver.unify(draft_.signature.predicate_column(*id, 0),
                           draft_.signature.predicate_column(*id, 1))) {
    draft_.errors.add(node.location, Code::wrong_arguments,
                      "'acyclic' reads the first two arguments of '{}' as an edge, so it needs two "
                      "of one type",
                      node.text);
  }
  return {.kind = Formula::Kind::acyclic, .predicate = *id, .location = node.location};
}

// `a < b <= c` is `a < b & b <= c`.
Formula ExpressionReader::chain(const Node& node) {
  const Node& start = node.children[0];
  // The middle term is read twice, so chains inside it would take exponential time.
  bool is_nested = false;
  start.children[1].walk([&](const Node& part) { is_nested = is_nested || is_chain(part); });
  if (is_nested || is_equality(relation_of(node.text)) || start.text[0] != node.text[0]) {
    draft_.errors.add(
        node.location, Code::syntax, "{}; join these comparisons with '&'",
        is_nested ? "chains do not nest" : "only < and <=, or > and >=, make a chain");
    return {.location = node.location};
  }
  Node last{.kind = node.kind, .text = node.text, .location = node.location};
  last.location.begin = start.children[1].location.begin;
  last.children = {start.children[1], node.children[1]};
  return {.operands = {formula(start), comparison(last)}, .location = node.location};
}

Formula ExpressionReader::comparison(const Node& node) {
  for (const std::size_t side : {0, 1}) {
    const Node& child = node.children[side];
    if (!in_condition_ && child.kind == Node::Kind::count &&
        draft_.signature.names_unknown(child)) {
      return count(node, side);
    }
  }
  Formula result{.kind = Formula::Kind::comparison,
                 .relation = relation_of(node.text),
                 .location = node.location};
  Use use = is_equality(result.relation) ? Use::none : Use::number;
  if (std::ranges::any_of(node.children, is_real_literal)) use = Use::real;
  for (const Node& child : node.children) result.terms.push_back(term(child, use));

  const Term& left = result.terms[0];
  const Term& right = result.terms[1];
  if (!is_equality(result.relation)) {
    draft_.solver.order(left.type, right.type);
  } else if (is_plain(left) && is_plain(right)) {
    draft_.solver.equate(left.type, right.type);
  } else {
    for (const auto& [from, to] : {std::tie(left, right), std::tie(right, left)}) {
      if (!is_plain(from)) assign(from, to.type);
    }
  }
  return result;
}

Formula ExpressionReader::membership(const Node& term, const Node& collection, Location location) {
  const auto compared = [&](std::string_view relation, const Node& other) {
    return comparison({.kind = Node::Kind::comparison,
                       .text = relation,
                       .location = location,
                       .children = {term, other}});
  };
  Formula result{.kind = Formula::Kind::disjunction, .location = location};
  if (collection.kind == Node::Kind::set) {
    for (const Node& element : collection.children) {
      const bool is_many = element.kind == Node::Kind::set || element.kind == Node::Kind::range;
      result.operands.push_back(is_many ? membership(term, element, location)
                                        : compared("==", element));
    }
    return result;
  }
  if (collection.kind != Node::Kind::range) {
    draft_.errors.add(collection.location, Code::syntax,
                      "this is no set; write {{A, B}}, a range such as 1..5, or the name of a "
                      "'const' that holds one");
    return result;
  }
  const std::vector<Node>& ends = collection.children;
  if (term.kind == Node::Kind::count) {  // It may count hidden atoms, and then is no term.
    return {.operands = {compared(">=", ends[0]), compared("<=", ends[1])}, .location = location};
  }
  Term range{.kind = Term::Kind::range,
             .type = draft_.solver.add(kIntType),
             .location = collection.location};
  for (const Node& end : ends) range.operands.push_back(this->term(end, Use::number));
  Term member = this->term(term, Use::number);
  draft_.solver.order(range.type, member.type);
  return {.kind = Formula::Kind::comparison,
          .terms = {std::move(member), std::move(range)},
          .location = location};
}

std::optional<TextFunction> ExpressionReader::text_call(const Node& call) {
  TextFunction function{.kind = TextFunction::Kind::matches};
  if (call.kind == Node::Kind::call) {
    const NamedTextFunction& named = *find_text_function(call.text);
    if (call.children.size() != named.arity) {
      draft_.errors.add(call.location, Code::wrong_arguments, "'{}' takes {} argument{}, as in {}",
                        call.text, named.arity, named.arity == 1 ? "" : "s", named.example);
      return std::nullopt;
    }
    function.kind = named.kind;
  }
  if (call.children.size() == 1) return function;
  const Node& setting = call.children[1];
  std::string fault;
  if (function.kind == TextFunction::Kind::prefix || function.kind == TextFunction::Kind::suffix) {
    function.count = to_number<Value>(setting.text).value_or(0);
    if (function.count < 1)
      fault = "write the number of characters here, as a whole number from 1 up";
  } else if (setting.kind == Node::Kind::string) {
    function.pattern = constant_text(setting);
    fault = draft_.patterns.fault_of(function.pattern);
  } else {
    fault = "write the regular expression here, in quotes";
  }
  if (fault.empty()) return function;
  draft_.errors.add(setting.location, Code::wrong_arguments, "{}", fault);
  return std::nullopt;
}

Formula ExpressionReader::text_equation(const Node& node) {
  const Node& call = node.children[1];
  std::optional<TextFunction> function = text_call(call);
  if (!function) return {};
  TypeSolver& solver = draft_.solver;
  Term text{.kind = Term::Kind::text,
            .value = std::ssize(draft_.text_calls),
            .operands = {term(call.children[0], Use::text)},
            .location = call.location};
  Term value = term(node.children[0], Use::none);
  if (function->kind >= TextFunction::Kind::length) {
    text.type = solver.add(kIntType);
    solver.assign(text.type, value.type);
  } else {
    text.type = value.type;
    solver.note(value.type, Use::text);
    solver.offer_shared_name(value.type, std::string(call.text));
  }
  draft_.text_calls.push_back(std::move(*function));
  return {.kind = Formula::Kind::comparison,
          .terms = {std::move(value), std::move(text)},
          .location = node.location};
}

Formula ExpressionReader::count(const Node& node, std::size_t side) {
  Formula result = quantified(Formula::Kind::count, node.children[side]);
  result.relation = side == 0 ? relation_of(node.text) : mirrored(relation_of(node.text));
  result.terms.push_back(term(node.children[1 - side], Use::number));
  hoist_aggregates(result.terms[0]);
  result.location = node.location;
  return result;
}

}  // namespace kumiko::pml
