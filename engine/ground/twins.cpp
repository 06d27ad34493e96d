#include "engine/ground/twins.h"

#include <bit>
#include <optional>

namespace kumiko {
namespace {

// Numbers the operations of some steps or columns, and gives kAlone to those that occur
// once. `describe(id)` gives nothing for what is never shared.
template <class Describe>
std::vector<std::uint32_t> number_operations(std::size_t count, std::uint32_t first_number,
                                             Describe describe) {
  TupleSet known(4);
  std::vector<std::uint32_t> numbers(count, Twins::kAlone);
  std::vector<std::uint32_t> uses(count);
  for (std::size_t id = 0; id < count; ++id) {
    if (const auto operation = describe(id)) ++uses[numbers[id] = known.insert(*operation)];
  }
  for (std::uint32_t& number : numbers) {
    if (number != Twins::kAlone) number = uses[number] > 1 ? first_number + number : Twins::kAlone;
  }
  return numbers;
}

using Operation = std::optional<std::array<Value, 4>>;

Operation operation_of(const Step& step) {
  if (step.kind == Step::Kind::merge || step.columns.size() > Twins::kMostOperands) return {};
  return {{static_cast<Value>(step.kind), step.parameter, std::ssize(step.columns)}};
}

Operation operation_of(const Plan& plan, const Column& column) {
  using enum Column::Kind;
  if (column.kind == merged || column.kind >= aggregate ||
      column.operands.size() > Twins::kMostOperands) {
    return {};
  }
  // Only fields of the same table can be twins.
  const Value detail = column.kind == field ? plan.steps[column.step].parameter : column.real;
  return {{static_cast<Value>(column.kind), column.parameter, std::ssize(column.operands), detail}};
}

}  // namespace

Twins::Twins(const Plan& plan)
    : of_steps_(number_operations(plan.steps.size(), kCopy + 1,
                                  [&](StepId id) { return operation_of(plan.steps[id]); })),
      of_columns_(
          number_operations(plan.columns.size(), kCopy + 1 + plan.steps.size(),
                            [&](ColumnId id) { return operation_of(plan, plan.columns[id]); })),
      chains_(std::bit_ceil(plan.steps.size() + plan.columns.size() + 1), kNoId),
      shift_(64 - std::countr_zero(chains_.size())) {}

}  // namespace kumiko
