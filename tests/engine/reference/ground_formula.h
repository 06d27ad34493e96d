#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "formulas/program.h"

namespace kumiko::reference {

// The truth of each hidden atom that exists, by its number.
using Assignment = std::vector<std::uint8_t>;

template <class Number>
constexpr bool compare(Number left, Relation relation, Number right) {
  switch (relation) {
    case Relation::less:
      return left < right;
    case Relation::at_most:
      return left <= right;
    case Relation::equal:
      return left == right;
    case Relation::unequal:
      return left != right;
    case Relation::at_least:
      return left >= right;
    case Relation::greater:
      return left > right;
  }
  return false;
}

// A hidden atom, or else "the number of true operands stands in `relation` to `bound`", which can
// say what every connective and quantifier says.
struct GroundFormula {
  std::optional<std::size_t> atom;
  std::vector<GroundFormula> operands;
  Relation relation = Relation::equal;
  Value bound = 0;

  static GroundFormula constant(bool truth) { return {.bound = truth ? 0 : 1}; }

  [[nodiscard]] bool is_constant() const { return !atom && operands.empty(); }
  [[nodiscard]] bool is_false() const { return is_constant() && !holds({}); }
  [[nodiscard]] bool holds(const Assignment& assignment) const;
  // How many atoms, counted from the first, must have a value before holds() may be asked.
  [[nodiscard]] std::size_t atoms_needed() const;
};

// Gathers the operands of a GroundFormula, and leaves out what the facts already decide.
class Operands {
 public:
  void add(GroundFormula operand);

  [[nodiscard]] GroundFormula count(Relation relation, Value bound);
  [[nodiscard]] GroundFormula all() { return count(Relation::equal, size_); }
  [[nodiscard]] GroundFormula any() { return count(Relation::at_least, 1); }

 private:
  std::vector<GroundFormula> undecided_;
  Value true_constants_ = 0;
  Value size_ = 0;
};

[[nodiscard]] GroundFormula negation_of(GroundFormula formula);

}  // namespace kumiko::reference
