#pragma once

#include <array>
#include <span>
#include <vector>

#include "engine/solve/counting/forest_compiler.h"
#include "engine/solve/counting/score_layout.h"

namespace kumiko {

// Records the sum over a network's answers as a circuit, component by component. It gives up on a
// component whose structure promises too much work, in about the time that it takes to read it.
// Keep one for each thread: it reuses its memory, and what it compiled before never changes a
// result.
//
// Spans of numbers follow the network's ScoreLayout. Scores that hold zero in `matters`
// are left out of the circuit.
class CircuitCompiler {
 public:
  Outcome compile(const Network& network, std::span<const double> matters, SumCircuit& circuit);

  struct Rest {
    std::span<const AcyclicGraph> equivalences;
    double effort = 1;  // The share of the usual work that a sum may take. With 0, none is tried.
    bool is_one_component = false;
  };
  // Sums the components that it can, and lists the others, which are valid until the next call.
  // False if there is plainly no answer.
  bool compile_some(const Network& network, std::span<const double> matters, const Rest& rest,
                    SumCircuit& circuit, std::vector<counting::Component>& left);

  // Only the answers that tie for the most `gains`, whose places all have to matter. `witness` is
  // some answer; where it has every gain there is, less is left to search.
  Outcome compile_best(const Network& network, std::span<const double> matters,
                       std::span<const double> gains, const Assignment& witness,
                       SumCircuit& circuit);

 private:
  enum class Trees : std::uint8_t { by_determinant, by_search };

  bool start(const Network& network, const counting::Splitter::Request& request,
             SumCircuit& circuit);
  Outcome add_all(Trees trees, SumCircuit& circuit);
  Outcome add(const counting::Component& component, Trees trees, SumCircuit& circuit);
  counting::AndOrSearch* search(const Problem& component);

  double effort_ = 1;
  counting::Splitter splitter_;
  counting::ForestCompiler forests_;
  std::array<counting::AndOrSearch, 3> searches_;
  CircuitPass pass_;
  SumCircuit unpruned_;
};

}  // namespace kumiko
