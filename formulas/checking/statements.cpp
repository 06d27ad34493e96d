#include "formulas/checking/statements.h"

#include "formulas/checking/expressions.h"
#include "formulas/functions.h"

namespace kumiko::pml {
namespace {

using Use = TypeSolver::Use;

// The expression in a part of a statement, or null.
const Node* expression_in(const Node& statement, Node::Kind part) {
  const Node* const found = statement.part(part);
  return found != nullptr ? found->children.data() : nullptr;
}

void read_heading(const Node& node, Statement& statement) {
  statement.location = node.location;
  statement.condition.location = node.location;
  if (const Node* label = node.part(Node::Kind::label)) statement.name = label->text;
}

// Splits the term after `add [...] *` into one weight and its scale.
class ScoreReader {
 public:
  ScoreReader(Draft& draft, ExpressionReader& reader, Factor& factor)
      : draft_(draft), reader_(reader), factor_(factor) {}

  void read(const Node& score) {
    factor_.scale = or_one(scale_of(score), score.location);
    reader_.hoist_aggregates(factor_.scale);
  }

  void read_feature(const Node& score) {
    const std::vector<Node>& parts = score.children;
    take_weight(parts[0]);
    factor_.scale = parts.size() == 1 ? or_one(std::nullopt, score.location)
                                      : reader_.term(parts[1], Use::real);
    reader_.hoist_aggregates(factor_.scale);
  }

 private:
  [[nodiscard]] bool is_weight(const Node& node) const {
    const bool declared = draft_.signature.is_declared_weight(node.text);
    if (node.kind == Node::Kind::name) return declared && !reader_.is_in_scope(node.text);
    return node.kind == Node::Kind::call && (declared || find_function(node.text) == nullptr);
  }

  Term or_one(std::optional<Term> scale, Location location) {
    return scale ? std::move(*scale) : reader_.literal(Node::Kind::real, "1", location);
  }

  // Gives nothing for a weight alone.
  std::optional<Term> scale_of(const Node& node) {
    if (is_weight(node)) {
      take_weight(node);
      return std::nullopt;
    }
    std::vector<Term> operands;
    Term::Kind kind = Term::Kind::multiply;
    if (node.kind == Node::Kind::minus && node.children[0].kind != Node::Kind::integer &&
        node.children[0].kind != Node::Kind::real) {
      std::optional<Term> scale = scale_of(node.children[0]);
      if (!scale) return reader_.literal(Node::Kind::real, "-1", node.location);
      kind = Term::Kind::negate;
      operands.push_back(std::move(*scale));
    } else if (node.kind == Node::Kind::arithmetic && node.text == "/") {
      kind = Term::Kind::divide;
      operands.push_back(or_one(scale_of(node.children[0]), node.location));
      operands.push_back(reader_.term(node.children[1], Use::real));
    } else if (node.kind == Node::Kind::arithmetic && node.text == "*") {
      for (const Node& child : node.children) {
        if (std::optional<Term> scale = scale_of(child)) operands.push_back(std::move(*scale));
      }
      if (operands.empty()) return std::nullopt;
      if (operands.size() == 1) return std::move(operands[0]);
    } else {
      return reader_.term(node, Use::real);
    }
    return reader_.operation(kind, std::move(operands), node.location);
  }

  void take_weight(const Node& node) {
    if (factor_.kind == Factor::Kind::gold) {
      return draft_.errors.add(node.location, Code::misplaced,
                               "a loss is not learned; scale it with a number");
    }
    if (factor_.weight) {
      return draft_.errors.add(node.location, Code::misplaced,
                               "a factor has one weight, and '{}' is a second after '{}'; to scale "
                               "by a table's value, give that value a variable in the condition",
                               node.text, draft_.program.weights[*factor_.weight].name);
    }
    factor_.weight = draft_.signature.weight(node);
    if (factor_.weight) factor_.weight_arguments = reader_.weight_arguments(node, *factor_.weight);
  }

  Draft& draft_;
  ExpressionReader& reader_;
  Factor& factor_;
};

bool is_infinity(const Node& node) { return node.kind == Node::Kind::name && node.text == "inf"; }

void read_score(const Node* score, Draft& draft, ExpressionReader& reader, Factor& factor) {
  if (score != nullptr && factor.kind != Factor::Kind::gold) {
    // As in thebeast, an infinite weight makes a formula hard.
    if (score->kind == Node::Kind::minus && is_infinity(score->children[0])) {
      Formula negation{.kind = Formula::Kind::negation, .location = factor.formula.location};
      negation.operands.push_back(std::move(factor.formula));
      factor.formula = std::move(negation);
      score = nullptr;
    } else if (is_infinity(*score)) {
      score = nullptr;
    } else {
      factor.kind = Factor::Kind::weighted;
    }
  }
  if (score != nullptr) return ScoreReader(draft, reader, factor).read(*score);
  factor.scale = reader.literal(Node::Kind::real, "1", factor.location);
}

}  // namespace

Factor read_factor(const Node& statement, Draft& draft) {
  Factor factor;
  read_heading(statement, factor);
  if (statement.text == "gold") factor.kind = Factor::Kind::gold;
  factor.ground_all = statement.part(Node::Kind::ground_all) != nullptr;

  ExpressionReader reader(draft, factor);
  const Node* const binders = statement.part(Node::Kind::binders);
  if (binders != nullptr) reader.declare(*binders);
  if (const Node* condition = expression_in(statement, Node::Kind::condition)) {
    factor.condition = reader.condition(*condition);
  }
  if (binders != nullptr) reader.close_scope(binders->children.size());
  factor.formula = reader.formula(*expression_in(statement, Node::Kind::formula));
  if (statement.kind == Node::Kind::feature) {
    factor.kind = Factor::Kind::weighted;
    ScoreReader(draft, reader, factor).read_feature(*statement.part(Node::Kind::score));
  } else {
    read_score(expression_in(statement, Node::Kind::score), draft, reader, factor);
  }
  factor.binding = reader.finish();
  return factor;
}

Rule read_rule(const Node& statement, Draft& draft) {
  Rule rule;
  read_heading(statement, rule);
  ExpressionReader reader(draft, rule);
  const Node& head = *statement.part(Node::Kind::call);
  if (const std::optional<PredicateId> predicate = draft.signature.predicate(head)) {
    rule.predicate = *predicate;
    rule.head = reader.head(head, *predicate);
  }
  const Node* const stage = expression_in(statement, Node::Kind::stage);
  rule.stage = stage != nullptr ? reader.term(*stage, Use::number)
                                : reader.literal(Node::Kind::integer, "0", head.location);
  reader.hoist_aggregates(rule.stage);
  if (const Node* condition = expression_in(statement, Node::Kind::condition)) {
    rule.condition = reader.condition(*condition);
  }
  reader.finish();
  return rule;
}

}  // namespace kumiko::pml
