#pragma once

// Checks that formulas make a relation an equivalence, without grounding them. For each node, the
// grounder is shown an answer that has just the edges at that node. The groundings that this
// violates must ask, of each two such edges, for the third side of their triangle.

#include <cstdint>
#include <vector>

#include "engine/ground/atom_space.h"
#include "engine/ground/network.h"

namespace kumiko {

class TransitivityCheck {
 public:
  TransitivityCheck(const AtomSpace& atoms, PredicateId predicate, const Network& network);

  // Whether the network makes the two atoms equal wherever a pair of nodes has two.
  [[nodiscard]] bool is_symmetric() const;

  [[nodiscard]] std::uint32_t node_count() const { return edges_.size(); }
  // Turns to a node, and lists the atoms at it.
  void start_node(std::uint32_t node, Table& atoms);
  // Notes a grounding whose premises are among those. Returns whether it says more than that the
  // relation is an equivalence, and so has to be grounded after all.
  bool note(Value middle, Value first_end, Value second_end);
  // Whether each two edges at the node have had a grounding.
  [[nodiscard]] bool is_node_covered() const { return uncovered_ == 0; }

  // With one edge for each pair of nodes.
  [[nodiscard]] AcyclicGraph relation() const;

 private:
  // The variables of the atoms towards another node and back, which are 0 if they do not exist.
  struct Edge {
    std::uint32_t other;
    std::uint32_t out = 0;
    std::uint32_t back = 0;
  };

  [[nodiscard]] bool can_hold(std::uint32_t variable) const {
    return variable != 0 && network_.fixed[variable] != Fixed::as_false;
  }

  const Network& network_;
  TupleSet nodes_{1};
  std::vector<std::vector<Edge>> edges_;  // By node, sorted.

  // Of the present node.
  std::vector<std::uint32_t> ranks_;  // By node: its number among the neighbours.
  std::size_t degree_ = 0;
  std::vector<bool> is_covered_;  // By two ranks.
  std::size_t uncovered_ = 0;
};

}  // namespace kumiko
