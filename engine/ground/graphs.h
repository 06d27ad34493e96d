#pragma once

#include "engine/ground/atom_space.h"

namespace kumiko {

// An edge for each existing atom, from its first argument to its second.
[[nodiscard]] AcyclicGraph graph_of(const AtomSpace& atoms, PredicateId predicate);

[[nodiscard]] bool has_cycle(const AcyclicGraph& graph, const Assignment& values);

}  // namespace kumiko
