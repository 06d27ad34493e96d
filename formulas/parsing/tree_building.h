#pragma once

// X3 parsers that read tokens and build Nodes on a stack. No parser has an attribute, which keeps
// the grammar quick to compile.

#include <fmt/core.h>

#include <algorithm>
#include <boost/spirit/home/x3.hpp>

#include "formulas/parsing/grammar.h"
#include "formulas/program_limits.h"

namespace kumiko::pml::tree_building {

namespace x3 = boost::spirit::x3;

struct Builder {
  std::vector<Node> stack;
  std::size_t nesting = 0;
  bool in_gold = false;

  static void check_nesting(std::size_t levels, const Token* token) {
    if (levels <= kMaxNesting) return;
    throw SyntaxError{.token = token,
                      .refusal = fmt::format("brackets and operators nest more than {} deep here; "
                                             "name a part with 'define'",
                                             kMaxNesting)};
  }

  // Makes the nodes from `base` up the children of one node, which ends before `next`.
  void reduce(Node::Kind kind, std::size_t base, const Token* first, const Token* next) {
    Node node{.kind = kind, .text = first->text, .location = first->location};
    if (base < stack.size()) {
      node.location.begin = std::min(node.location.begin, stack[base].location.begin);
      // Chains of & and || stay flat, however long.
      const bool chain = kind == Node::Kind::conjunction || kind == Node::Kind::disjunction;
      if (kind == Node::Kind::brackets || (chain && stack[base].kind == kind)) {
        const Location whole = node.location;
        node = std::move(stack[base]);
        if (kind != Node::Kind::brackets || !node.children.empty()) node.location = whole;
        for (std::size_t i = base + 1; i < stack.size(); ++i) adopt(node, i);
      } else {
        node.children.reserve(stack.size() - base);
        for (std::size_t i = base; i < stack.size(); ++i) adopt(node, i);
      }
    }
    if (kind != Node::Kind::brackets || !node.children.empty()) {
      node.location.end = next[-1].location.end;
    }
    check_nesting(node.height, first);
    stack.resize(base);
    stack.push_back(std::move(node));
  }

 private:
  void adopt(Node& parent, std::size_t index) {
    parent.height = std::max<std::uint16_t>(parent.height, stack[index].height + 1);
    parent.children.push_back(std::move(stack[index]));
  }
};

// Gives a parser X3's calling convention. `Derived::run` sees the builder, and a function that runs
// any other parser at the current token.
template <class Derived>
struct Parser : x3::parser<Derived> {
  using attribute_type = x3::unused_type;
  static constexpr bool has_attribute = false;

  template <class Context, class RuleContext, class Attribute>
  bool parse(const Token*& next, const Token* const& end, const Context& context, RuleContext&,
             Attribute&) const {
    return this->derived().run(next, x3::get<Builder>(context), [&](const auto& subject) {
      return subject.parse(next, end, context, x3::unused, x3::unused);
    });
  }
};

// One token with this text.
struct Text : Parser<Text> {
  std::string_view text;

  bool run(const Token*& next, Builder&, const auto&) const {
    if (next->text != text) return false;
    ++next;
    return true;
  }
};

// One token that passes a test. The test may look ahead as far as the `end` token.
struct Match : Parser<Match> {
  bool (*accepts)(const Token*, const Builder&);

  bool run(const Token*& next, Builder& builder, const auto&) const {
    if (next->kind == Token::Kind::end || !accepts(next, builder)) return false;
    ++next;
    return true;
  }
};

// What the subject builds becomes a node's children, after `left` nodes that were built before.
template <class Subject>
struct Build : Parser<Build<Subject>> {
  Node::Kind kind;
  std::size_t left;
  Subject subject;

  bool run(const Token*& next, Builder& builder, const auto& parse) const {
    const Token* const first = next;
    const std::size_t base = builder.stack.size();
    const bool matched = parse(subject);
    if (matched) {
      builder.reduce(kind, base - left, first, next);
    } else if (builder.stack.size() > base) {
      builder.stack.resize(base);
    }
    return matched;
  }
};

// Unlike X3's own expectation, this says what was wanted in the user's words.
template <class Subject>
struct Need : Parser<Need<Subject>> {
  Subject subject;
  std::string_view expected;

  bool run(const Token*& next, Builder&, const auto& parse) const {
    if (!parse(subject)) throw SyntaxError{.token = next, .expected = expected};
    return true;
  }
};

// Never succeeds: it is a mistake for the subject to match.
template <class Subject>
struct Refuse : Parser<Refuse<Subject>> {
  Subject subject;
  std::string_view message;

  bool run(const Token*& next, Builder&, const auto& parse) const {
    const Token* const first = next;
    if (parse(subject)) throw SyntaxError{.token = first, .refusal = std::string(message)};
    return false;
  }
};

// Goes around every recursive use of a rule, to keep the call stack bounded.
template <class Subject>
struct Nested : Parser<Nested<Subject>> {
  Subject subject;

  bool run(const Token*& next, Builder& builder, const auto& parse) const {
    Builder::check_nesting(++builder.nesting, next);
    const bool matched = parse(subject);
    --builder.nesting;
    return matched;
  }
};

constexpr Text operator""_t(const char* text, std::size_t size) { return {{}, {text, size}}; }

constexpr Match match(bool (*accepts)(const Token*, const Builder&)) { return {{}, accepts}; }

template <class Subject>
constexpr Build<Subject> node(Node::Kind kind, const Subject& subject) {
  return {{}, kind, 0, subject};
}

template <class Subject>
constexpr Build<Subject> infix(Node::Kind kind, const Subject& subject) {
  return {{}, kind, 1, subject};
}

template <class Subject>
constexpr Need<Subject> need(const Subject& subject, std::string_view expected) {
  return {{}, subject, expected};
}

template <class Subject>
constexpr Refuse<Subject> refuse(const Subject& subject, std::string_view message) {
  return {{}, subject, message};
}

template <class Subject>
constexpr Nested<Subject> nested(const Subject& subject) {
  return {{}, subject};
}

}  // namespace kumiko::pml::tree_building
