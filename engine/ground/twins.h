#pragma once

// Steps and columns that differ in a plan often turn out to be the same in a world. A table that
// has one row for each key leaves the rows as they were, so `stem(p)` after `voice(p)` is `stem(p)`
// after `pos(p)`. The plan cannot know that, but the evaluator sees that both have the very same
// inputs, and works out only the first of such twins.

#include <algorithm>
#include <array>
#include <utility>
#include <vector>

#include "engine/ground/plan.h"
#include "engine/world/rows.h"

namespace kumiko {

class Twins {
 public:
  // More would make each comparison dearer, and such columns are rarely twins.
  static constexpr std::size_t kMostOperands = 3;
  // The operation of what has no possible twin in its plan.
  static constexpr std::uint32_t kAlone = kNoId;
  // The operation that copies a column to the rows of a step below.
  static constexpr std::uint32_t kCopy = 0;

  explicit Twins(const Plan& plan);

  // Equal numbers stand for the same work on whatever the inputs are.
  [[nodiscard]] std::uint32_t operation_of_step(StepId id) const { return of_steps_[id]; }
  [[nodiscard]] std::uint32_t operation_of_column(ColumnId id) const { return of_columns_[id]; }

  // The place for the result of an operation on the rows of a step, which is null the first time.
  // Operands are told apart by their addresses. Valid until the next call.
  [[gnu::always_inline]] const void*& result(std::uint32_t operation, StepId rows,
                                             Columns operands) {
    Key key{static_cast<Value>(std::uint64_t{operation} << 32 | rows)};
    for (std::size_t i = 0; i < operands.size(); ++i)
      key[i + 1] = reinterpret_cast<std::intptr_t>(operands[i]);
    std::uint32_t& first = chains_[hash_of(key) >> shift_];
    for (std::uint32_t id = first; id != kNoId; id = entries_[id].next) {
      if (equal(entries_[id].key.data(), key)) return entries_[id].result;
    }
    entries_.push_back({key, std::exchange(first, entries_.size())});
    return entries_.back().result;
  }

  void clear() {
    if (!entries_.empty()) std::ranges::fill(chains_, kNoId);
    entries_.clear();
  }

 private:
  using Key = std::array<Value, kMostOperands + 1>;
  struct Entry {
    Key key;
    std::uint32_t next;  // In its chain.
    const void* result = nullptr;
  };

  std::vector<std::uint32_t> of_steps_;
  std::vector<std::uint32_t> of_columns_;
  std::vector<Entry> entries_;
  // The plan bounds the number of entries, so this never grows, and is small enough to stay cached.
  std::vector<std::uint32_t> chains_;
  int shift_;
};

}  // namespace kumiko
