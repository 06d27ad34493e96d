#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <span>

#include "engine/solve/lists.h"
#include "engine/world/id_index.h"

namespace kumiko::counting {

// Closes the open list unless an equal one is in the index, and returns the number of the one that
// stays. Items are of four or eight bytes.
template <class Item>
std::uint32_t close_unique(Lists<Item>& lists, IdIndex& index) {
  using Bits = std::conditional_t<sizeof(Item) == 4, std::uint32_t, Value>;
  const std::span<const Item> open = lists.open();
  std::uint64_t hash = 1;
  for (const Item item : open) hash = mix(hash, std::bit_cast<Bits>(item));
  const std::uint32_t id = index.insert(hash, lists.size(), [&](std::uint32_t old) {
    const std::span<const Item> kept = lists[old];
    return std::ranges::equal(kept, open, [](Item a, Item b) { return a == b; });
  });
  id == lists.size() ? lists.close() : lists.discard();
  return id;
}

// Distinct lists of numbers, numbered in the order of arrival.
struct UniqueLists {
  void clear() {
    lists.clear();
    index.clear();
  }
  std::uint32_t close() { return close_unique(lists, index); }

  Lists<std::uint32_t> lists;
  IdIndex index;
};

}  // namespace kumiko::counting
