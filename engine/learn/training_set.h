#pragma once

#include <vector>

#include "engine/learn/example.h"
#include "engine/learn/training.h"

namespace kumiko {

// By slot: how often its weight fires, in all and on the gold answers.
struct Firings {
  void add(const Example& example, std::size_t slots);

  std::vector<int> in_all;
  std::vector<int> on_gold;
};

// The training worlds, grounded once, and the weights that they may change.
struct TrainingSet {
  // Grounds in parallel, and adds a slot to the model's weights for each key that turns up. Slots
  // are numbered in the worlds' order, whatever the number of threads.
  TrainingSet(Model& trained, std::vector<World> worlds, const TrainingOptions& options);

  // Puts examples of these worlds after the labelled ones, in place of any that were there. The
  // tables of their hidden and latent predicates hold an answer. The examples lack the constraints
  // that shaped it, so that the weights have to learn what those knew.
  void replace_answered(std::vector<World>& worlds, const TrainingOptions& options);

  [[nodiscard]] bool is_frozen(std::size_t slot) const {
    return slot < frozen.size() && frozen[slot];
  }

  Model& model;
  CompiledModel compiled;
  std::vector<Example> examples;
  std::vector<bool> frozen;  // By slot. Slots past its end may all be learned.
  Firings firings;           // In the labelled worlds, if an option needs them.
  GoldReport report;
};

// From about this many, the weights are most of the memory that training takes.
inline constexpr std::size_t kManySlots = 1'000'000;

// Hands it back to the system. The tables that millions of keys outgrow are too small to reuse.
void release_free_memory();

// By slot.
[[nodiscard]] std::vector<Sign> slot_signs(const Model& model);

}  // namespace kumiko
