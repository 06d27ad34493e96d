#include "formulas/alchemy/statement_reader.h"

#include <cmath>

#include "formulas/alchemy/grammar.h"
#include "formulas/program_limits.h"

namespace kumiko::mln {
namespace {

constexpr double kMaxWeight = 1e15;
constexpr std::size_t kMaxTestSize = 200;

Node substituted(Node node, const std::vector<Node>& parameters, const std::vector<Node>& values) {
  const auto parameter = std::ranges::find(parameters, node.text, &Node::text);
  if (node.children.empty() && parameter != parameters.end()) {
    return values[parameter - parameters.begin()];
  }
  for (Node& child : node.children) child = substituted(std::move(child), parameters, values);
  return node;
}

Node leaf_of(const Lexeme& name) { return {.text = name.text, .location = name.location}; }

double number_of(const Lexeme& lexeme) {
  const std::optional<double> number = to_finite_number(lexeme.text);
  if (!number || std::abs(*number) > kMaxWeight) {
    fail(lexeme.location, "this number is out of range; the limit is {:g}", kMaxWeight);
  }
  return *number;
}

}  // namespace

void StatementReader::read(std::span<Lexeme> statement) {
  next_ = statement.data();
  end_ = &statement.back();
  const Lexeme& mark = is_number(*next_) ? ahead(1) : *next_;
  if (mark.text.starts_with(':')) fail(mark.location, "utilities are not supported");
  if (is_word(*next_) && ahead(1).text == "=" && ahead(2).text == "{") {
    read_constants();
  } else if (is_declaration()) {
    read_declaration();
  } else {
    read_sentence();
    return;
  }
  if (next_ != end_) expect(false, "the end of the declaration");
  model_.preamble.push_back(since(statement.data()));
}

bool StatementReader::take(std::string_view text) {
  if (next_->text != text) return false;
  ++next_;
  return true;
}

const Lexeme& StatementReader::expect(bool found, std::string_view expected) {
  if (!found) throw Fault{next_->location, complaint(expected, *next_)};
  return *next_++;
}

Location StatementReader::since(const Lexeme* first) const {
  return {first->location.file, first->location.begin, next_[-1].location.end};
}

TypeId StatementReader::type_named(const Lexeme& name) {
  const auto [place, is_new] = types_.emplace(name.text, model_.domains.size());
  if (is_new) model_.domains.emplace_back(place->first);
  return place->second;
}

void StatementReader::read_constants() {
  Domain& domain = model_.domains[type_named(*next_)];
  next_ += 3;
  while (next_->text != "}") {
    const Lexeme& constant =
        expect(is_constant(*next_), "a constant, which is Capitalised, a number or \"quoted\"");
    domain.add(constant.text);
    if (next_->text == "," && ahead(1).text == "...") read_range(domain, constant);
    if (!take(",")) break;
  }
  expect(next_->text == "}", "',' or '}'");
}

// Stops at the last number, which the caller reads as any other constant.
void StatementReader::read_range(Domain& domain, const Lexeme& from) {
  next_ += 2;
  const Lexeme& to = ahead(1);
  if (from.kind != Lexeme::Kind::integer || next_->text != "," ||
      to.kind != Lexeme::Kind::integer || number_of(to) < number_of(from)) {
    fail(next_[-1].location, "a range runs upward between two integers, as in {{1, ..., 7}}");
  }
  if (number_of(to) - number_of(from) + static_cast<double>(domain.size()) > kMaxRange) {
    fail(to.location, "a range may bring a type to at most {} constants", kMaxRange);
  }
  const auto last = static_cast<Value>(number_of(to));
  for (auto i = static_cast<Value>(number_of(from)) + 1; i < last; ++i) {
    domain.add(std::to_string(i));
  }
}

// A lone atom declares its predicate if that is new, and is otherwise a formula to be learned.
bool StatementReader::is_declaration() const {
  std::size_t name = next_->text == "*" ? 1 : 0;
  if (!is_word(ahead(name)) || model_.find(ahead(name).text)) return false;
  if (is_word(ahead(name + 1))) ++name;
  if (ahead(name + 1).text != "(") return next_ + name + 1 == end_;
  const Lexeme* const close = std::find_if(next_, static_cast<const Lexeme*>(end_),
                                           [](const Lexeme& one) { return one.text == ")"; });
  return close + 1 >= end_;
}

void StatementReader::read_declaration() {
  const Lexeme* const first = next_;
  Declaration declaration{.starred = take("*"), .is_function = is_word(ahead(1))};
  const Lexeme* const result = declaration.is_function ? next_++ : nullptr;
  declaration.name = next_++->text;
  if (take("(") && !take(")")) {
    do {
      declaration.types.push_back(type_named(expect(is_word(*next_), "the name of a type")));
      if (is_word(*next_)) ++next_;  // Tuffy lets a column have a name.
      declaration.exclusive.push_back(take("!"));
    } while (take(","));
    expect(next_->text == ")", "',' or ')'");
  }
  if (result != nullptr) {
    declaration.types.push_back(type_named(*result));
    declaration.exclusive.clear();
  }
  declaration.location = since(first);
  if (declaration.types.size() >= kMaxArity) {
    fail(declaration.location, "a predicate may have at most {} arguments", kMaxArity - 1);
  }
  if (!model_.declared.emplace(declaration.name, model_.declarations.size()).second) {
    fail(declaration.location, "'{}' is declared already", declaration.name);
  }
  model_.declarations.push_back(std::move(declaration));
}

void StatementReader::read_weight(Sentence& sentence) {
  sentence.fixed = take("@");
  const bool is_compared = ahead(1).text.find_first_of("<=>") < 2;
  if (is_number(*next_) && !is_compared) {
    sentence.weight = number_of(*next_++);
  } else if (is_word(*next_) && ahead(1).text == ":") {
    sentence.weight_variable = leaf_of(*next_);
    next_ += 2;
  } else if (sentence.fixed) {
    expect(false, "a weight");
  }
}

// Also cuts the bound off the statement's end, where it would read as part of the last atom.
Sentence::Count StatementReader::read_count() {
  Sentence::Count count;
  do {
    count.variables.push_back(leaf_of(expect(is_word(*next_), "a variable")));
  } while (take(","));
  expect(next_->text == "|", "',' or '|'");
  Lexeme* const bound = end_ - (end_[-1].text == "." ? 2 : 1);
  const std::string_view relation = bound[-1].text;
  if (bound->kind != Lexeme::Kind::integer || (relation != "<=" && relation != ">=")) {
    fail(bound->location, "a count ends with '<=' or '>=' and an integer");
  }
  count.relation = relation == "<=" ? Relation::at_most : Relation::at_least;
  count.bound = static_cast<Value>(number_of(*bound));
  end_ = bound - 1;
  *end_ = {.location = end_->location};
  return count;
}

void StatementReader::read_sentence() {
  Sentence sentence{.location = next_->location};
  sentence.location.end = end_[-1].location.end;
  if (take("|")) {
    sentence.count = read_count();
  } else {
    read_weight(sentence);
  }
  const Lexeme* const first = next_;
  sentence.formula = parse_formula(next_, end_);
  if (next_->text == ":-" || next_->text == ":=") return read_rule(std::move(sentence));
  expand_tests(sentence.formula);
  sentence.body = since(first);
  sentence.hard = take(".") || sentence.count;
  if (next_ != end_) expect(false, sentence.hard ? "a new line" : "a connective or a new line");
  if (sentence.hard && (sentence.weight || sentence.weight_variable)) {
    fail(next_[-1].location, "a formula has a weight or a full stop, never both");
  }
  model_.sentences.push_back(std::move(sentence));
}

void StatementReader::read_rule(Sentence sentence) {
  Node head = std::move(sentence.formula);
  const bool scopes = next_++->text == ":=";
  Node body = parse_formula(next_, end_);
  take(".");
  if (next_ != end_) expect(false, "a full stop");
  if (head.kind != Node::Kind::call || head.location.begin != sentence.location.begin) {
    fail(head.location, "a rule starts with one atom");
  }
  const std::optional<PredicateId> id = model_.find(head.text);
  if (!id && scopes) {
    model_.preamble.push_back(sentence.location);
    return define_test(std::move(head), std::move(body));
  }
  if (!id) throw Fault{head.location, model_.undeclared(head.text)};
  body.walk([](const Node& node) {
    if (node.kind == Node::Kind::equivalence) fail(node.location, "a rule cannot use '<=>'");
  });
  sentence.role = scopes ? Sentence::Role::scopes : Sentence::Role::derives;
  sentence.hard = true;
  sentence.body = sentence.location;
  sentence.formula = {.kind = Node::Kind::implication,
                      .location = sentence.location,
                      .children = {std::move(body), std::move(head)}};
  model_.rule_heads.emplace(sentence.role, *id);
  model_.sentences.push_back(std::move(sentence));
}

void StatementReader::define_test(Node head, Node body) {
  std::size_t size = 0;
  body.walk([&](const Node& node) {
    if (model_.find(node.text) && node.kind == Node::Kind::call) {
      throw Fault{head.location, model_.undeclared(head.text)};
    }
    if (++size > kMaxTestSize)
      fail(body.location, "a test may have at most {} parts", kMaxTestSize);
  });
  const std::string_view name = head.text;
  tests_[name] = {std::move(head), std::move(body)};
}

void StatementReader::expand_tests(Node& node) const {
  if (tests_.empty() || node.kind == Node::Kind::comparison) return;
  if (node.kind != Node::Kind::call) {
    for (Node& child : node.children) expand_tests(child);
    return;
  }
  const auto test = tests_.find(node.text);
  if (test == tests_.end()) return;
  const auto& [head, body] = test->second;
  const auto is_leaf = [](const Node& argument) { return argument.children.empty(); };
  if (node.children.size() != head.children.size() ||
      !std::ranges::all_of(node.children, is_leaf)) {
    fail(node.location, "'{}' takes {} variables or constants", node.text, head.children.size());
  }
  node = {.kind = Node::Kind::condition,
          .location = node.location,
          .children = {substituted(body, head.children, node.children)}};
}

}  // namespace kumiko::mln
