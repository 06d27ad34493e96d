#pragma once

#include <optional>

#include "engine/world/model.h"

namespace kumiko {

// Supplies the undeclared predicate `eachWord`, which cuts each text of a world into its words:
// eachWord(text, word), or eachWord(text, place, word). Threads may share it.
class TextWords {
 public:
  // The model must outlive it. Throws InputError.
  explicit TextWords(const Model& model);

  // Does nothing if the formulas do not ask for it, or if the world has a table of that name.
  void add_to(World& world) const;

 private:
  const Model& model_;
  std::optional<PredicateId> id_;
};

}  // namespace kumiko
