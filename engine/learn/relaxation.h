#pragma once

#include <vector>

#include "engine/ground/grounding.h"
#include "engine/solve/counting/splitter.h"

namespace kumiko {

// At-most-one groups of atoms, by their numbers in the network. No two share an atom.
struct DisjointGroups {
  // Takes the splitter's groups as far as they fit: those that need a true atom first, then the
  // largest.
  DisjointGroups(counting::Splitter& splitter, std::size_t atom_variables);

  Lists<std::uint32_t> members;
  std::vector<std::uint8_t> required;
};

// The variables alone, with just the disjoint groups as hard factors.
[[nodiscard]] Network only_choices(const Network& network, std::size_t atom_variables);

// A copy, without the features, in which only what is learned ties atoms together. Of the hard
// formulas just the disjoint groups stay, and of the scores set by hand just those on single atoms.
// Variables, pairs and counts keep their numbers.
[[nodiscard]] Grounding without_constraints(const Grounding& grounding);

}  // namespace kumiko
