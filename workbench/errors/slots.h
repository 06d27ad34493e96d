#pragma once

// The slots of a page, as its filters see them. The last row is the system's, and any other the
// baseline's.

#include <cstdint>
#include <vector>

#include "workbench/errors/errors.h"

namespace kumiko {

struct Slot {
  std::size_t document = 0;
  std::size_t sentence = 0;
  // Stands for the slot: its first gold mark, or else the system's, or else the baseline's.
  const Mark* mark = nullptr;
  bool is_shown = false;             // By SlotFilter::show.
  std::vector<std::uint32_t> facts;  // About the mark, by their numbers.
};

// Those that pass the filter's label, kind and terms, in the order of the data. Throws UsageError
// for a label or a kind that no mark has.
[[nodiscard]] std::vector<Slot> slots_of(const Page& page, const SlotFilter& filter);

// `row` is the one that is at fault.
[[nodiscard]] SlotFault fault_in(const PageDocument& document, const PageRow& row, const Slot& slot);

// All but its fault.
[[nodiscard]] Mistake describe_slot(const PageDocument& document, const Slot& slot);

}  // namespace kumiko
