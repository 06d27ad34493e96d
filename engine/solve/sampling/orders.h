#pragma once

// Relations that rank their nodes. Moving a node past several others changes many atoms, and each
// step alone may be unlikely, so there is a move for it. It is checked like any other, so a
// relation need only look like a ranking.

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "engine/ground/network.h"

namespace kumiko::sampling {

// For any two nodes, the network's literal which says that the first comes before the second.
struct Precedences {
  std::uint32_t size;
  std::vector<Literal> literals;  // By first × size + second.
};

// Nothing unless the relation has an atom for any two nodes, and the values rank them.
[[nodiscard]] std::optional<Precedences> as_ranking(const AcyclicGraph& relation,
                                                    const Assignment& values);

// Lists the nodes from the first. False if `is_before(a, b)`, which is asked for a < b, has a
// cycle.
template <class IsBefore>
bool rank_nodes(std::uint32_t size, IsBefore&& is_before, std::vector<std::uint32_t>& nodes) {
  std::vector<std::uint32_t> ranks(size);
  for (std::uint32_t a = 0; a < size; ++a) {
    for (std::uint32_t b = a + 1; b < size; ++b) ++ranks[is_before(a, b) ? b : a];
  }
  nodes.assign(size, size);
  for (std::uint32_t node = 0; node < size; ++node) {
    if (nodes[ranks[node]] != size) return false;
    nodes[ranks[node]] = node;
  }
  return true;
}

}  // namespace kumiko::sampling
