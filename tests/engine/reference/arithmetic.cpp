#include "tests/engine/reference/arithmetic.h"

#include <algorithm>
#include <cmath>
#include <stdexcept>

namespace kumiko::reference {
namespace {

using Kind = Term::Kind;

template <class Number>
Number apply(Kind operation, Number first, Number last) {
  switch (operation) {
    case Kind::add:
      return first + last;
    case Kind::subtract:
      return first - last;
    case Kind::multiply:
      return first * last;
    case Kind::divide:
      return first / last;
    case Kind::negate:
      return -first;
    case Kind::min:
      return std::min(first, last);
    case Kind::max:
      return std::max(first, last);
    case Kind::abs:
      return std::abs(first);
    case Kind::log:
      return std::log(first);
    case Kind::exp:
      return std::exp(first);
    case Kind::pow:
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

Value calculate(Kind operation, TypeId type, const std::vector<Value>& operands) {
  if (operation == Kind::bins) return bin(operands);
  if (operation == Kind::to_double) return from_real(static_cast<double>(operands[0]));
  if (type == kIntType) return apply(operation, operands.front(), operands.back());
  return from_real(apply(operation, to_real(operands.front()), to_real(operands.back())));
}

}  // namespace kumiko::reference
