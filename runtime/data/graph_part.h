#pragma once

#include <string>
#include <vector>

#include "engine/world/world.h"

namespace kumiko {

// One world can serve for training and for testing if its labels are divided. An atom is a label of
// the node that is its first argument.
struct GraphPart {
  std::vector<std::string> predicates;  // The hidden ones whose atoms are divided.
  std::vector<std::string> labelled;    // The nodes whose labels are learned from or scored.
  std::vector<std::string> given;       // Those whose labels are evidence.

  // Takes all other labels out of a world that was read with its gold atoms. Throws UsageError.
  void apply(const Program& program, World& world) const;
};

}  // namespace kumiko
