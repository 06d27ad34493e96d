#pragma once

#include <vector>

#include "workbench/suggest/sample.h"
#include "workbench/suggest/testbed.h"

namespace kumiko::suggestion {

// Of the testbed's worlds, which must hold the model's answers. Throws InputError if no hidden
// predicate has gold atoms.
[[nodiscard]] Sample read_sample(const Testbed& testbed);

// The true atoms of some answers to all of the testbed's records.
[[nodiscard]] TrueAtoms true_atoms_of(const Sample& sample, std::span<const Outcome> outcomes);

}  // namespace kumiko::suggestion
