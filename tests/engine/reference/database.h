#pragma once

#include "tests/engine/reference/evaluator.h"

namespace kumiko::reference {

// The world's facts, the atoms that its defines give, and the hidden atoms that exist, unnumbered.
[[nodiscard]] Database derive_database(const Model& model, const World& world);

}  // namespace kumiko::reference
