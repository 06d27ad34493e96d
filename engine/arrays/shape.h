#pragma once

// A world that is grounded but for its numbers, and so serves all worlds of its pattern.

#include <cstdint>
#include <optional>
#include <vector>

#include "engine/ground/tracer.h"
#include "engine/solve/counting/sum_circuit.h"
#include "engine/solve/dense/dense_form.h"

namespace kumiko {

struct Shape {
  enum class Kind : std::uint8_t {
    unsuited,  // Each such world is better grounded by itself.
    infeasible,
    dense,
    network,  // Any other. Its cells are the places of its ScoreLayout, and `form` has only scores.
  };
  // The hidden or latent atoms of one predicate, with the cell that each earns if it is true.
  struct Atoms {
    Table arguments;
    std::vector<std::uint32_t> cells;
  };

  Shape() = default;
  // Of the world that was traced last. A network gets a circuit only `for_sums`.
  Shape(const Tracer& tracer, bool for_sums);

  Kind kind = Kind::unsuited;
  Calculation calculation;
  DenseForm form;
  std::vector<Atoms> atoms;  // By predicate.

  // Of a network.
  Grounding grounding;
  bool could_hold_back = false;
  std::vector<double> matters;        // By cell, if it is for sums. See CircuitCompiler.
  std::optional<SumCircuit> circuit;  // If there is a quick exact sum.

  [[nodiscard]] bool serves_sums() const { return kind != Kind::network || !matters.empty(); }
  [[nodiscard]] std::size_t bytes() const;
};

}  // namespace kumiko
