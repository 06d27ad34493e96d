#pragma once

// Which stage a factor belongs to: the latest among its variables. It reads those of earlier stages
// as constants.

#include <algorithm>
#include <array>
#include <set>
#include <span>
#include <vector>

#include "engine/ground/grounding.h"

namespace kumiko {

// An atom that is given this stage stands for a formula, as a query does. It takes the latest stage
// among the atoms that hard factors tie it to.
inline constexpr Value kStageOfFormula = INT64_MAX;

class Staging {
 public:
  // Without stages, all is in stage 0.
  void read(const Grounding& grounding);

  [[nodiscard]] std::uint32_t size() const { return stages_.size(); }
  [[nodiscard]] Value operator[](std::uint32_t variable) const { return stages_[variable]; }

  // A variable of the latest stage.
  [[nodiscard]] std::uint32_t latest(std::span<const Literal> literals) const {
    return variable_of(
        std::ranges::max(literals, {}, [&](Literal each) { return stages_[variable_of(each)]; }));
  }

  // A cycle belongs to the latest stage on it, so a graph is checked in each stage that adds edges.
  [[nodiscard]] std::set<Value> stages_of(const AcyclicGraph& graph) const {
    std::set<Value> found;
    for (const AcyclicGraph::Edge& edge : graph.edges) found.insert(stages_[edge.variable]);
    return found;
  }

  // The graph so far. `rename` gives an earlier literal's stand-in, whose variable is fixed as
  // true.
  template <class Rename>
  [[nodiscard]] AcyclicGraph up_to(Value stage, AcyclicGraph graph, Rename&& rename) const {
    std::erase_if(graph.edges, [&](const auto& edge) {
      return stages_[edge.variable] > stage || is_negative(rename(positive(edge.variable)));
    });
    for (AcyclicGraph::Edge& edge : graph.edges) {
      edge.variable = variable_of(rename(positive(edge.variable)));
    }
    return graph;
  }

 private:
  void set_gates(const Grounding& grounding);
  void place_formulas(const Grounding& grounding);

  std::vector<Value> stages_;
};

constexpr std::array<Literal, 2> both(LiteralPair pair) { return {pair.first, pair.second}; }

}  // namespace kumiko
