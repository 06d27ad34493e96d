#include "tests/engine/reference/ground_formula.h"

#include <algorithm>

namespace kumiko::reference {

bool GroundFormula::holds(const Assignment& assignment) const {
  if (atom) return assignment[*atom] != 0;
  Value count = 0;
  for (const GroundFormula& operand : operands) count += operand.holds(assignment) ? 1 : 0;
  return compare(count, relation, bound);
}

std::size_t GroundFormula::atoms_needed() const {
  std::size_t needed = atom ? *atom + 1 : 0;
  for (const GroundFormula& operand : operands) needed = std::max(needed, operand.atoms_needed());
  return needed;
}

void Operands::add(GroundFormula operand) {
  ++size_;
  if (!operand.is_constant()) {
    undecided_.push_back(std::move(operand));
  } else if (!operand.is_false()) {
    ++true_constants_;
  }
}

GroundFormula Operands::count(Relation relation, Value bound) {
  const bool with_none = compare(true_constants_, relation, bound);
  for (Value more = 1; more <= std::ssize(undecided_); ++more) {
    if (compare(true_constants_ + more, relation, bound) == with_none) continue;
    return {
        .operands = std::move(undecided_), .relation = relation, .bound = bound - true_constants_};
  }
  return GroundFormula::constant(with_none);
}

GroundFormula negation_of(GroundFormula formula) {
  Operands only;
  only.add(std::move(formula));
  return only.count(Relation::equal, 0);
}

}  // namespace kumiko::reference
