// One grammar for the formulas of all three dialects, which spell no two things alike.

#include "formulas/alchemy/grammar.h"

#include <boost/algorithm/string/predicate.hpp>

#include "formulas/parsing/tree_building.h"

namespace kumiko::mln {
namespace {

using namespace pml::tree_building;
using Kind = Node::Kind;

template <Lexeme::Kind kind>
bool is(const Lexeme* lexeme, const Builder& /*unused*/) {
  return lexeme->kind == kind;
}

bool is_quantifier(const Lexeme* lexeme, const Builder& /*unused*/) {
  return lexeme[1].kind == Lexeme::Kind::name &&
         (boost::iequals(lexeme->text, "exist") || boost::iequals(lexeme->text, "forall"));
}

constexpr auto name_lexeme = match(is<Lexeme::Kind::name>);
constexpr auto capitalised_lexeme = match(is<Lexeme::Kind::capitalised>);
constexpr auto name = node(Kind::name, name_lexeme);
constexpr auto leaf = name | node(Kind::capitalised, capitalised_lexeme) |
                      node(Kind::integer, match(is<Lexeme::Kind::integer>)) |
                      node(Kind::real, match(is<Lexeme::Kind::real>)) |
                      node(Kind::string, match(is<Lexeme::Kind::string>));

constexpr x3::rule<class Unary> unary = "unary";
constexpr x3::rule<class Sum> term = "term";
constexpr x3::rule<class Negation> negation = "negation";
constexpr x3::rule<class Whole> expression = "expression";

constexpr auto inner_formula = need(nested(expression), "a formula");
constexpr auto call =
    node(Kind::call,
         (name_lexeme | capitalised_lexeme) >> "("_t >>
             (")"_t | (need(nested(term), "an argument") % ","_t >> need(")"_t, "',' or ')'"))));
constexpr auto unary_def = call | leaf |
                           node(Kind::brackets, "("_t >> inner_formula >> need(")"_t, "')'")) |
                           node(Kind::condition, "["_t >> inner_formula >> need("]"_t, "']'")) |
                           node(Kind::sign, "+"_t >> need(name, "a variable")) |
                           node(Kind::sign, "*"_t >> need(nested(unary), "an atom")) |
                           node(Kind::minus, "-"_t >> need(nested(unary), "a term"));
constexpr auto product = unary >>
                         *infix(Kind::arithmetic, ("*"_t | "/"_t | "%"_t) >> need(unary, "a term"));
constexpr auto term_def = product >>
                          *infix(Kind::arithmetic, ("+"_t | "-"_t) >> need(product, "a term"));
constexpr auto relation = "="_t | "=="_t | "!="_t | "<>"_t | "<"_t | "<="_t | ">"_t | ">="_t;
constexpr auto comparison = term >> -infix(Kind::comparison, relation >> need(term, "a term"));

constexpr auto quantifier = node(
    Kind::quantifier,
    match(is_quantifier) >> node(Kind::binders, need(name, "a variable") % ","_t) >> inner_formula);
constexpr auto negation_def =
    node(Kind::negation, ("!"_t | "NOT"_t) >> need(nested(negation), "a formula")) | quantifier |
    comparison;
constexpr auto conjunction = negation >>
                             *infix(Kind::conjunction, ("^"_t | ","_t | "&"_t | "&&"_t | "AND"_t) >>
                                                           need(negation, "a formula"));
constexpr auto disjunction = conjunction >>
                             *infix(Kind::disjunction,
                                    ("v"_t | "||"_t | "OR"_t) >> need(conjunction, "a formula"));
constexpr auto implication = disjunction >>
                             *infix(Kind::implication, "=>"_t >> need(disjunction, "a formula"));
constexpr auto expression_def = implication >> *infix(Kind::equivalence,
                                                      "<=>"_t >> need(implication, "a formula"));

BOOST_SPIRIT_DEFINE(unary, term, negation, expression)

}  // namespace

Node parse_formula(const Lexeme*& next, const Lexeme* end) {
  Builder builder;
  try {
    x3::parse(next, end, x3::with<Builder>(builder)[need(expression, "a formula")]);
  } catch (const pml::SyntaxError& error) {
    if (error.refusal.empty()) {
      throw Fault{error.token->location, complaint(error.expected, *error.token)};
    }
    fail(error.token->location, "brackets and operators nest more than {} deep here", kMaxNesting);
  }
  return std::move(builder.stack.back());
}

}  // namespace kumiko::mln
