#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "formulas/parsing/syntax.h"

namespace kumiko::pml {

// A line of a `features` block, with all that it takes from the block. It points into their nodes.
struct Feature {
  Feature(const Node& block, const Node& written);
  // The copy that the statement `features for ... like ...` makes.
  Feature(const Node& like, Feature original);

  // The first one in the head.
  [[nodiscard]] std::string_view predicate() const;
  [[nodiscard]] std::string_view weight() const {
    return given_name.empty() ? own_name : given_name;
  }
  // About as many as the factor would take if it were written out.
  [[nodiscard]] std::size_t bytes() const;
  // The statement has the kind `feature`. `name` is a copy of weight() that outlives it.
  [[nodiscard]] Node as_factor(std::string_view name) const;

  const Node* label = nullptr;  // The block's, if it has one.
  const Node* head = nullptr;
  std::vector<const Node*> block_conditions;
  const Node* line = nullptr;
  std::vector<const Node*> items;  // The weight's arguments.
  std::string_view given_name;
  // Made from the block's name, the predicate and this line, so that no other line can change it.
  std::string own_name;

 private:
  void take_head(const Node& block);
  void find_own_name();
};

}  // namespace kumiko::pml
