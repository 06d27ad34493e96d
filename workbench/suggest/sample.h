#pragma once

// Held-out worlds as plain tables, on which a formula's breaches are counted without grounding it.

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "engine/world/symbols.h"
#include "workbench/suggest/indexed_table.h"

namespace kumiko::suggestion {

inline constexpr std::size_t kMostHiddenArguments = 6;
// The type of a variable that only links two facts, as `g` does in group(i,g) & group(j,g).
inline constexpr TypeId kLinkingType = kDoubleType;

// A hidden predicate whose gold atoms the data has.
struct Decision {
  std::string name;
  std::vector<TypeId> types;
  std::vector<std::string> variables;  // As the model's own formulas call its arguments.
  // The argument that is one of a few constants, if any. The others are called its items.
  std::optional<std::size_t> label;
};

using TrueAtoms = std::vector<IndexedTable>;  // By Decision.

// A fact with up to two variables, such as head(i,j), word(i,_) or word(i,",").
struct FactPattern {
  std::string predicate;
  std::vector<std::string> arguments;  // As they are written. A variable's is empty.
  std::vector<TypeId> types;           // Of the variables.
  bool has_constant = false;
  IndexedTable values;     // Of the variables.
  bool is_unread = false;  // The model declares the fact, and makes no use of it.
  // If it compares two items' numbers, how that is written, with {0} and {1} for the items.
  std::string comparison;
};

struct Sample {
  std::vector<Decision> decisions;
  std::vector<Symbols> constants;  // By type. Each model numbers them in its own way.
  std::vector<bool> is_closed;     // By type.
  // By world: the document or plain world that it comes from.
  std::vector<std::uint32_t> record_of_world;
  bool is_graph = false;  // Then the worlds are parts of one, and its nodes are the evidence.

  TrueAtoms gold;
  // What the gold would be like if the labels did not depend on each other: its true atoms, dealt
  // out again among atoms that the model scores alike.
  TrueAtoms chance;

  std::vector<FactPattern> facts;
  // By the types of some values: the world, the values, and a pattern that holds of them.
  std::map<std::vector<TypeId>, IndexedTable> facts_of_values;
  // By type: a pattern that holds of nearly all items, as word(i,_) does.
  std::map<TypeId, std::size_t> ranges;

  [[nodiscard]] std::size_t world_count() const { return record_of_world.size(); }
};

// As a formula writes the constant. Nothing if none can, since the language has no escapes.
[[nodiscard]] std::optional<std::string> spell_constant(const Sample& sample, TypeId type,
                                                        Value value);

}  // namespace kumiko::suggestion
