#pragma once

#include <vector>

#include "engine/learn/example.h"
#include "engine/learn/training.h"

namespace kumiko {

// The training worlds, grounded once, and the weights that they may change.
struct TrainingSet {
  // Grounds in parallel, and adds a slot to the model's weights for each key that turns up. Slots
  // are numbered in the worlds' order, whatever the number of threads.
  TrainingSet(Model& trained, std::vector<World> worlds, const TrainingOptions& options);

  [[nodiscard]] bool is_frozen(std::size_t slot) const {
    return slot < frozen.size() && frozen[slot];
  }

  Model& model;
  CompiledModel compiled;
  std::vector<Example> examples;
  std::vector<bool> frozen;  // By slot. Slots past its end may all be learned.
  GoldReport report;
};

// By slot.
[[nodiscard]] std::vector<Sign> slot_signs(const Model& model);

}  // namespace kumiko
