#include "formulas/parsing/constants.h"

#include <unordered_map>

#include "base/text.h"
#include "formulas/functions.h"
#include "formulas/program_limits.h"

namespace kumiko::pml {
namespace {

class ConstantReplacer {
 public:
  ConstantReplacer(Reading& reading, Diagnostics& errors) : reading_(reading), errors_(errors) {
    for (const Node& statement : reading.statements) {
      if (statement.text == "const") declare(statement.children[0], statement.children[1]);
    }
  }

  void run() {
    if (values_.empty()) return;
    for (Node& statement : reading_.statements) {
      if (statement.text == "type") check_type(statement);
      if (!is_one_of(statement.text, "factor", "gold", "define", "domain", "stage")) continue;
      if (!replace(statement, 0)) statement = {};
    }
  }

 private:
  void declare(const Node& name, const Node& value) {
    values_[name.text] = &value;
    value.walk([&](const Node& part) {
      const bool is_variable =
          part.kind == Node::Kind::name && !is_one_of(part.text, "inf", "true", "false");
      if (!is_variable && (part.kind != Node::Kind::call || find_function(part.text))) return;
      errors_.add(part.first_token(), Code::misplaced,
                  "a 'const' is made of numbers, constants and arithmetic; {}",
                  is_variable ? "put text in quotes" : "use 'define' for anything else");
      reading_.unsure.insert(name.text);
    });
  }

  void check_type(const Node& statement) {
    for (const Node& constant : std::span(statement.children).subspan(1)) {
      if (constant.kind != Node::Kind::capitalised || !values_.contains(constant.text)) continue;
      errors_.add(constant.location, Code::conflicting_declaration,
                  "'{}' is also the name of a 'const' at {}; rename one", constant.text,
                  errors_.place(values_.at(constant.text)->location));
    }
  }

  // A mistake in what a value does here is shown where it is used.
  static void move_to(Location location, Node& node) {
    node.location = location;
    for (Node& child : node.children) move_to(location, child);
  }

  bool replace(Node& node, std::size_t depth) {
    if (node.kind == Node::Kind::binders) return true;
    const auto found =
        node.kind == Node::Kind::capitalised ? values_.find(node.text) : values_.end();
    if (found == values_.end() || reading_.unsure.contains(node.text)) {
      return std::ranges::all_of(node.children, [&](Node& child) { return replace(child, depth); });
    }
    const Location use = node.location;
    depth += found->second->height + 1;
    if (depth > kMaxNesting) {
      errors_.add(found->second->location, Code::bad_formula,
                  "'{}' is defined by itself, or through more than {} levels", node.text,
                  kMaxNesting);
      reading_.unsure.insert(node.text);
      reading_.is_incomplete = true;
      return false;
    }
    if (!reading_.may_repeat(found->second->bytes(), use, errors_)) return false;
    node = *found->second;
    move_to(use, node);
    return replace(node, depth);
  }

  Reading& reading_;
  Diagnostics& errors_;
  std::unordered_map<std::string_view, const Node*> values_;
};

}  // namespace

void replace_constants(Reading& reading, Diagnostics& errors) {
  ConstantReplacer(reading, errors).run();
}

}  // namespace kumiko::pml
