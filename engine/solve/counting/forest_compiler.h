#pragma once

// Recognises a component that the matrix-tree theorem can sum. Without its acyclic graph, it must
// fall into one part for each node, in which one choice gives the node at most one head. A part may
// hold anything else, such as the labels of its arcs. The only factor across the parts may say that
// just one node has no head within the graph.

#include <cstdint>
#include <vector>

#include "engine/solve/counting/and_or_search.h"
#include "engine/solve/counting/splitter.h"

namespace kumiko::counting {

class ForestCompiler {
 public:
  // Multiplies the circuit by the component. False, with no change to its sum, for any other form.
  bool compile(const Component& component, std::size_t max_work, SumCircuit& circuit);

 private:
  struct Arc {
    std::uint32_t head;
    SumCircuit::Node node;
  };

  bool compile_forest(const Problem& problem, const AcyclicGraph& graph, std::size_t max_work,
                      SumCircuit& circuit);
  bool split_by_node(const Problem& whole);
  bool add_arcs(std::uint32_t node, std::size_t max_work, SumCircuit& circuit);
  bool add_forest(SumCircuit& circuit);

  std::uint32_t node_count_ = 0;
  Lists<AcyclicGraph::Edge> edges_;  // By the node that takes `from` as its head.
  std::vector<std::uint32_t> tops_;  // The group across the parts, if there is one.
  Problem problem_;
  Components parts_;
  AndOrSearch search_;
  CircuitPass pass_;
  Lists<Arc> arcs_;  // By node.
};

}  // namespace kumiko::counting
