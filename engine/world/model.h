#pragma once

#include "engine/world/weights.h"
#include "engine/world/world.h"

namespace kumiko {

// Formulas with their constants, global atoms and weights. Worlds point into it, so it stays put.
struct Model {
  explicit Model(Program checked)
      : program(std::move(checked)),
        vocabulary(program),
        globals(program, vocabulary),
        weights(program) {}
  Model(const Model&) = delete;
  Model& operator=(const Model&) = delete;

  Program program;
  Vocabulary vocabulary;
  // The tables of the `global` predicates. After filling it, move its constants to `vocabulary`.
  World globals;
  Weights weights;
};

}  // namespace kumiko
