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
  double work_limit = 2e10;

  // Speed-ups, which change no optimal score. SolverChoice::glpk does without all but the last.
  bool substitution = true;
  bool dominance = true;
  std::int64_t search_nodes = 4000;  // For a component; 0 turns branch and bound off.
  double elimination_cost = 200;     // Table entries for each unit of a component's size.
  bool reuse = true;                 // Of unchanged components and GLPK's basis, between rounds.
};

}  // namespace kumiko
