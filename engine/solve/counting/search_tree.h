#pragma once

// Arranges choices in a tree whose branches share no link or tally. It is built from the leaves
// up, always by the choice that leaves the least to remember, as in variable elimination. But a
// tally is remembered as one small number, not as the choices behind it.

#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "engine/solve/counting/choice_graph.h"
#include "engine/solve/disjoint_sets.h"

namespace kumiko::counting {

// Nodes are numbered from the leaves up, so the root is the last.
class SearchTree {
 public:
  // False if that takes more than `max_work`. The choice `root` goes last, unless it is kNoId.
  bool build(const ChoiceGraph& graph, Strategy strategy, std::size_t max_work, std::uint32_t root);

  // The choices that share a link with this one.
  [[nodiscard]] std::span<const std::uint32_t> neighbours(std::uint32_t choice) const {
    return neighbours_[choice];
  }

  std::vector<std::uint32_t> choices;  // By node.
  std::vector<std::uint32_t> node_of;  // By choice.
  Lists<std::uint32_t> children;       // By node.
  // By node: the items above it on which its subtree depends. The items are the choices, followed
  // by the tallies.
  Lists<std::uint32_t> contexts;
  Lists<Tallies::Term> terms;  // By choice.
  // Of a search in which every combination of a context's values occurs. Hard factors can make
  // the real work far less.
  double estimated_work = 0;

 private:
  void index(const ChoiceGraph& graph);
  double try_choice(std::uint32_t choice);
  void add_cheapest_first(const ChoiceGraph& graph, std::size_t max_work);
  void enqueue(std::uint32_t choice);
  void requeue_near(const ChoiceGraph& graph, std::uint32_t choice);
  void add_node(const ChoiceGraph& graph, std::uint32_t choice, double cost);

  Lists<std::uint32_t> linked_;      // By choice, with repeats.
  Lists<std::uint32_t> neighbours_;  // The same without.
  std::vector<double> bits_;         // By item: the logarithm of its number of values.
  // By item: the choice's neighbours, or the tally's terms, that are not in the tree yet.
  std::vector<std::uint32_t> left_;
  std::vector<std::uint32_t> last_node_;  // By tally: that of its highest term so far.
  DisjointSets subtrees_;
  std::vector<std::pair<double, std::uint32_t>> queue_;  // A heap, with outdated entries.

  // Of the choice tried last.
  std::vector<std::uint32_t> context_;
  std::vector<std::uint32_t> below_;
  std::vector<std::uint32_t> item_stamps_;
  std::vector<std::uint32_t> node_stamps_;
  std::uint32_t stamp_ = 0;
  std::uint32_t root_ = kNoId;
  std::size_t work_ = 0;
};

}  // namespace kumiko::counting
