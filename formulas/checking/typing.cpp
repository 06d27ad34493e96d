#include "formulas/checking/typing.h"

#include <algorithm>

#include "base/text.h"
#include "formulas/binding.h"
#include "formulas/functions.h"

namespace kumiko::pml {
namespace {

std::optional<Value> value_of(std::string_view number, TypeId type) {
  if (type == kIntType) return to_number<Value>(number);
  const std::optional<double> real = to_number<double>(number);
  return real ? std::optional(from_real(*real)) : std::nullopt;
}

class Typer {
 public:
  Typer(Draft& draft, Statement& statement) : draft_(draft), statement_(statement) {
    for (Variable& variable : statement.variables)
      variable.type = *draft.solver.type(variable.type);
    formula(statement.condition);
  }

  void formula(Formula& formula) {
    for (Formula& operand : formula.operands) this->formula(operand);
    switch (formula.kind) {
      case Formula::Kind::atom:
        return arguments(formula.terms, draft_.program.predicates[formula.predicate].types);
      case Formula::Kind::undefined:
        return arguments(formula.terms, draft_.program.weights[formula.weight].types);
      case Formula::Kind::count:
        return expect(formula.terms[0], kIntType);
      case Formula::Kind::comparison:
        return comparison(formula);
      default:
        return;
    }
  }

  void arguments(std::vector<Term>& terms, const std::vector<TypeId>& types) {
    for (std::size_t column = 0; column < terms.size(); ++column) {
      expect(terms[column], types[column]);
    }
  }

  void expect(Term& term, TypeId wanted) {
    infer(term);
    convert(term, wanted);
  }

 private:
  // A constant is left as it is, for convert() to read as whatever type its place wants.
  void infer(Term& term) {
    using Kind = Term::Kind;
    if (term.kind == Kind::constant) return;
    if (term.kind == Kind::variable || term.kind == Kind::wildcard) {
      term.type = *draft_.solver.type(term.type);
      return;
    }
    if (term.kind == Kind::text) return text(term);
    if (term.kind == Kind::range) {
      for (Term& end : term.operands) expect(end, kIntType);
      term.type = kIntType;
      return;
    }
    for (Formula& condition : term.condition) formula(condition);
    for (Term& operand : term.operands) infer(operand);
    const bool real =
        works_on_reals(term.kind) || term.kind == Kind::bins || has_real(term.operands);
    if (term.kind == Kind::to_double && real) {
      term = Term(std::move(term.operands[0]));
      return;
    }
    for (Term& operand : term.operands) convert(operand, real ? kDoubleType : kIntType);
    const bool gives_real = term.kind == Kind::to_double || (real && term.kind != Kind::bins);
    term.type = gives_real ? kDoubleType : kIntType;
  }

  void text(Term& term) {
    TextFunction function = draft_.text_calls[term.value];
    Term& operand = term.operands[0];
    infer(operand);
    function.from =
        operand.kind == Term::Kind::constant ? *draft_.solver.type(operand.type) : operand.type;
    function.to = term.type = *draft_.solver.type(term.type);
    if (!is_symbolic(function.from)) {
      return draft_.errors.add(operand.location, Code::wrong_type,
                               "this has the type {}, but text is needed here; for a token's text, "
                               "write something like word(i)",
                               name(function.from));
    }
    if (function.kind < TextFunction::Kind::length && !is_symbolic(function.to)) {
      return draft_.errors.add(term.location, Code::wrong_type,
                               "this gives text, but is used as {}", name(function.to));
    }
    convert(operand, function.from);
    std::vector<TextFunction>& all = draft_.program.text_functions;
    const auto [entry, is_new] = draft_.text_function_ids.try_emplace(function, all.size());
    if (is_new) all.push_back(std::move(function));
    term.value = entry->second;
  }

  // Text that a closed type lacks is no value at all, so `!=` would be false just where it differs.
  void check_made_text(const Formula& comparison) {
    const std::vector<Term>& sides = comparison.terms;
    if (sides[1].kind == Term::Kind::text && draft_.program.types[sides[1].type].closed) {
      closed_texts_.set(sides[0].value);
    }
    for (const Term& side : sides) {
      if (comparison.relation != Relation::unequal || side.kind != Term::Kind::variable ||
          !closed_texts_[side.value])
        continue;
      draft_.errors.add(
          side.location, Code::wrong_type,
          "this has no value where the closed type {} lacks its text; write !(... == ...)",
          name(side.type));
    }
  }

  [[nodiscard]] bool has_real(const std::vector<Term>& terms) const {
    return std::ranges::any_of(terms, [&](const Term& term) {
      return term.kind == Term::Kind::constant
                 ? draft_.literals[term.value].kind == Node::Kind::real
                 : term.type == kDoubleType;
    });
  }

  void comparison(Formula& formula) {
    std::vector<Term>& sides = formula.terms;
    for (Term& side : sides) infer(side);
    if (sides[1].kind == Term::Kind::range) return convert(sides[0], kIntType);
    check_made_text(formula);
    const auto is_constant = [](const Term& term) { return term.kind == Term::Kind::constant; };
    const Term& leader = sides[is_constant(sides[0]) ? 1 : 0];
    TypeId type = is_constant(leader) ? *draft_.solver.type(leader.type) : leader.type;
    if (!is_symbolic(type)) {
      type = has_real(sides) ? kDoubleType : kIntType;
    } else if (formula.relation != Relation::equal && formula.relation != Relation::unequal) {
      return draft_.errors.add(
          formula.location, Code::wrong_type,
          "only numbers have an order, and this compares {}; use == or !=", name(type));
    }
    for (Term& side : sides) convert(side, type);
  }

  void convert(Term& term, TypeId wanted) {
    if (term.kind == Term::Kind::constant) return constant(term, wanted);
    if (term.type == wanted) return;
    if (term.type == kIntType && wanted == kDoubleType) {
      Term converted{.kind = Term::Kind::to_double, .type = wanted, .location = term.location};
      converted.operands.push_back(std::move(term));
      term = std::move(converted);
      return;
    }
    const std::string what = term.kind == Term::Kind::variable
                                 ? fmt::format("'{}'", statement_.variables[term.value].name)
                                 : "this term";
    draft_.errors.add(term.location, Code::wrong_type,
                      "{} has the type {}, but {} is needed here{}", what, name(term.type),
                      name(wanted),
                      term.type == kDoubleType && wanted == kIntType
                          ? "; bins() turns a Double into an Int"
                          : "; check the variable and the declarations");
  }

  void constant(Term& term, TypeId type) {
    const Draft::Literal& literal = draft_.literals[term.value];
    term.type = type;
    if (is_symbolic(type)) return symbol(term, literal.text);
    if (literal.kind == Node::Kind::string ||
        (literal.kind == Node::Kind::real && type == kIntType)) {
      const bool is_word = literal.kind == Node::Kind::string;
      return draft_.errors.add(
          term.location, Code::wrong_type, "this constant is not {}{}",
          type == kIntType ? "an Int" : "a Double",
          is_word ? "; a number has no quotes, and a variable starts with a small letter"
                  : "; write a whole number");
    }
    if (const std::optional<Value> value = value_of(literal.text, type)) {
      term.value = *value;
    } else {
      draft_.errors.add(term.location, Code::wrong_type, "this number is outside the range of {}",
                        name(type));
    }
  }

  void symbol(Term& term, const std::string& text) {
    if (const std::optional<Value> value = draft_.signature.constant(term.type, text)) {
      term.value = *value;
      return;
    }
    const Type& type = draft_.program.types[term.type];
    const auto constants = [&] {
      return std::vector<std::string_view>(type.constants.begin(), type.constants.end());
    };
    draft_.errors.add(
        term.location, Code::unknown_name, "'{}' is not a constant of the closed type {}{}", text,
        type.name,
        draft_.errors.suggest(text, constants,
                              fmt::format("; add it with: type {}: \"{}\";", type.name, text)));
  }

  [[nodiscard]] const std::string& name(TypeId type) const {
    return draft_.program.types[type].name;
  }

  Draft& draft_;
  Statement& statement_;
  VariableSet closed_texts_;
};

}  // namespace

void assign_types(Factor& factor, Draft& draft) {
  Typer typer(draft, factor);
  typer.formula(factor.formula);
  if (factor.weight) {
    typer.arguments(factor.weight_arguments, draft.program.weights[*factor.weight].types);
  }
  typer.expect(factor.scale, kDoubleType);
}

void assign_types(Rule& rule, Draft& draft) {
  Typer typer(draft, rule);
  typer.arguments(rule.head, draft.program.predicates[rule.predicate].types);
  typer.expect(rule.stage, kIntType);
}

}  // namespace kumiko::pml
