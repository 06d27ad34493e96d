#pragma once

// In these graphs, an edge whose variable is kNoId is certain.

#include <cstdint>
#include <vector>

#include "engine/ground/network.h"

namespace kumiko::counting {

// Removes nodes without an edge in or without an edge out, for as long as there are any.
void drop_edges_off_cycles(AcyclicGraph& graph);

// Each has an edge, and numbers its own nodes. Directions are ignored.
[[nodiscard]] std::vector<AcyclicGraph> connected_pieces(const AcyclicGraph& graph);

// kNoId if every edge is certain.
[[nodiscard]] std::uint32_t first_variable(const AcyclicGraph& graph);

}  // namespace kumiko::counting
