#include "formulas/parsing/features.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <boost/crc.hpp>
#include <map>
#include <span>

#include "base/text.h"

namespace kumiko::pml {
namespace {

constexpr auto kOperatorWords = std::to_array<std::pair<std::string_view, std::string_view>>({
    {"+", "plus"},
    {"-", "minus"},
    {"*", "by"},
    {"/", "over"},
    {"<", "below"},
    {"<=", "atMost"},
    {"==", "is"},
    {"!=", "isNot"},
    {">=", "atLeast"},
    {">", "above"},
    {"!", "not"},
    {"&", "and"},
    {"|", "or"},
    {"=>", "implies"},
    {"<=>", "iff"},
    {"..", "to"},
    {"{", ""},
    {"_", "any"},
});

bool is_word_byte(char byte) {
  return is_digit(byte) || ((byte | ' ') >= 'a' && (byte | ' ') <= 'z');
}

// Spells an expression as one name: `stem(head(p - 1))` is stemHeadPMinus1. Trained models find
// their weights by these names, so the spelling must never change.
class NameWriter {
 public:
  static std::string name_of(const Node& node) {
    NameWriter writer;
    writer.write(node);
    return std::move(writer.name_);
  }

 private:
  void write(const Node& node) {
    using Kind = Node::Kind;
    const bool is_infix = (node.kind >= Kind::arithmetic && node.kind <= Kind::equivalence &&
                           node.kind != Kind::negation) ||
                          node.kind == Kind::membership || node.kind == Kind::range ||
                          node.kind == Kind::matching;
    if (node.kind == Kind::binders) return;
    if (!is_infix) write_word(node.kind == Kind::count ? "count" : word_of(node));
    for (const Node& child : node.children) {
      if (is_infix && &child != node.children.data()) write_word(word_of(node));
      write(child);
    }
  }

  static std::string word_of(const Node& node) {
    for (const auto& [symbol, word] : kOperatorWords) {
      if (node.text == symbol) return std::string(word);
    }
    std::string word(constant_text(node));
    if (node.kind == Node::Kind::real) std::ranges::replace(word, '.', 'p');
    if (node.kind == Node::Kind::real) std::ranges::replace(word, '-', 'm');
    const bool is_whole = std::erase_if(word, [](char byte) { return !is_word_byte(byte); }) == 0;
    if (is_whole || node.kind != Node::Kind::string) return word;
    // A name cannot hold the rest of this text, so a checksum tells it from others.
    const std::string_view text = constant_text(node);
    boost::crc_16_type checksum;
    checksum.process_bytes(text.data(), text.size());
    return fmt::format("{}X{:04x}", word, checksum.checksum());
  }

  void write_word(std::string word) {
    if (word.empty()) return;
    if (!name_.empty() && is_digit(name_.back()) && is_digit(word[0])) name_ += '_';
    if (!name_.empty() && word[0] >= 'a') word[0] += 'A' - 'a';
    name_ += word;
  }

  std::string name_;
};

bool has_variable(const Node& node, std::string_view name) {
  bool found = false;
  node.walk([&](const Node& part) { found |= part.kind == Node::Kind::name && part.text == name; });
  return found;
}

void add_conjuncts(const Node& condition, Node& all) {
  if (condition.kind != Node::Kind::conjunction) return all.children.push_back(condition);
  for (const Node& operand : condition.children) add_conjuncts(operand, all);
}

// A block's condition names values for all its lines. Those that this one ignores become `_`.
void blank_unused_variables(Node& factor, std::size_t block_conjuncts) {
  std::map<std::string_view, int> uses;
  factor.walk([&](const Node& node) {
    if (node.kind == Node::Kind::name) ++uses[node.text];
  });
  std::vector<Node>& conjuncts = factor.part(Node::Kind::condition)->children[0].children;
  for (Node& conjunct : std::span(conjuncts).first(block_conjuncts)) {
    if (conjunct.kind != Node::Kind::call || conjunct.text == "undefined") continue;
    for (Node& argument : conjunct.children) {
      if (argument.kind != Node::Kind::name || uses[argument.text] > 1 ||
          is_one_of(argument.text, "inf", "true", "false"))
        continue;
      argument.kind = Node::Kind::wildcard;
    }
  }
}

}  // namespace

Feature::Feature(const Node& block, const Node& written)
    : label(block.part(Node::Kind::label)), line(&written) {
  take_head(block);
  for (const Node& part : written.children) {
    if (part.kind == Node::Kind::item) items.push_back(&part);
    if (part.kind == Node::Kind::label) given_name = part.text;
  }
  find_own_name();
}

Feature::Feature(const Node& like, Feature original) : Feature(std::move(original)) {
  const Node& old_head = *head;
  take_head(like);
  std::erase_if(items, [&](const Node* item) {
    const Node& term = item->children[0];
    return term.kind == Node::Kind::name && has_variable(old_head, term.text) &&
           !has_variable(*head, term.text);
  });
  given_name = {};
  find_own_name();
}

void Feature::take_head(const Node& block) {
  head = block.part(Node::Kind::formula);
  if (const Node* condition = block.part(Node::Kind::condition))
    block_conditions.push_back(condition);
}

void Feature::find_own_name() {
  // Where the label is the weight's last argument, one look-up scores all its values.
  const Node& atom = head->children[0];
  if (given_name.empty() && atom.kind == Node::Kind::call && !atom.children.empty()) {
    std::ranges::stable_partition(items, [&](const Node* item) {
      return item->children[0].kind != Node::Kind::name ||
             item->children[0].text != atom.children.back().text;
    });
  }
  own_name = predicate();
  if (label != nullptr) own_name.append("_").append(label->text);
  for (const Node* item : items) own_name += '_' + NameWriter::name_of(item->children[0]);
  for (const Node::Kind kind : {Node::Kind::score, Node::Kind::condition}) {
    const Node* const part = line->part(kind);
    if (part != nullptr)
      own_name += fmt::format("_{}_{}", part->text, NameWriter::name_of(part->children[0]));
  }
}

std::string_view Feature::predicate() const {
  std::string_view first;
  head->walk([&](const Node& node) {
    if (first.empty() && node.kind == Node::Kind::call) first = node.text;
  });
  return first;
}

std::size_t Feature::bytes() const {
  std::size_t bytes = own_name.size() + head->bytes() + line->bytes();
  for (const Node* condition : block_conditions) bytes += condition->bytes();
  return bytes;
}

Node Feature::as_factor(std::string_view name) const {
  const auto part = [&](Node::Kind kind, std::string_view text = {}) {
    return Node{.kind = kind, .text = text, .location = line->location};
  };
  Node all = part(Node::Kind::conjunction);
  for (const Node* condition : block_conditions) add_conjuncts(condition->children[0], all);
  const std::size_t block_conjuncts = all.children.size();
  if (const Node* own = line->part(Node::Kind::condition)) add_conjuncts(own->children[0], all);
  Node condition = part(Node::Kind::condition);
  condition.children.push_back(std::move(all));

  Node score = part(Node::Kind::score);
  score.children.push_back(part(Node::Kind::call, name));
  for (const Node* item : items) score.children[0].children.push_back(item->children[0]);
  if (const Node* scale = line->part(Node::Kind::score))
    score.children.push_back(scale->children[0]);

  Node factor = part(Node::Kind::feature, "factor");
  factor.children = {std::move(condition), *head, std::move(score)};
  if (label != nullptr) factor.children.push_back(*label);
  blank_unused_variables(factor, block_conjuncts);
  return factor;
}

}  // namespace kumiko::pml
