#pragma once

// Compiled joins. A plan is a tree of steps; each step turns its parent's rows into rows of its
// own, keeping their order. Values live in columns. Equal steps and equal columns are made once, so
// formulas that walk the same tuples share the walk, and a column belongs to the outermost step
// that determines it. Whole columns are computed at a time, which spreads the cost of interpreting.

#include <compare>
#include <cstdint>
#include <map>
#include <vector>

#include "engine/ground/logic.h"
#include "engine/world/id_index.h"

namespace kumiko {

using StepId = std::uint32_t;
using ColumnId = std::uint32_t;
using IndexId = std::uint32_t;

// One row and no columns.
inline constexpr StepId kRootStep = 0;

// A table's distinct rows over some of its arguments, looked up by the first of those.
struct IndexSpec {
  TableId table = 0;
  std::vector<std::uint32_t> keys;
  std::vector<std::uint32_t> outputs;
  std::vector<std::uint32_t> finite;  // A row with an infinity in one of these is left out.

  auto operator<=>(const IndexSpec&) const = default;
};

struct Step {
  enum class Kind : std::uint8_t {
    root,
    join,      // A row for each match of `columns` in the index `parameter`.
    range,     // A row for each value of the type `parameter`.
    span,      // A row for each Int from columns[0] to columns[1].
    filter,    // The rows where columns[0] is not 0.
    distinct,  // The first row with each combination of `columns`.
    merge,     // The rows of all `branches`, whose `columns` hold their parent rows.
  };

  Kind kind = Kind::root;
  StepId parent = kRootStep;
  std::uint32_t parameter = 0;
  std::vector<ColumnId> columns;
  std::vector<StepId> branches;

  auto operator<=>(const Step&) const = default;
};

struct Column {
  enum class Kind : std::uint8_t {
    constant,   // `parameter`.
    row,        // The row's number.
    field,      // At a join, output number `parameter`; at a range or span, a count from 0.
    merged,     // At a merge, with an operand for each branch.
    type_size,  // Of the type `parameter`.
    // From the operands, row by row. Truth values are 0 and 1.
    arithmetic,  // `parameter` is a Term::Kind.
    comparison,  // `parameter` is a Relation.
    conjunction,
    disjunction,
    negation,
    contains,      // Whether the index `parameter` has this key.
    text,          // The text function `parameter`.
    weight_block,  // The first slot for this key of the weight `parameter`.
    is_listed,     // Of the slot operands[0].
    atom_block,    // The first variable for this key of the predicate `parameter`, or 0.
    atom_literal,  // Of the atom at a block and a place.
    // Over the rows of the step `inner`, whose rows here are given by operands[0].
    aggregate,  // `parameter` is a Term::Kind, and operands[1] has the values.
    group_end,  // One past the last inner row.
  };

  Kind kind = Kind::constant;
  Value parameter = 0;
  std::vector<ColumnId> operands;
  bool real = false;  // The operands are Doubles.
  StepId step = kRootStep;
  StepId inner = kRootStep;

  auto operator<=>(const Column&) const = default;
};

// Distinct things, numbered in the order of arrival.
template <class Thing>
class Numbered {
 public:
  std::uint32_t add(const Thing& thing) {
    const auto [entry, is_new] = ids_.try_emplace(thing, things_.size());
    if (is_new) things_.push_back(thing);
    return entry->second;
  }
  [[nodiscard]] const Thing& operator[](std::uint32_t id) const { return things_[id]; }
  [[nodiscard]] std::size_t size() const { return things_.size(); }

 private:
  std::vector<Thing> things_;
  std::map<Thing, std::uint32_t> ids_;
};

struct Plan {
  Plan() { steps.add({}); }

  Numbered<Step> steps;
  Numbered<Column> columns;
};

}  // namespace kumiko
