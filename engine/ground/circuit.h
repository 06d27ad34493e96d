#pragma once

#include <vector>

#include "engine/ground/planner.h"

namespace kumiko {

// A formula over hidden atoms, compiled against a plan. Given a row of its step, each gate stands
// for one ground subformula. Conjunctions and `forall` are negated disjunctions.
struct Gate {
  enum class Kind : std::uint8_t {
    literal,   // `column` holds a Literal: a hidden atom, or the truth of an observed subformula.
    any,       // Of the children.
    some,      // The one child holds in one of the inner rows, which end where `column` says.
    at_least,  // Likewise, in as many as `need` says.
    same,      // The two children.
  };

  Kind kind = Kind::literal;
  bool negated = false;
  StepId step = kRootStep;
  ColumnId column = kNoId;
  ColumnId need = kNoId;
  std::vector<std::uint32_t> children;
};

// The root comes last.
using Circuit = std::vector<Gate>;

// `formula` is a normal form whose free variables the scope binds.
[[nodiscard]] Circuit plan_circuit(Planner& planner, const Scope& scope, const Formula& formula);

// Whether joining on existing atoms is the way to find the variable's values: Ints have no other,
// and a large type has far more constants than a world has atoms.
[[nodiscard]] bool needs_atoms_to_range(const Program& program, TypeId type);

}  // namespace kumiko
