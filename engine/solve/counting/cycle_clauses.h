#pragma once

#include <optional>
#include <span>

#include "engine/ground/network.h"
#include "engine/solve/lists.h"

namespace kumiko::counting {

// For each simple cycle that `fixed` leaves possible, the clause that one of its edges is false.
// Nothing if there are too many to look for.
[[nodiscard]] std::optional<Lists<Literal>> cycle_clauses(const AcyclicGraph& graph,
                                                          std::span<const Fixed> fixed);

}  // namespace kumiko::counting
