// The evaluator's steps: which rows there are.

#include <fmt/core.h>

#include <algorithm>
#include <numeric>
#include <utility>

#include "engine/ground/evaluator.h"
#include "engine/world/watch.h"

namespace kumiko {

Evaluator::Evaluator(const Plan& plan, GroundingContext& context)
    : plan_(plan),
      context_(context),
      steps_(plan.steps.size()),
      columns_(plan.columns.size()),
      twins_(plan) {}

void Evaluator::reset() {
  arena_.reset();
  twins_.clear();
  for (StepState& step : steps_) step.same_as = kNoId;
  std::ranges::fill(columns_, ColumnState{});
  steps_[kRootStep] = {.same_as = kRootStep, .size = 1};
  row_limit_ = kMaxGroundings;
}

bool Evaluator::has_at_most(std::size_t most, StepId step) {
  bool has_few = true;
  row_limit_ = most;
  try {
    rows(step);
  } catch (const TooManyGroundings&) {
    has_few = false;
  }
  row_limit_ = kMaxGroundings;
  return has_few;
}

// A step that keeps each parent row once leaves `parents` null, and shares its parent's columns.
void Evaluator::run(StepId id) {
  const Step& step = plan_.steps[id];
  StepState state{.size = static_cast<std::uint32_t>(rows(step.parent))};
  if (state.size > kStepsBetweenCheckpoints) checkpoint();
  const StepId input = steps_[step.parent].same_as;
  const std::uint32_t operation = twins_.operation_of_step(id);
  if (state.size > 0 && operation != Twins::kAlone) {
    const Columns operands = columns(step.parent, step.columns);
    const void*& twin = twins_.result(operation, input, operands);
    // A twin that was refused for its size has no rows.
    const auto* known = static_cast<const StepState*>(std::exchange(twin, &steps_[id]));
    if (known != nullptr && known->same_as != kNoId) {
      if (known->size > state.size) check_size(known->size);
      steps_[id] = *known;
      return;
    }
  }
  if (state.size > 0) work_out(step, state);
  state.same_as = state.parents == nullptr ? input : id;
  steps_[id] = state;
}

void Evaluator::work_out(const Step& step, StepState& state) {
  switch (step.kind) {
    case Step::Kind::join:
      return join(step, state);
    case Step::Kind::range:
      return range(step, state);
    case Step::Kind::span:
      return span(step, state);
    case Step::Kind::filter:
      return filter(step, state);
    case Step::Kind::distinct:
      return distinct(step, state);
    default:
      return merge(step, state);
  }
}

void Evaluator::check_size(std::size_t rows) const {
  if (rows > row_limit_) {
    throw TooManyGroundings(
        rows, fmt::format("this needs {} groundings, and the limit is {}", rows, row_limit_));
  }
}

void Evaluator::join(const Step& step, StepState& state) {
  const Index& index = context_.database.index(step.parameter);
  const std::size_t inputs = state.size;
  auto* groups = arena_.allocate<std::uint32_t>(inputs);
  index.find(columns(step.parent, step.columns), inputs, groups);
  std::size_t total = 0;
  std::uint32_t not_one = 0;
  for (std::size_t row = 0; row < inputs; ++row) {
    total += index.size_of(groups[row]);
    not_one |= index.size_of(groups[row]) ^ 1;
  }
  if (not_one == 0) {
    for (std::size_t row = 0; row < inputs; ++row) groups[row] = *index.rows_of(groups[row]);
    state.matches = groups;
    return;
  }
  check_size(total);
  auto* parents = arena_.allocate<std::uint32_t>(total);
  auto* matches = arena_.allocate<std::uint32_t>(total);
  state = {.size = static_cast<std::uint32_t>(total), .parents = parents, .matches = matches};
  for (std::size_t row = 0; row < inputs; ++row) {
    for (const std::uint32_t match :
         std::span(index.rows_of(groups[row]), index.size_of(groups[row]))) {
      *parents++ = row;
      *matches++ = match;
    }
  }
}

void Evaluator::range(const Step& step, StepState& state) {
  const std::size_t inputs = state.size;
  const std::size_t width = context_.world->type_size(step.parameter);
  check_size(inputs * width);
  auto* parents = arena_.allocate<std::uint32_t>(inputs * width);
  auto* values = arena_.allocate<std::uint32_t>(inputs * width);
  state = {
      .size = static_cast<std::uint32_t>(inputs * width), .parents = parents, .matches = values};
  for (std::size_t row = 0; row < inputs; ++row) {
    for (std::size_t value = 0; value < width; ++value) {
      *parents++ = row;
      *values++ = value;
    }
  }
}

void Evaluator::span(const Step& step, StepState& state) {
  const std::size_t inputs = state.size;
  const Columns ends = columns(step.parent, step.columns);
  const auto width = [&](std::size_t row) -> std::size_t {
    if (ends[1][row] < ends[0][row]) return 0;
    const std::uint64_t gap = static_cast<std::uint64_t>(ends[1][row]) - ends[0][row];
    return std::min<std::uint64_t>(gap, UINT32_MAX) + 1;
  };
  std::size_t total = 0;
  for (std::size_t row = 0; row < inputs; ++row) total += width(row);
  check_size(total);
  auto* parents = arena_.allocate<std::uint32_t>(total);
  auto* offsets = arena_.allocate<std::uint32_t>(total);
  state = {.size = static_cast<std::uint32_t>(total), .parents = parents, .matches = offsets};
  for (std::size_t row = 0; row < inputs; ++row) {
    for (std::size_t offset = 0, end = width(row); offset < end; ++offset) {
      *parents++ = row;
      *offsets++ = offset;
    }
  }
}

void Evaluator::filter(const Step& step, StepState& state) {
  const Value* truth = column(step.parent, step.columns[0]);
  const std::size_t inputs = state.size;
  auto* parents = arena_.allocate<std::uint32_t>(inputs);
  std::uint32_t kept = 0;
  for (std::size_t row = 0; row < inputs; ++row) {
    parents[kept] = row;
    kept += truth[row] != 0 ? 1 : 0;
  }
  if (kept < inputs) state = {.size = kept, .parents = parents};
}

void Evaluator::distinct(const Step& step, StepState& state) {
  const Columns identity = columns(step.parent, step.columns);
  const auto cell = [=](std::size_t row, std::size_t i) { return identity[i][row]; };
  if (FirstRows::rise(state.size, identity.size(), cell)) return;
  auto* parents = arena_.allocate<std::uint32_t>(state.size);
  const std::size_t kept = identity.size() == 2
                               ? first_rows_.find(state.size, 2, cell, parents)
                               : first_rows_.find(state.size, identity.size(), cell, parents);
  if (kept < state.size) state = {.size = static_cast<std::uint32_t>(kept), .parents = parents};
}

// A counting sort by parent row. A match numbers the rows of all branches, one after another.
void Evaluator::merge(const Step& step, StepState& state) {
  const std::size_t inputs = state.size;
  auto* starts = arena_.allocate<std::uint32_t>(inputs + 1);
  std::fill_n(starts, inputs + 1, 0);
  const auto for_each_parent = [&](auto visit) {
    for (std::size_t i = 0; i < step.branches.size(); ++i) {
      const std::size_t size = rows(step.branches[i]);
      for (const Value parent : std::span(column(step.branches[i], step.columns[i]), size))
        visit(parent);
    }
  };
  std::size_t total = 0;
  for (const StepId branch : step.branches) total += rows(branch);
  check_size(total);
  for_each_parent([&](Value parent) { ++starts[parent + 1]; });
  std::partial_sum(starts, starts + inputs + 1, starts);
  auto* parents = arena_.allocate<std::uint32_t>(total);
  auto* matches = arena_.allocate<std::uint32_t>(total);
  std::uint32_t match = 0;
  for_each_parent([&](Value parent) {
    parents[starts[parent]] = parent;
    matches[starts[parent]++] = match++;
  });
  state = {.size = static_cast<std::uint32_t>(total), .parents = parents, .matches = matches};
}

}  // namespace kumiko
