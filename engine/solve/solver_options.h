#pragma once

#include <cstdint>
#include <optional>

namespace kumiko {

enum class SolverChoice : std::uint8_t {
  automatic,  // In-process search for small components, GLPK for the rest.
  glpk,
};

struct SolverOptions {
  SolverChoice choice = SolverChoice::automatic;
  // Seconds for one world. Without it a limit on work applies, which does not depend on the clock.
  std::optional<double> time_limit;
};

}  // namespace kumiko
