#pragma once

// Formulas as real models have them. Solvers have special rules for these, which formulas drawn
// wholly at random would seldom reach.

#include <array>
#include <string_view>

namespace kumiko::reference {

struct Shape {
  std::string_view variables;
  std::string_view condition;
  std::string_view formula;
  int hard_percent;  // Otherwise it is weighted.
};

inline constexpr auto kShapes = std::to_array<Shape>({
    // At most one, and exactly one.
    {"i1", "node(i1)", "|Role r1: tag(i1,r1)| <= 1", 90},
    {"i1", "node(i1)", "|Role r1: tag(i1,r1)| == 1", 90},
    {"r1", "", "|Int i1: node(i1) & tag(i1,r1)| <= 1", 80},
    {"i1 r1 r2", "node(i1) & r1 != r2", "tag(i1,r1) => !tag(i1,r2)", 80},
    {"i1", "node(i1)", "|Int i2: node(i2) & link(i2,i1)| <= 1", 90},
    {"i1", "mark(i1)", "|Int i2: link(i1,i2)| == 1", 80},
    {"i1 i2", "edge(i1,i2)", "|Role r1: role(i1,i2,r1)| <= 1", 85},
    {"i1 r1", "node(i1)", "|Int i2: edge(i1,i2) & role(i1,i2,r1)| <= 1", 85},
    {"", "", "|Int i1: on(i1)| <= 2", 70},
    {"", "", "|Int i1: top(i1)| == 1", 80},
    {"", "", "|Role r1: pick(r1)| == 1", 80},
    {"", "", "|Word w1: use(w1)| <= 1", 80},
    {"i1 i2", "edge(i1,i2)", "!(on(i1) & on(i2))", 70},
    // Atoms that are the OR of others.
    {"i1 i2 r1", "edge(i1,i2)", "role(i1,i2,r1) => link(i1,i2)", 90},
    {"i1 i2", "edge(i1,i2)", "link(i1,i2) => |Role r1: role(i1,i2,r1)| >= 1", 90},
    {"i1 i2", "edge(i1,i2)", "link(i1,i2) <=> exists r1: role(i1,i2,r1)", 90},
    {"i1 i2", "edge(i1,i2)", "link(i1,i2) => on(i2)", 90},
    {"i2", "node(i2)", "on(i2) => |Int i1: edge(i1,i2) & link(i1,i2)| >= 1", 90},
    {"i1 i2 r1", "", "role(i1,i2,r1) => on(i2)", 80},
    {"i2", "", "on(i2) => exists i1, r1: role(i1,i2,r1)", 80},
    {"i1 r1", "", "tag(i1,r1) => on(i1)", 80},
    {"i1", "", "on(i1) => exists r1: tag(i1,r1)", 80},
    {"r1", "", "pick(r1) <=> exists i1: tag(i1,r1)", 80},
    {"i1 w1", "word(i1,w1)", "on(i1) => use(w1)", 70},
    {"i1", "", "top(i1) => on(i1)", 70},
    {"", "", "flag() <=> exists i1: on(i1)", 70},
    // Chains.
    {"i1 r1 r2", "node(i1) & node(i1+1)", "tag(i1,r1) & tag(i1+1,r2)", 0},
    {"i1", "node(i1) & node(i1+1)", "tag(i1,A) => !tag(i1+1,B)", 70},
    {"i1", "node(i1) & node(i1+1)", "on(i1) => on(i1+1)", 50},
    {"i1 i2", "edge(i1,i2)", "on(i1) <=> on(i2)", 20},
    // Transitivity and symmetry.
    {"i1 i2 i3", "node(i1) & node(i2) & node(i3) & i1 < i2 & i2 < i3",
     "link(i1,i2) & link(i2,i3) => link(i1,i3)", 50},
    {"i1 i2 i3", "", "link(i1,i2) & link(i2,i3) => link(i1,i3)", 50},
    {"i1 i2", "", "link(i1,i2) => link(i2,i1)", 50},
    {"i1 i2 r1", "edge(i1,i2)", "link(i1,i2) & tag(i1,r1) => tag(i2,r1)", 50},
    {"", "", "link acyclic", 100},
    {"", "", "role acyclic", 100},
    // Conjunctions.
    {"i1 i2 i3 r1 r2", "edge(i1,i3) & edge(i2,i3) & i1 < i2", "role(i1,i3,r1) & role(i2,i3,r2)", 0},
    {"i1 i2 i3 r1 r2", "edge(i1,i2) & edge(i1,i3) & i2 < i3", "role(i1,i2,r1) & role(i1,i3,r2)", 0},
    {"i1 i2 i3", "edge(i1,i2) & edge(i2,i3)", "link(i1,i2) & link(i2,i3)", 0},
    {"i1 i2 r1 r2", "edge(i1,i2)", "role(i1,i2,r1) & tag(i2,r2)", 0},
    {"i1 i2", "edge(i1,i2)", "on(i1) & on(i2)", 0},
    {"i1 i2", "edge(i1,i2)", "link(i1,i2) & top(i1) & !top(i2)", 0},
    {"i1 r1 r2", "node(i1)", "tag(i1,r1) & pick(r2)", 0},
});

}  // namespace kumiko::reference
