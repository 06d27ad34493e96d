#pragma once

#include <cstdint>
#include <optional>

#include "engine/world/interruption.h"

namespace kumiko {

enum class SolverChoice : std::uint8_t {
  automatic,  // In-process search for small components, GLPK for the rest.
  glpk,
};

// Follows the search on each world that is hard. Calls for different worlds may overlap.
class SearchObserver {
 public:
  virtual ~SearchObserver() = default;

  // After each round or pass. The score is minus infinity until there is a lawful answer.
  virtual void on_progress(double score, double bound, double seconds) = 0;
  // Once this is requested, the searches that are under way end with their best answers so far.
  [[nodiscard]] virtual Interruption enough() const { return {}; }
};

struct SolverOptions {
  SolverChoice choice = SolverChoice::automatic;
  // Seconds for all that is done for one world.
  // Without it a limit on work applies, which does not depend on the clock.
  std::optional<double> time_limit;
  // It is a fixed part, and a part for each variable and literal of the network as it starts.
  double work_limit = 1e10;
  double work_per_size = 0;
  Interruption interruption;
  SearchObserver* observer = nullptr;
  // Whether scores that are tiny beside others must still decide. Learners do without.
  bool keeps_small_scores = true;
  // Without this, a hard component's search ends soon after its first lawful answer.
  bool seeks_proof = true;

  // Speed-ups, which change no optimal score. SolverChoice::glpk uses only cliques, probing,
  // reuse and annealing.
  bool substitution = true;
  bool dominance = true;
  // The work that branch and bound and elimination may do before GLPK takes a component over, for
  // each unit of its size. 0 turns the method off.
  double search_effort = 100;
  double elimination_effort = 200;
  std::uint32_t least_matching = 2000;  // In variables. Smaller matchings take the usual way.
  bool sequences = true;                // Best-first search along a chain with counts.
  bool trees = true;
  bool tableaus = true;  // Branching on a dense copy of GLPK's relaxation.
  bool cliques = true;
  bool probing = true;  // Asking the separator about the union of the answers so far.
  bool reuse = true;    // Of unchanged components and GLPK's basis, between rounds.

  // For a component that those methods leave open, and that GLPK does not solve at its first try.
  bool uses_glpk = true;
  bool message_passing = true;  // The next four need it.
  bool cycles = true;
  bool cores = true;
  bool branching = true;
  bool neighbourhoods = true;
  bool annealing = true;
  bool partitions = true;
  bool grounds_rest = true;  // Of what was held back, if that is not too much.
  bool subtrees = true;      // Spanning trees as subproblems of message passing and branching.
};

}  // namespace kumiko
