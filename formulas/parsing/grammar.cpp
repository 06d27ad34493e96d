// The grammar, over tokens. It decides by lookahead and never backtracks over an expression, so
// parsing takes linear time and a mistake is found at its own token.

#include "formulas/parsing/grammar.h"

#include "base/text.h"
#include "formulas/parsing/tree_building.h"

namespace kumiko::pml {
namespace {

using namespace tree_building;
using Kind = Node::Kind;

template <Token::Kind kind>
bool is(const Token* token, const Builder& /*unused*/) {
  return token->kind == kind;
}

// Only the words that can follow an expression are reserved.
bool is_name(const Token* token, const Builder& /*unused*/) {
  return token->kind == Token::Kind::name && !is_one_of(token->text, "if", "add", "for", "_");
}

bool is_relation(const Token* token, const Builder& /*unused*/) {
  return token->kind == Token::Kind::symbol &&
         is_one_of(token->text, "<", "<=", "==", "!=", ">=", ">");
}

// `* 2;` at the end of a gold formula scales its loss, and multiplies no term.
bool is_loss_scale(const Token* token, const Builder& builder) {
  return builder.in_gold && token->text == "*" &&
         (token[1].kind == Token::Kind::integer || token[1].kind == Token::Kind::real) &&
         token[2].text == ";";
}

// These words are not reserved. They are operators only before something that cannot follow a name.
bool is_infix_word(const Token* token, const Builder& builder) {
  if (!is_one_of(token->text, "in", "matches", "times", "like")) return false;
  if (token[1].kind == Token::Kind::name) {
    return is_name(token + 1, builder) && token[1].text != "acyclic";
  }
  return token[1].kind != Token::Kind::symbol || token[1].text == "{";
}

bool starts_with_name(const Token* token, const Builder& builder) {
  return is_name(token, builder) && !is_infix_word(token, builder);
}

// thebeast's disjunction. A bar that closes a count is never followed by a formula.
bool is_single_bar_or(const Token* token, const Builder& builder) {
  return token->text == "|" &&
         (starts_with_name(token + 1, builder) || is_one_of(token[1].text, "!", "("));
}

// The first bar of an `||` that does not close two counts.
bool is_double_bar_or(const Token* token, const Builder& builder) {
  if (token->text != "|" || token[1].text != "|") return false;
  if (token->location.end != token[1].location.begin) return false;
  if (builder.nesting == 0) return true;
  const Token* const after = token + 2;
  if (after->kind == Token::Kind::name) return starts_with_name(after, builder);
  if (after->text == "|") {  // Does it open a count?
    return after[1].kind == Token::Kind::capitalised ||
           (is_name(after + 1, builder) && is_one_of(after[2].text, ",", ":"));
  }
  return after->kind != Token::Kind::symbol || is_one_of(after->text, "!", "(", "-");
}

bool is_script_keyword(const Token* token, const Builder& /*unused*/) {
  return std::ranges::count(kScriptKeywords, token->text) > 0;
}

// A command that lacks its `;` must not swallow the next statement.
bool is_command_word(const Token* token, const Builder& /*unused*/) {
  return token->kind == Token::Kind::name &&
         !(token->starts_line && is_keyword(token->text) && token[1].text != ";");
}

constexpr auto name_token = match(is_name);
constexpr auto capitalised_token = match(is<Token::Kind::capitalised>);
constexpr auto integer_token = match(is<Token::Kind::integer>);
constexpr auto name = node(Kind::name, name_token);
constexpr auto capitalised = node(Kind::capitalised, capitalised_token);
constexpr auto integer = node(Kind::integer, integer_token);
constexpr auto real = node(Kind::real, match(is<Token::Kind::real>));
constexpr auto string = node(Kind::string, match(is<Token::Kind::string>));
constexpr auto colon = need(":"_t, "':'");
constexpr auto close = need(")"_t, "')'");

// Expressions, from the tightest.

constexpr x3::rule<class Binders> binders = "binders";
constexpr x3::rule<class Call> call = "call";
constexpr x3::rule<class Unary> unary = "unary";
constexpr x3::rule<class Sum> term = "term";
constexpr x3::rule<class Collection> collection = "collection";
constexpr x3::rule<class Negation> negation = "negation";
constexpr x3::rule<class Conjunction> conjunction = "conjunction";
constexpr x3::rule<class Expression> expression = "expression";

constexpr auto inner_formula = need(nested(expression), "a formula");
constexpr auto inner_term = need(nested(expression), "a term");

constexpr auto binder =
    node(Kind::binder, -capitalised >> need(name, "a variable in small letters"));
constexpr auto binders_def = node(Kind::binders, binder % ","_t);
constexpr auto binders_ahead = &((-capitalised_token >> name_token) % ","_t >> ":"_t);

constexpr auto call_def = node(
    Kind::call, name_token >> "("_t >> (")"_t | (inner_term % ","_t >> need(")"_t, "',' or ')'"))));
constexpr auto count = node(Kind::count, "|"_t >> binders >> colon >> inner_formula >>
                                             need("|"_t, "'|' to close the count"));
constexpr auto aggregate = node(
    Kind::aggregate, ("sum"_t | "max"_t | "min"_t) >> "("_t >> binders_ahead >> binders >> colon >>
                         inner_formula >> need(","_t, "',' and a term") >> inner_term >> close);
constexpr auto acyclic =
    node(Kind::acyclic,
         name_token >> "acyclic"_t >>
             -refuse("("_t,
                     "'acyclic(...)' is not supported; write 'NAME acyclic', which takes the "
                     "first two arguments as an edge"));
constexpr auto brackets = node(Kind::brackets, "("_t >> inner_formula >> close);
constexpr auto unary_def = aggregate | call | acyclic | name | integer | real | string |
                           capitalised | node(Kind::wildcard, "_"_t) | brackets | count |
                           node(Kind::minus, "-"_t >> need(nested(unary), "a term"));

constexpr auto product = unary >>
                         *infix(Kind::arithmetic,
                                (("*"_t - match(is_loss_scale)) | "/"_t) >> need(unary, "a term"));
constexpr auto term_def = product >>
                          *infix(Kind::arithmetic, ("+"_t | "-"_t) >> need(product, "a term"));
constexpr auto element = term >> -infix(Kind::range, ".."_t >> need(term, "the end of the range"));
constexpr auto set = node(Kind::set, "{"_t >> need(nested(element), "a term") >>
                                         *(","_t >> -nested(element)) >> need("}"_t, "',' or '}'"));
constexpr auto collection_def = set | element;
constexpr auto comparison =
    term >> -refuse("*>="_t, "'*>=' is not supported; write '>='") >>
    (infix(Kind::membership,
           "in"_t >> need(collection, "a set such as {A, B} or a range such as 1..5")) |
     infix(Kind::matching, "matches"_t >> need(term, "a regular expression in quotes")) |
     *infix(Kind::comparison, match(is_relation) >> need(term, "a term")));

constexpr auto quantifier =
    node(Kind::quantifier, ("exists"_t | "forall"_t) >> &(name_token | capitalised_token) >>
                               binders >> colon >> inner_formula);
constexpr auto negation_def =
    node(Kind::negation, "!"_t >> need(nested(negation), "a formula")) | quantifier | comparison;
constexpr auto tight_disjunction = negation >>
                                   *infix(Kind::disjunction,
                                          match(is_single_bar_or) >> need(negation, "a formula"));
constexpr auto conjunction_def = tight_disjunction >>
                                 *infix(Kind::conjunction,
                                        "&"_t >> need(tight_disjunction, "a formula"));
constexpr auto disjunction = conjunction >>
                             *infix(Kind::disjunction, match(is_double_bar_or) >> "|"_t >>
                                                           need(conjunction, "a formula"));
constexpr auto implication = disjunction >>
                             *infix(Kind::implication, "=>"_t >> need(disjunction, "a formula"));
constexpr auto expression_def = implication >> *infix(Kind::equivalence,
                                                      "<=>"_t >> need(implication, "a formula"));

// Declarations.

constexpr auto predicate_name = need(name, "a predicate's name in small letters");
constexpr auto type_name = need(capitalised, "a type with a capital letter");
constexpr auto columns = node(Kind::columns, type_name % "x"_t);
constexpr auto constants =
    need(capitalised | string | integer, "a Capitalised or \"quoted\" constant") % ","_t;

constexpr auto type = "type"_t >> type_name >> colon >>
                      ((node(Kind::ellipsis, "..."_t) >> (&";"_t | constants)) | constants);
constexpr auto predicate = "predicate"_t >> predicate_name >> (&";"_t | (colon >> columns)) >>
                           -refuse("("_t >> "sequential"_t,
                                   "'(sequential: N)' is not supported; leave it out");
constexpr auto weight = "weight"_t >> need(name, "a weight's name in small letters") >> colon
                        >> columns >> -("->"_t >> type_name) >> -node(Kind::sign, "+"_t | "-"_t);
constexpr auto kinds =
    ("hidden"_t | "observed"_t | "global"_t | "latent"_t | "auxiliary"_t | "layer"_t) >> colon >>
    predicate_name % ","_t;
constexpr auto index = "index"_t >> colon >> predicate_name >> need("("_t, "'('") >>
                       need("*"_t | "_"_t, "'*' or '_'") % ","_t >> close;
constexpr auto include =
    "include"_t >> -refuse(match(is<Token::Kind::parameter>),
                           "only the script that 'kumiko run' is given may include an argument") >>
    need(string, "a file's name in quotes");
constexpr auto without = "without"_t >> need(name | capitalised, "a name") % ","_t;
constexpr auto world = "world"_t >> colon >>
                       need(node(Kind::name, "sentence"_t | "passage"_t | "document"_t),
                            "'sentence', 'passage' or 'document'");

constexpr auto constant = "const"_t >> need(capitalised, "a name with a capital letter") >>
                          need("="_t, "'='") >> need(collection, "a term, a set or a range");
constexpr auto token_columns = "columns"_t >> colon >>
                               need(name | node(Kind::wildcard, "_"_t),
                                    "a predicate's name in small letters, or '_'") %
                                   ","_t >>
                               -(node(Kind::ellipsis, "..."_t) >>
                                 -refuse(","_t,
                                         "only the last name can take the remaining columns"));

constexpr auto word = node(Kind::symbol, name_token);
constexpr auto task = "task"_t >> colon >> need(word, "a task's name, such as japanese");
constexpr auto training = "training"_t >> colon >>
                          (need(word, "an option of training, such as epochs") >>
                           need("="_t, "'='") >>
                           need(word | integer | real, "a name or a number")) %
                              ","_t;

// Factors and rules.

constexpr auto label = node(Kind::label, name_token | capitalised_token);
constexpr auto hint = "["_t >> need(node(Kind::ground_all, "ground"_t >> "-"_t >> "all"_t) |
                                        (-"-"_t >> integer_token),
                                    "'ground-all' or a number") >>
                      need("]"_t, "']'");
constexpr auto condition = node(Kind::condition, "if"_t >> need(expression, "a condition"));
constexpr auto formula = node(Kind::formula, need(expression, "a formula"));
constexpr auto weighted = "add"_t >> need("["_t, "'[' and a formula") >> formula >>
                          need("]"_t, "']'") >> need("*"_t, "'*' and a weight") >>
                          node(Kind::score, need(term, "a weight or a number"));
constexpr auto scope = ("for"_t >> binders >> -condition) | condition;
constexpr auto factor = ("factor"_t | "gold"_t) >> -label >> -hint >> colon >>
                        ((scope >> (weighted | (need(":"_t, "'add' or ':'") >> formula))) |
                         weighted | formula) >>
                        -(match(is_loss_scale) >> node(Kind::score, integer | real));

constexpr auto item = node(Kind::item, term);
constexpr auto scale = node(Kind::score, "times"_t >> need(term, "a scale"));
constexpr auto feature =
    node(Kind::feature,
         -(&(name_token >> ":"_t) >> label >> ":"_t) >>
             (&("if"_t | match(is_infix_word)) |
              (need(item, "a term, 'if' or '}'") >> *(","_t >> need(item, "a term")))) >>
             -refuse(match(is_relation) | "&"_t | "in"_t | "matches"_t,
                     "a feature lists terms, separated by commas; put a test after 'if'") >>
             -scale >> -condition);
constexpr auto feature_lines = "{"_t >>
                               *(";"_t | (!"}"_t >> feature >> need(&(";"_t | "}"_t), "';'"))) >>
                               "}"_t;
constexpr auto features = "features"_t >> -label >>
                          need("for"_t, "'for' and a hidden atom") >> formula >> -condition >>
                          need(feature_lines | node(Kind::like, "like"_t >> predicate_name),
                               "'{' or 'like'");

constexpr auto list = node(Kind::list, "["_t >> constants >> need("]"_t, "',' or ']'"));
constexpr auto head_atom =
    node(Kind::call, name_token >> "("_t >>
                         (")"_t | ((list | inner_term) % ","_t >> need(")"_t, "',' or ')'"))));
constexpr auto head = -(&((name_token | capitalised_token) >> ":"_t) >> label) >> -":"_t >>
                      need(head_atom, "an atom");
constexpr auto rule = ("define"_t | "domain"_t) >> head >> -condition;
constexpr auto stage = "stage"_t >> head >> need("at"_t, "'at' and a stage") >>
                       node(Kind::stage, need(term, "a stage")) >> -condition;

constexpr auto command =
    node(Kind::command,
         node(Kind::name, match(is_script_keyword)) >>
             *(node(Kind::name, match(is_command_word)) | capitalised | integer | real | string |
               node(Kind::parameter, match(is<Token::Kind::parameter>)) |
               node(Kind::symbol, "."_t | "-"_t | "*"_t | "("_t | ")"_t | ","_t | "="_t)));

constexpr auto statement =
    node(Kind::statement, factor | weight | predicate | type | kinds | rule | stage | index |
                              include | without | world | task | training | features | constant |
                              token_columns) |
    command;

BOOST_SPIRIT_DEFINE(binders, call, unary, term, collection, negation, conjunction, expression)

}  // namespace

std::optional<Node> parse_statement(const Token*& next, const Token* end) {
  Builder builder{.in_gold = next->text == "gold"};
  builder.stack.reserve(16);
  if (!x3::parse(next, end, x3::with<Builder>(builder)[statement])) return std::nullopt;
  return std::move(builder.stack.back());
}

}  // namespace kumiko::pml
