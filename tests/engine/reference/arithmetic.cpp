#include "tests/engine/reference/arithmetic.h"

#include <algorithm>
#include <cmath>
#include <stdexcept>

namespace kumiko::reference {
namespace {

template <class Number>
Number apply(Term::Kind operation, Number first, Number last) {
  switch (operation) {
    case Term::Kind::add:
      return first + last;
    case Term::Kind::subtract:
      return first - last;
    case Term::Kind::multiply:
      return first * last;
    case Term::Kind::divide:
      return first / last;
    case Term::Kind::negate:
      return -first;
    case Term::Kind::min:
      return std::min(first, last);
    case Term::Kind::max:
      return std::max(first, last);
    case Term::Kind::abs:
      return std::abs(first);
    case Term::Kind::log:
      return std::log(first);
    case Term::Kind::exp:
      return std::exp(first);
    case Term::Kind::pow:
      return std::pow(first, last);
    default:
      throw std::logic_error("not an arithmetic operation");
  }
}

Value bin(const std::vector<Value>& operands) {
  const double value = to_real(operands.back());
  Value index = 0;
  while (index + 1 < std::ssize(operands) && to_real(operands[index]) < std::abs(value)) ++index;
  return value < 0 ? -index : index;
}

}  // namespace

Value calculate(Term::Kind operation, TypeId type, const std::vector<Value>& operands) {
  if (operation == Term::Kind::bins) return bin(operands);
  if (operation == Term::Kind::to_double) return from_real(static_cast<double>(operands[0]));
  if (type == kIntType) return apply(operation, operands.front(), operands.back());
  return from_real(apply(operation, to_real(operands.front()), to_real(operands.back())));
}

}  // namespace kumiko::reference
