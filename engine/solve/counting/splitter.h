#pragma once

// Brings a network into one form for counting, and splits it. Unlike the solver's reduction this
// loses no answer and never reads a score, so the result serves for all weights.

#include <cstdint>
#include <span>
#include <vector>

#include "engine/solve/disjoint_sets.h"
#include "engine/solve/reduction/cliques.h"
#include "engine/solve/reduction/propagation.h"
#include "engine/world/id_index.h"

namespace kumiko::counting {

// Factors of the form "at least `need` of these literals hold".
struct Conditions {
  struct Entry {
    std::uint32_t need;
    std::uint32_t place;  // Of the score that it earns, or kNoId if it is hard.
  };

  void clear() {
    literals.clear();
    entries.clear();
  }
  void close(Entry entry) {
    literals.close();
    entries.push_back(entry);
  }
  [[nodiscard]] std::uint32_t size() const { return entries.size(); }

  Lists<Literal> literals;
  std::vector<Entry> entries;
};

struct Component {
  std::vector<std::uint32_t> origins;  // By variable: its number in the network.
  Conditions conditions;

  [[nodiscard]] std::size_t size() const {
    return origins.size() + conditions.literals.items().size();
  }
};

class Splitter {
 public:
  // Leaves out the scores whose place in `matters` holds zero. `fixed` stands in for the
  // network's own. Gives up if a graph has too many cycles.
  Outcome split(const Network& network, std::span<const Fixed> fixed,
                std::span<const double> matters);

  // The places that every answer earns.
  [[nodiscard]] const std::vector<std::uint32_t>& certain() const { return certain_; }
  [[nodiscard]] std::uint32_t size() const { return variables_.size(); }
  // Valid until the next call.
  const Component& load(std::uint32_t component);

 private:
  void gather_exclusions(const Network& network);
  bool gather_hard_factors(const Network& network, std::span<const Fixed> fixed);
  void add(std::span<const Literal> literals, std::int64_t need, std::uint32_t place);
  void find_components();

  Problem hard_;
  Problem exclusions_;
  Cliques cliques_;
  Propagation propagation_;
  std::vector<Fixed> fixed_;
  Conditions open_;
  std::vector<std::uint32_t> certain_;

  DisjointSets sets_;
  std::vector<std::uint32_t> numbers_;  // By variable: of its component, or within the loaded one.
  Lists<std::uint32_t> variables_;      // By component.
  Lists<std::uint32_t> conditions_;     // By component.
  Component loaded_;
};

}  // namespace kumiko::counting
