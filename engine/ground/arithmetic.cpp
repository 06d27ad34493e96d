#include "engine/ground/arithmetic.h"

#include <algorithm>
#include <cmath>
#include <functional>

namespace kumiko {
namespace {

// A unary operation sees its operand twice.
template <class Operation>
void apply(Columns operands, std::span<Value> out, Operation operation) {
  const Value* left = operands.front();
  const Value* right = operands.back();
  for (std::size_t row = 0; row < out.size(); ++row) out[row] = operation(left[row], right[row]);
}

bool calculate_ints(Term::Kind kind, Columns operands, std::span<Value> out) {
  bool fits = true;
  const auto with = [&](auto operation) {
    apply(operands, out, [&](Value a, Value b) {
      const auto exact = operation(static_cast<__int128>(a), b);
      fits &= exact == static_cast<Value>(exact);
      return static_cast<Value>(exact);
    });
    return fits;
  };
  switch (kind) {
    case Term::Kind::add:
      return with(std::plus());
    case Term::Kind::subtract:
      return with(std::minus());
    case Term::Kind::multiply:
      return with(std::multiplies());
    case Term::Kind::negate:
      return with([](auto a, Value) { return -a; });
    case Term::Kind::min:
      return with([](auto a, Value b) { return std::min<Value>(a, b); });
    case Term::Kind::max:
      return with([](auto a, Value b) { return std::max<Value>(a, b); });
    case Term::Kind::abs:
      return with([](auto a, Value) { return a < 0 ? -a : a; });
    default:
      return with(
          [](auto a, Value) { return from_real(static_cast<double>(static_cast<Value>(a))); });
  }
}

void calculate_bins(Columns operands, std::span<Value> out) {
  const auto bounds = static_cast<Value>(operands.size() - 1);
  for (std::size_t row = 0; row < out.size(); ++row) {
    const double value = to_real(operands.back()[row]);
    Value bin = 0;
    while (bin < bounds && !(to_real(operands[bin][row]) >= std::abs(value))) ++bin;
    out[row] = value < 0 ? -bin : bin;
  }
}

void compare(const Column& column, Columns operands, std::span<Value> out) {
  const auto with = [&](auto relation) {
    if (column.real) {
      apply(operands, out, [&](Value a, Value b) { return relation(to_real(a), to_real(b)); });
    } else {
      apply(operands, out, relation);
    }
  };
  switch (static_cast<Relation>(column.parameter)) {
    case Relation::less:
      return with(std::less());
    case Relation::at_most:
      return with(std::less_equal());
    case Relation::equal:
      return with(std::equal_to());
    case Relation::unequal:
      return with(std::not_equal_to());
    case Relation::at_least:
      return with(std::greater_equal());
    case Relation::greater:
      return with(std::greater());
  }
}

void connect(bool conjunction, Columns operands, std::span<Value> out) {
  const Value neutral = conjunction ? 1 : 0;
  std::ranges::fill(out, neutral);
  for (const Value* operand : operands) {
    for (std::size_t row = 0; row < out.size(); ++row) {
      out[row] = (operand[row] != 0) == conjunction ? out[row] : 1 - neutral;
    }
  }
}

}  // namespace

void calculate_reals(Term::Kind kind, Columns operands, std::span<Value> out) {
  const auto with = [&](auto operation) {
    apply(operands, out,
          [&](Value a, Value b) { return from_real(operation(to_real(a), to_real(b))); });
  };
  switch (kind) {
    case Term::Kind::add:
      return with(std::plus());
    case Term::Kind::subtract:
      return with(std::minus());
    case Term::Kind::multiply:
      return with(std::multiplies());
    case Term::Kind::divide:
      return with(std::divides());
    case Term::Kind::negate:
      return with([](double a, double) { return -a; });
    case Term::Kind::min:
      return with([](double a, double b) { return std::isnan(b) ? b : std::min(a, b); });
    case Term::Kind::max:
      return with([](double a, double b) { return std::isnan(b) ? b : std::max(a, b); });
    case Term::Kind::abs:
      return with([](double a, double) { return std::abs(a); });
    case Term::Kind::log:
      return with([](double a, double) { return std::log(a); });
    case Term::Kind::exp:
      return with([](double a, double) { return std::exp(a); });
    case Term::Kind::pow:
      return with([](double a, double b) { return std::pow(a, b); });
    default:
      return with([](double a, double) { return a; });
  }
}

bool calculate(const Column& column, Columns operands, std::span<Value> out) {
  const auto kind = static_cast<Term::Kind>(column.parameter);
  if (column.kind == Column::Kind::comparison) {
    compare(column, operands, out);
  } else if (column.kind == Column::Kind::negation) {
    apply(operands, out, [](Value a, Value) { return a == 0; });
  } else if (column.kind != Column::Kind::arithmetic) {
    connect(column.kind == Column::Kind::conjunction, operands, out);
  } else if (kind == Term::Kind::bins) {
    calculate_bins(operands, out);
  } else if (column.real) {
    calculate_reals(kind, operands, out);
  } else {
    return calculate_ints(kind, operands, out);
  }
  return true;
}

}  // namespace kumiko
