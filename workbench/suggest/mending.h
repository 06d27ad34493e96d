#pragma once

#include <span>

#include "workbench/suggest/suggest.h"
#include "workbench/suggest/testbed.h"

namespace kumiko::suggestion {

// Of the worlds whose answers got better, the one that is quickest to take in. `before` has all of
// the testbed's records, and `after` the given ones.
[[nodiscard]] Mending clearest_mending(const Testbed& testbed, std::span<const Outcome> before,
                                       std::span<const std::size_t> records,
                                       std::span<const Outcome> after);

}  // namespace kumiko::suggestion
