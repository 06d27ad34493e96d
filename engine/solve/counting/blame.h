#pragma once

#include <span>
#include <string_view>

#include "base/error.h"
#include "engine/ground/grounding.h"

namespace kumiko {

// The error for a world that is too large for exact sums. It shows the formula without which the
// least work would be left, and ends with the advice. `network` is the grounding's own or one from
// separate_stages(), and `matters` is what CircuitCompiler was given.
[[nodiscard]] InputError too_large_to_sum(const Program& program, const Grounding& grounding,
                                          const Network& network, std::span<const double> matters,
                                          const Position& world, std::string_view advice);

}  // namespace kumiko
