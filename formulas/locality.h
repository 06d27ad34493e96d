#pragma once

#include "formulas/program.h"

namespace kumiko {

// How many hidden or latent atoms a grounding of the formula has; 2 stands for any more.
inline int unknown_atom_count(const Program& program, const Formula& formula) {
  if (formula.kind == Formula::Kind::acyclic) return 2;
  int count =
      formula.kind == Formula::Kind::atom && program.predicates[formula.predicate].is_unknown() ? 1
                                                                                                : 0;
  for (const Formula& operand : formula.operands) count += unknown_atom_count(program, operand);
  return count > 1 || (count == 1 && !formula.variables.empty()) ? 2 : count;
}

// Whether it ties several atoms together in inference.
inline bool is_global(const Program& program, const Factor& factor) {
  return factor.kind != Factor::Kind::gold && unknown_atom_count(program, factor.formula) > 1;
}

}  // namespace kumiko
