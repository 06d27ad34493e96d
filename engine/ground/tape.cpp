#include "engine/ground/tape.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <ranges>

#include "engine/ground/arithmetic.h"
#include "engine/ground/world_limits.h"

namespace kumiko {
namespace {

double number_behind(Value operand, std::span<const double> numbers) {
  return Calculation::is_mark(operand) ? numbers[Calculation::index_of(operand)] : to_real(operand);
}

// The derivatives of the result by each operand. At a corner, they are the mean of both sides.
std::array<double, 2> slopes_of(Term::Kind kind, double a, double b, double result) {
  switch (kind) {
    case Term::Kind::add:
      return {1, 1};
    case Term::Kind::subtract:
      return {1, -1};
    case Term::Kind::multiply:
      return {b, a};
    case Term::Kind::divide:
      return {1 / b, -result / b};
    case Term::Kind::negate:
      return {-1, 0};
    case Term::Kind::min:
    case Term::Kind::max:
      if (a == b) return {0.5, 0.5};
      return {result == a ? 1.0 : 0.0, result == b ? 1.0 : 0.0};
    case Term::Kind::abs:
      return {a == 0 ? 0 : std::copysign(1.0, a), 0};
    case Term::Kind::log:
      return {1 / a, 0};
    case Term::Kind::exp:
      return {result, 0};
    case Term::Kind::pow:
      return {b == 0 ? 0 : b * std::pow(a, b - 1), result == 0 ? 0 : result * std::log(a)};
    default:
      return {1, 0};
  }
}

}  // namespace

bool Calculation::run(std::vector<double>& numbers) const {
  constexpr std::uint32_t kAtOnce = 256;
  std::array<Value, kAtOnce> left;
  std::array<Value, kAtOnce> right;
  bool is_within = true;
  for (const auto [kind, first, size] : batches_) {
    for (std::uint32_t done = 0; done < size; done += kAtOnce) {
      const std::span results(left.data(), std::min(kAtOnce, size - done));
      for (std::size_t i = 0; i < results.size(); ++i) {
        left[i] = from_real(number_behind(left_[first + done + i], numbers));
        right[i] = from_real(number_behind(right_[first + done + i], numbers));
      }
      calculate_reals(kind, std::array<const Value*, 2>{left.data(), right.data()}, results);
      for (const Value result : results) {
        is_within &= std::abs(numbers.emplace_back(to_real(result))) <= kMaxScore;
      }
    }
  }
  return is_within;
}

void Calculation::differentiate(std::span<const double> numbers,
                                std::span<double> derivatives) const {
  const std::size_t inputs = numbers.size() - left_.size();
  for (const auto& batch : std::views::reverse(batches_)) {
    for (std::uint32_t i = batch.first; i < batch.first + batch.size; ++i) {
      const double derivative = derivatives[inputs + i];
      if (derivative == 0) continue;
      const auto [by_left, by_right] =
          slopes_of(batch.kind, number_behind(left_[i], numbers), number_behind(right_[i], numbers),
                    numbers[inputs + i]);
      if (is_mark(left_[i])) derivatives[index_of(left_[i])] += derivative * by_left;
      if (is_mark(right_[i])) derivatives[index_of(right_[i])] += derivative * by_right;
    }
  }
}

void Tape::start(std::span<const double> inputs) {
  calculation_ = {};
  numbers_.assign(inputs.begin(), inputs.end());
  input_count_ = inputs.size();
  operations_.clear();
  has_compared_ = has_overflowed_ = false;
}

Value Tape::apply(Term::Kind kind, Value left, Value right) {
  const std::array reals{plain(left), plain(right)};
  Value result = 0;
  calculate_reals(kind, std::array{reals.data(), &reals[1]}, {&result, 1});
  if (!Calculation::is_mark(left) && !Calculation::is_mark(right)) return result;
  if (!(std::abs(to_real(result)) <= kMaxScore)) {
    // An infinity stays what it is, whatever is added to it.
    const bool is_sum = kind == Term::Kind::add || kind == Term::Kind::subtract;
    has_overflowed_ |= !is_sum || std::isfinite(to_real(result));
    return result;
  }
  const std::uint32_t id = operations_.insert(std::array{static_cast<Value>(kind), left, right});
  if (id == calculation_.left_.size()) {
    std::vector<Calculation::Batch>& batches = calculation_.batches_;
    const auto is_in_last = [&](Value operand) {
      return Calculation::is_mark(operand) &&
             Calculation::index_of(operand) >= input_count_ + batches.back().first;
    };
    if (batches.empty() || batches.back().kind != kind || is_in_last(left) || is_in_last(right)) {
      batches.push_back({kind, id, 0});
    }
    ++batches.back().size;
    calculation_.left_.push_back(left);
    calculation_.right_.push_back(right);
    numbers_.push_back(to_real(result));
  }
  return Calculation::mark(input_count_ + id);
}

void Tape::compute(const Column& column, Columns operands, std::span<Value> out) {
  const auto kind = static_cast<Term::Kind>(column.parameter);
  if (column.kind == Column::Kind::arithmetic && kind != Term::Kind::bins) {
    for_each_step(out.size(), [&](std::size_t row) {
      out[row] = apply(kind, operands.front()[row], operands.back()[row]);
    });
    return;
  }
  std::vector<std::vector<Value>> reals;
  std::vector<const Value*> columns;
  for (const Value* operand : operands) {
    std::vector<Value>& own = reals.emplace_back(operand, operand + out.size());
    has_compared_ |= std::ranges::any_of(own, Calculation::is_mark);
    for (Value& value : own) value = plain(value);
    columns.push_back(own.data());
  }
  calculate(column, columns, out);
}

}  // namespace kumiko
