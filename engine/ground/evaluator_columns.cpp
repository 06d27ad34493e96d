// The evaluator's columns: what the rows hold.

#include <algorithm>
#include <numeric>

#include "engine/ground/arithmetic.h"
#include "engine/ground/evaluator.h"
#include "engine/ground/tape.h"
#include "engine/world/watch.h"

namespace kumiko {
namespace {

[[noreturn]] void refuse_overflow() { throw GroundingFault("an Int does not fit in 64 bits"); }

[[noreturn]] void refuse_atoms() {
  throw GroundingFault("this brings the hidden atoms past the limit of " +
                       std::to_string(kMaxGroundings));
}

// Rows with the same key, such as the features of one word, tend to come together.
template <class LookUp>
void look_up_by_runs(Columns keys, std::span<Value> out, LookUp look_up) {
  for_each_tuple(keys, out.size(), [&](std::size_t row, const auto& key) {
    bool is_new = row == 0;
    for (std::size_t i = 0; i < key.size() && !is_new; ++i) is_new = key[i] != keys[i][row - 1];
    out[row] = is_new ? look_up(key) : out[row - 1];
  });
}

}  // namespace

Columns Evaluator::columns(StepId step, std::span<const ColumnId> ids) {
  const auto** values = arena_.allocate<const Value*>(ids.size());
  for (std::size_t i = 0; i < ids.size(); ++i) values[i] = column(step, ids[i]);
  return {values, ids.size()};
}

const Value* Evaluator::carry(StepId step, ColumnId id) {
  const StepId target = steps_[step].same_as;
  const std::size_t size = steps_[step].size;
  ColumnState& state = columns_[id];
  if (size == 0) return arena_.allocate<Value>(0);
  if (state.copied_for == target) return state.copy;
  const Column& definition = plan_.columns[id];
  if (state.values == nullptr) {
    state.values = compute(id);
    state.rows_of = steps_[definition.step].same_as;
  }
  if (size > kStepsBetweenCheckpoints) checkpoint();
  if (state.rows_of == target) return state.values;

  const Value* const source = state.values;
  const void* copy = twins_.result(Twins::kCopy, target, {&source, 1});
  if (copy == nullptr) {
    auto* values = arena_.allocate<Value>(size);
    if (steps_[definition.step].size == 1) {
      std::fill_n(values, size, *source);
    } else {
      const Value* above = column(plan_.steps[target].parent, id);
      const std::uint32_t* parents = steps_[target].parents;
      for (std::size_t row = 0; row < size; ++row) values[row] = above[parents[row]];
    }
    copy = twins_.result(Twins::kCopy, target, {&source, 1}) = values;
  }
  state.copied_for = target;
  return state.copy = static_cast<const Value*>(copy);
}

const Value* Evaluator::add_atom_blocks(StepId step, ColumnId id) {
  const Column& definition = plan_.columns[id];
  auto* blocks = arena_.allocate<Value>(steps_[step].size);
  look_up_by_runs(columns(step, definition.operands), {blocks, steps_[step].size},
                  [&](const auto& key) {
                    const std::uint32_t block = context_.atoms.add_block(definition.parameter, key);
                    if (block > kMaxGroundings) refuse_atoms();
                    return block;
                  });
  if (same_as(step) == same_as(definition.step))
    columns_[id] = {.values = blocks, .rows_of = same_as(step)};
  return blocks;
}

const Value* Evaluator::compute(ColumnId id) {
  const Column& column = plan_.columns[id];
  const StepState& step = steps_[column.step];
  const auto fresh = [&] { return std::span(arena_.allocate<Value>(step.size), step.size); };
  if (column.kind == Column::Kind::merged || column.kind >= Column::Kind::aggregate) {
    const std::span out = fresh();
    column.kind == Column::Kind::merged ? read_rows(column, out) : aggregate(column, out);
    return out.data();
  }
  const Columns operands = columns(column.step, column.operands);
  const void** twin = nullptr;
  if (const std::uint32_t operation = twins_.operation_of_column(id); operation != Twins::kAlone) {
    // A field has no operand, and is known by what its step matched.
    const auto* matches = reinterpret_cast<const Value*>(step.matches);
    twin = &twins_.result(operation, step.same_as,
                          column.kind == Column::Kind::field ? Columns(&matches, 1) : operands);
    if (*twin != nullptr) return static_cast<const Value*>(*twin);
  }
  const std::span out = fresh();
  if (column.kind < Column::Kind::arithmetic) {
    read_rows(column, out);
  } else if (column.kind >= Column::Kind::contains) {
    look_up(column, operands, out);
  } else if (column.real && context_.tape != nullptr) {
    context_.tape->compute(column, operands, out);
  } else if (!calculate(column, operands, out)) {
    refuse_overflow();
  }
  if (twin != nullptr) *twin = out.data();
  return out.data();
}

void Evaluator::read_rows(const Column& column, std::span<Value> out) {
  const Step& step = plan_.steps[column.step];
  const std::uint32_t* matches = steps_[column.step].matches;
  if (column.kind == Column::Kind::field && step.kind == Step::Kind::join) {
    const Table& table = context_.database.index(step.parameter).table();
    const Value* cells = table.cells().data() + column.parameter;
    const std::size_t arity = table.arity();
    for (std::size_t row = 0; row < out.size(); ++row) out[row] = cells[matches[row] * arity];
  } else if (column.kind == Column::Kind::field) {
    std::copy_n(matches, out.size(), out.begin());
  } else if (column.kind == Column::Kind::merged) {
    auto* const all = arena_.allocate<Value>(out.size());
    Value* end = all;
    for (std::size_t i = 0; i < step.branches.size(); ++i) {
      end = std::copy_n(this->column(step.branches[i], column.operands[i]),
                        steps_[step.branches[i]].size, end);
    }
    for (std::size_t row = 0; row < out.size(); ++row) out[row] = all[matches[row]];
  } else if (column.kind == Column::Kind::row) {
    std::iota(out.begin(), out.end(), 0);
  } else if (column.kind == Column::Kind::type_size) {
    std::ranges::fill(out, context_.world->type_size(column.parameter));
  } else {
    std::ranges::fill(out, column.parameter);
  }
}

void Evaluator::look_up(const Column& column, Columns operands, std::span<Value> out) {
  const auto id = static_cast<std::uint32_t>(column.parameter);
  if (column.kind == Column::Kind::weight_block) {
    context_.weights.find_blocks(id, operands, out);
  } else if (column.kind == Column::Kind::text) {
    for (std::size_t row = 0; row < out.size(); ++row)
      out[row] = context_.world->text_value(id, operands[0][row]);
  } else if (column.kind == Column::Kind::atom_block) {
    look_up_by_runs(operands, out,
                    [&](const auto& key) { return context_.atoms.find_block(id, key); });
  } else if (column.kind == Column::Kind::atom_literal) {
    const Fixed* fixed = context_.fixed.data();
    for (std::size_t row = 0; row < out.size(); ++row) {
      const Value variable = operands[0][row] == 0 ? 0 : operands[0][row] + operands[1][row];
      const Literal constant = fixed[variable] == Fixed::as_true ? kTrue : kFalse;
      out[row] = fixed[variable] == Fixed::open ? positive(variable) : constant;
    }
  } else if (column.kind == Column::Kind::contains) {
    const Index& index = context_.database.index(id);
    auto* groups = arena_.allocate<std::uint32_t>(out.size());
    index.find(operands, out.size(), groups);
    for (std::size_t row = 0; row < out.size(); ++row)
      out[row] = index.size_of(groups[row]) > 0 ? 1 : 0;
  } else {
    for (std::size_t row = 0; row < out.size(); ++row)
      out[row] = context_.weights.listed[operands[0][row]];
  }
}

void Evaluator::aggregate(const Column& column, std::span<Value> out) {
  const std::size_t size = rows(column.inner);
  const Columns inner = columns(column.inner, column.operands);
  const Value* owners = inner[0];
  const auto kind = static_cast<Term::Kind>(column.parameter);
  std::ranges::fill(out, 0);
  if (column.kind == Column::Kind::group_end || kind == Term::Kind::count) {
    for (std::size_t row = 0; row < size; ++row) ++out[owners[row]];
    if (column.kind == Column::Kind::group_end)
      std::partial_sum(out.begin(), out.end(), out.begin());
    return;
  }
  for (std::size_t row = 0; row < size; ++row) {
    Value& total = out[owners[row]];
    const Value value = inner[1][row];
    if (row == 0 || owners[row] != owners[row - 1]) {
      total = value;
    } else if (column.real && context_.tape != nullptr) {
      const Term::Kind extreme = kind == Term::Kind::least ? Term::Kind::min : Term::Kind::max;
      total =
          context_.tape->apply(kind == Term::Kind::sum ? Term::Kind::add : extreme, total, value);
    } else if (kind != Term::Kind::sum) {
      const bool is_less = column.real ? to_real(value) < to_real(total) : value < total;
      if (is_less == (kind == Term::Kind::least)) total = value;
    } else if (column.real) {
      total = from_real(to_real(total) + to_real(value));
    } else if (__builtin_add_overflow(total, value, &total)) {
      refuse_overflow();
    }
  }
}

}  // namespace kumiko
