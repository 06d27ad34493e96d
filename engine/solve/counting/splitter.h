#pragma once

// Reduces a network and splits it into components, as the solver does, but without losing an answer
// or reading a score. So the result serves sums and samples, for all weights.

#include <cstdint>
#include <span>
#include <vector>

#include "engine/solve/components.h"
#include "engine/solve/reduction/reduction.h"

namespace kumiko::counting {

struct Component {
  // It has no products, and its numbers only say which variables matter and which counts are hard.
  // The score of a variable has its origin as its place.
  const Problem& problem;
  // Over the problem's variables, with kNoId for an edge that is certain. Each is connected.
  std::span<const AcyclicGraph> graphs;        // Those that must be acyclic.
  std::span<const AcyclicGraph> equivalences;  // See Omissions.
};

class Splitter {
 public:
  struct Request {
    std::span<const double> matters;  // Scores whose place holds zero are left out.
    const CountList* also = nullptr;  // Further hard counts.
    std::span<const AcyclicGraph> equivalences;
    bool is_one_component = false;
  };
  // False if there is plainly no answer.
  bool split(const Network& network, const Request& request);

  // The places that every answer earns.
  [[nodiscard]] const std::vector<std::uint32_t>& certain() const { return certain_; }
  // Open variables that are in no component.
  [[nodiscard]] const std::vector<Components::Loose>& loose() const { return components_.loose(); }
  [[nodiscard]] std::uint32_t size() const { return graphs_.size(); }
  [[nodiscard]] Component operator[](std::uint32_t component) {
    return {components_.parts()[component], graphs_[component], equivalences_[component]};
  }

 private:
  void add_weighted(std::span<const Literal> literals, std::int64_t need, std::uint32_t place);
  [[nodiscard]] AcyclicGraph reduced(AcyclicGraph graph) const;
  void deal(std::span<AcyclicGraph> pieces, std::vector<std::vector<AcyclicGraph>>& by_component);
  bool split_with_graphs(const Network& network, const Request& request);

  Reduction reduction_{{.substitution = false, .dominance = false}};
  Components components_;
  Scores zeros_;
  Assignment values_;                   // Of the variables that the reduction has fixed.
  std::vector<std::uint32_t> numbers_;  // Of the others in the reduced problem, or else kNoId.
  std::vector<std::uint32_t> certain_;
  // By component.
  std::vector<std::vector<AcyclicGraph>> graphs_;
  std::vector<std::vector<AcyclicGraph>> equivalences_;
};

}  // namespace kumiko::counting
