#include "formulas/checking/lookups.h"

#include <algorithm>
#include <set>
#include <unordered_map>
#include <utility>

#include "base/text.h"
#include "formulas/functions.h"
#include "formulas/program_limits.h"
#include "formulas/spelling.h"

namespace kumiko::pml {
namespace {

using Kind = Node::Kind;

bool is_connective(const Node& node) {
  return node.kind >= Kind::negation && node.kind <= Kind::equivalence;
}

bool is_aggregate(const Node& node) {
  return node.kind == Kind::count || node.kind == Kind::aggregate;
}

bool is_misspelt_function(const Node& call) {
  return closest_name(call.text, function_names(call.children.size())).has_value();
}

Node made(Kind kind, std::string_view text, Location location, std::vector<Node> children = {}) {
  return {.kind = kind, .text = text, .location = location, .children = std::move(children)};
}

// What the names in a model mean, as far as that is plain before any lookup is replaced.
struct KnownNames {
  KnownNames(const Reading& reading, std::span<const SuppliedPredicate> supplied) {
    for (const Node& statement : reading.statements) {
      for (const Node& part : statement.children) note(statement, part);
    }
    for (const SuppliedPredicate& one : supplied) arities.try_emplace(one.name, one.types.size());
  }

  void note(const Node& statement, const Node& part) {
    if (part.kind == Kind::condition || part.kind == Kind::formula) {
      note_atoms(part.children[0]);
    } else if (part.kind == Kind::call && statement.text != "const") {
      note_atoms(part);
    } else if (part.kind == Kind::name && statement.text == "predicate") {
      const Node* const columns = statement.part(Kind::columns);
      arities[part.text] = columns != nullptr ? columns->children.size() : 0;
    } else if (part.kind == Kind::name && statement.text == "columns") {
      arities[part.text] = 2;
    } else if (part.kind == Kind::name && statement.text == "weight") {
      weights.insert(part.text);
    } else if (is_one_of(statement.text, "hidden", "latent", "auxiliary")) {
      unknown.insert(part.text);
    }
  }

  void note_atoms(const Node& formula) {
    if (formula.kind == Kind::call) arities.try_emplace(formula.text, formula.children.size());
    if (!is_connective(formula) && formula.kind != Kind::quantifier) return;
    for (const Node& operand : formula.children) note_atoms(operand);
  }

  [[nodiscard]] bool fits_a_predicate(const Node& call) const {
    const auto found = arities.find(call.text);
    return found != arities.end() && found->second == call.children.size() + 1;
  }
  [[nodiscard]] bool is_on_text(const Node& call) const {
    return find_text_function(call.text) != nullptr && !fits_a_predicate(call);
  }

  std::unordered_map<std::string_view, std::size_t> arities;  // Of predicates.
  NameSet weights;                                            // Those that are declared.
  NameSet unknown;                                            // Hidden and latent predicates.
};

// The lookups of a statement, or of one atom or comparison. Two that are spelt alike are one.
struct LookupScope {
  std::set<std::string_view> names;
  std::vector<Node> binders;
  std::vector<Node> conjuncts;
};

struct PastLimit {};

class LookupReplacer {
 public:
  LookupReplacer(Reading& reading, const Sources& sources, const KnownNames& names,
                 Diagnostics& errors)
      : reading_(reading), sources_(sources), names_(names), errors_(errors) {}

  void replace_in(Node& statement) {
    if (Node* condition = statement.part(Kind::condition)) take_conjuncts(condition->children[0]);
    // With `for`, the condition's lookups mean "for some value" unless the rest uses them too.
    outer_.binders.clear();
    for (Node& part : statement.children) {
      if (part.kind == Kind::formula) formula(part.children[0], /*may_hoist=*/true);
      if (part.kind == Kind::call || part.kind == Kind::stage) terms(part, outer_);
      if (part.kind == Kind::score) score(part, statement.kind == Kind::feature);
    }
    if (Node* binders = statement.part(Kind::binders)) add_binders(outer_, *binders);
    if (outer_.conjuncts.empty()) return;
    Node all = made(Kind::conjunction, "&", statement.location, std::move(outer_.conjuncts));
    if (Node* condition = statement.part(Kind::condition)) {
      all.children.insert(all.children.begin(), std::move(condition->children[0]));
      condition->children[0] = std::move(all);
    } else {
      statement.children.push_back(
          made(Kind::condition, "if", statement.location, {std::move(all)}));
    }
  }

 private:
  // Lookups in the plain conjuncts of the condition belong to the whole statement.
  void take_conjuncts(Node& condition) {
    if (condition.kind == Kind::conjunction) {
      for (Node& operand : condition.children) take_conjuncts(operand);
    } else if (is_connective(condition) || condition.kind == Kind::quantifier) {
      formula(condition, false);
    } else {
      test(condition, outer_, false);
      put_before(std::exchange(outer_.conjuncts, {}), condition);
    }
  }

  static void put_before(std::vector<Node> conjuncts, Node& node) {
    if (conjuncts.empty()) return;
    const Location place = node.location;
    conjuncts.push_back(std::move(node));
    node = made(Kind::conjunction, "&", place, std::move(conjuncts));
  }

  void formula(Node& node, bool may_hoist) {
    if (node.kind == Kind::quantifier) return quantified(node, may_hoist);
    if (is_connective(node)) {
      for (Node& operand : node.children) formula(operand, may_hoist);
      return;
    }
    LookupScope own;
    test(node, own, may_hoist && names_unknown(node));
    if (own.conjuncts.empty()) return;
    put_before(std::move(own.conjuncts), node);
    Node some =
        made(Kind::quantifier, "exists", node.location, {made(Kind::binders, "", node.location)});
    add_binders(own, some.children[0]);
    some.children.push_back(std::move(node));
    node = std::move(some);
  }

  void quantified(Node& node, bool may_hoist) {
    const std::size_t before = quantified_.size();
    for (const Node& binder : node.children[0].children)
      quantified_.push_back(binder.children.back().text);
    formula(node.children[1], may_hoist);
    quantified_.resize(before);
  }

  // An atom or a comparison. `hoists` moves what it can to the condition, so that a hidden atom
  // stays a plain one, which exists as any other does.
  void test(Node& node, LookupScope& scope, bool hoists) {
    if (node.kind == Kind::call && node.text == "undefined") {
      for (Node& weight : node.children) terms(weight, scope);
      return;
    }
    if (node.kind == Kind::membership) {
      charge(node.children[0].bytes() * count_nodes(node.children[1]), node.location);
    } else if (node.kind != Kind::call && node.kind != Kind::comparison &&
               node.kind != Kind::matching) {
      return;
    }
    for (Node& child : node.children) {
      if (child.kind == Kind::count) {
        quantified(child, hoists);
      } else if (child.kind == Kind::comparison) {
        test(child, scope, hoists);
      } else {
        term(child, hoists && !is_quantified(child) && !names_unknown(child) ? outer_ : scope);
      }
    }
    if (node.kind != Kind::matching) return;
    const Location place = node.location;
    look_up(node, scope);
    node = made(Kind::comparison, "==", place, {node, made(Kind::integer, "1", place)});
  }

  // In a product, one call is the weight whatever its name, and so the others must be lookups.
  void score(Node& part, bool is_feature) {
    if (is_feature) {
      terms(part.children[0], outer_);
      if (part.children.size() > 1) term(part.children[1], outer_);
      return;
    }
    std::vector<Node*> candidates;
    find_weights(part.children[0], candidates);
    const auto is_lookup = [&](const Node* node) {
      return !names_.weights.contains(node->text) &&
             (names_.fits_a_predicate(*node) || names_.is_on_text(*node));
    };
    const bool last_is_weight = std::ranges::all_of(candidates, is_lookup);
    for (Node* node : candidates) {
      const bool is_weight = !is_lookup(node) || (last_is_weight && node == candidates.back());
      is_weight ? terms(*node, outer_) : term(*node, outer_);
    }
  }

  void find_weights(Node& node, std::vector<Node*>& candidates) {
    const bool is_declared =
        node.may_name_a_predicate_or_weight() && names_.weights.contains(node.text);
    if (is_declared || (node.kind == Kind::call && !find_function(node.text))) {
      candidates.push_back(&node);
    } else if (node.kind == Kind::minus || (node.kind == Kind::arithmetic && node.text == "*")) {
      for (Node& operand : node.children) find_weights(operand, candidates);
    } else if (node.kind == Kind::arithmetic && node.text == "/") {
      find_weights(node.children[0], candidates);
      term(node.children[1], outer_, /*only_known=*/true);
    } else {
      term(node, outer_, /*only_known=*/true);
    }
  }

  void terms(Node& parent, LookupScope& scope) {
    for (Node& child : parent.children) term(child, scope);
  }

  // With `only_known`, a new name is more likely a misplaced weight than a predicate.
  void term(Node& node, LookupScope& scope, bool only_known = false) {
    if (is_aggregate(node)) return aggregate(node);
    for (Node& child : node.children) term(child, scope, only_known);
    if (node.kind != Kind::call || find_function(node.text)) return;
    const bool is_known = names_.arities.contains(node.text) || find_text_function(node.text);
    const bool may_be_new = !only_known && !names_.weights.contains(node.text);
    if (is_known || (may_be_new && !is_misspelt_function(node))) look_up(node, scope);
  }

  void aggregate(Node& node) {
    formula(node.children[1], false);
    if (node.kind == Kind::count) return;
    LookupScope own;
    term(node.children[2], own);
    if (own.conjuncts.empty()) return;
    add_binders(own, node.children[0]);
    Node& condition = node.children[1];
    const Location place = condition.location;
    own.conjuncts.insert(own.conjuncts.begin(), std::move(condition));
    condition = made(Kind::conjunction, "&", place, std::move(own.conjuncts));
  }

  void look_up(Node& call, LookupScope& scope) {
    const std::string_view name = reading_.names.emplace_back(spelling_of(call));
    charge(name.size(), call.location);
    Node value = made(Kind::value, name, call.location);
    if (std::ranges::count(scope.binders, name, &Node::text) == 0 &&
        scope.binders.size() <= kMaxVariables) {
      scope.binders.push_back(made(Kind::binder, name, call.location, {value}));
    }
    const bool is_new = scope.names.insert(name).second;
    if (is_new && (call.kind == Kind::matching || names_.is_on_text(call))) {
      scope.conjuncts.push_back(made(Kind::text_equation, "==", value.location, {value, call}));
    } else if (is_new) {
      call.children.push_back(value);
      scope.conjuncts.push_back(std::move(call));
    }
    call = std::move(value);
  }

  [[nodiscard]] std::string spelling_of(const Node& node) const {
    if (node.children.empty() && node.kind != Kind::call) return std::string(node.text);
    const auto operand = [&](std::size_t i) {
      const bool needs_brackets =
          node.children[i].kind == Kind::arithmetic && node.kind != Kind::call;
      const std::string text = spelling_of(node.children[i]);
      return needs_brackets ? '(' + text + ')' : text;
    };
    if (node.kind == Kind::minus) return '-' + operand(0);
    if (node.kind == Kind::arithmetic) return operand(0).append(node.text) + operand(1);
    if (node.kind == Kind::matching) return operand(0) + " matches " + operand(1);
    if (node.kind != Kind::call) return std::string(sources_.text(node.location));
    std::string text = std::string(node.text) + '(';
    for (std::size_t i = 0; i < node.children.size(); ++i) text += (i == 0 ? "" : ",") + operand(i);
    return text + ')';
  }

  static void add_binders(const LookupScope& scope, Node& binders) {
    binders.children.insert(binders.children.end(), scope.binders.begin(), scope.binders.end());
  }

  static std::size_t count_nodes(const Node& node) {
    std::size_t count = 0;
    node.walk([&](const Node& /*unused*/) { ++count; });
    return count;
  }

  [[nodiscard]] bool names_unknown(const Node& node) const {
    return (node.kind == Kind::call && names_.unknown.contains(node.text)) ||
           std::ranges::any_of(node.children,
                               [&](const Node& child) { return names_unknown(child); });
  }

  [[nodiscard]] bool is_quantified(const Node& node) const {
    const auto innermost = std::span(quantified_).last(std::min(quantified_.size(), kMaxVariables));
    return (node.kind == Kind::name && std::ranges::count(innermost, node.text) > 0) ||
           std::ranges::any_of(node.children,
                               [&](const Node& child) { return is_quantified(child); });
  }

  void charge(std::size_t bytes, Location location) {
    if (!reading_.may_repeat(bytes, location, errors_)) throw PastLimit{};
  }

  Reading& reading_;
  const Sources& sources_;
  const KnownNames& names_;
  Diagnostics& errors_;
  LookupScope outer_;
  std::vector<std::string_view> quantified_;
};

}  // namespace

void replace_lookups(Reading& reading, const Sources& sources,
                     std::span<const SuppliedPredicate> supplied, Diagnostics& errors) {
  const KnownNames names(reading, supplied);
  for (Node& statement : reading.statements) {
    if (!is_one_of(statement.text, "factor", "gold", "define", "domain", "stage")) continue;
    try {
      LookupReplacer(reading, sources, names, errors).replace_in(statement);
    } catch (const PastLimit&) {
      statement = {};
    }
  }
}

}  // namespace kumiko::pml
