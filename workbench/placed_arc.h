#pragma once

// A document numbers its phrases from its start, and a model from the start of each world. So one
// relation is another atom for each model, or none.

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "runtime/data/plain_atoms.h"

namespace kumiko {

// Why a model could never give some answer.
enum class Obstacle : std::uint8_t { none, label, referent, other_world, domain };

struct PlacedArc {
  std::size_t world = 0;  // The one that decides the relations of its source.
  int source = 0;         // As that world numbers it.
  std::optional<int> target;
  Obstacle obstacle = Obstacle::none;  // Never `domain`, which only grounding can tell.
  PlainAtom atom;                      // Empty if there is an obstacle.
};

// The program and the record, whose worlds are filled, must outlive it.
class ArcPlacer {
 public:
  ArcPlacer(const Program& program, const Record& record);

  // The arc's source must be a phrase of the document.
  [[nodiscard]] PlacedArc place(const Arc& arc) const;

 private:
  [[nodiscard]] std::optional<int> number_of(std::string_view referent, const World& world) const;
  // The hidden predicate that decides relations of this type, or null.
  [[nodiscard]] const Predicate* layer_of(std::string_view type) const;

  const Program& program_;
  const Record& record_;
  std::vector<IndexRange> phrases_;  // By world.
  std::vector<std::size_t> owners_;  // By phrase.
};

}  // namespace kumiko
