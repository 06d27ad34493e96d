#pragma once

#include <algorithm>
#include <cstdint>
#include <string_view>
#include <utility>
#include <vector>

#include "formulas/parsing/tokens.h"

namespace kumiko::pml {

// The syntax tree has one type of node, and does not yet tell formulas from terms.
struct Node {
  enum class Kind : std::uint8_t {
    // Leaves.
    name,
    capitalised,
    integer,
    real,
    string,
    parameter,
    symbol,
    wildcard,
    // Expressions. A quantifier, count or aggregate starts with its `binders`.
    call,
    brackets,  // Only while parsing.
    minus,
    arithmetic,
    comparison,
    negation,
    conjunction,
    disjunction,
    implication,
    equivalence,
    quantifier,
    count,
    aggregate,
    acyclic,
    membership,  // A term, and a set or a range.
    set,
    range,
    matching,
    // A variable that stands for a function's value. Its text spells the call.
    value,
    text_equation,  // Such a value, and the call of a function on text.
    // A statement's text is its keyword. Its children are leaves and the parts below.
    statement,
    command,
    label,
    ground_all,
    binders,
    binder,  // A name, perhaps after its type.
    condition,
    formula,
    score,  // In a feature: the weight, and perhaps its scale.
    stage,
    columns,
    sign,
    ellipsis,
    feature,  // A line of a `features` block.
    item,     // One of its terms.
    like,
    list,  // Of constants, in a rule's head. Only until read_statements() has expanded it.
  };

  Kind kind = Kind::name;
  std::uint16_t height = 0;
  std::string_view text;  // An infix operator, or else the first token. Points into the Sources.
  Location location;
  std::vector<Node> children;

  // The first child of a kind, or null.
  [[nodiscard]] const Node* part(Kind wanted) const {
    for (const Node& child : children) {
      if (child.kind == wanted) return &child;
    }
    return nullptr;
  }

  [[nodiscard]] Node* part(Kind wanted) {
    return const_cast<Node*>(std::as_const(*this).part(wanted));
  }

  [[nodiscard]] std::size_t bytes() const { return location.end - location.begin; }

  [[nodiscard]] bool may_name_a_predicate_or_weight() const {
    return kind == Kind::call || kind == Kind::acyclic || kind == Kind::name;
  }

  // The place of `text` alone, in a node that starts with it.
  [[nodiscard]] Location first_token() const {
    return {location.file, location.begin,
            static_cast<std::uint32_t>(location.begin + std::min(text.size(), bytes()))};
  }

  // Calls `visit` on this node and on all below it.
  template <class Visit>
  void walk(const Visit& visit) const {
    visit(*this);
    for (const Node& child : children) child.walk(visit);
  }
};

// A leaf's text, without quotes.
inline std::string_view constant_text(const Node& leaf) {
  return leaf.kind == Node::Kind::string ? unquoted(leaf.text) : leaf.text;
}

}  // namespace kumiko::pml
