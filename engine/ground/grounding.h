#pragma once

#include <vector>

#include "engine/ground/feature_rows.h"

namespace kumiko {

// How many factors of each kind a network has.
struct FactorCounts {
  FactorCounts() = default;
  explicit FactorCounts(const Network& network)
      : clauses(network.clauses.size()),
        constraints(network.constraints.size()),
        graphs(network.graphs.size()),
        pairs(network.pairs.size()),
        counts(network.counts.size()) {}

  [[nodiscard]] std::size_t total() const {
    return clauses + constraints + graphs + pairs + counts;
  }

  std::uint32_t clauses = 0;
  std::uint32_t constraints = 0;
  std::uint32_t graphs = 0;
  std::uint32_t pairs = 0;
  std::uint32_t counts = 0;
};

// One world, grounded.
struct Grounding {
  Network network;
  Scores scores;    // In training, only those that were set by hand.
  CountList gates;  // What the last variables stand for. Each reads only variables before it.
  std::vector<Value> stages;  // Of each atom; empty if the program has no stages.
  // With GroundingOptions::ground_all: each formula that made factors, and where those end.
  std::vector<std::pair<FactorId, FactorCounts>> origins;

  // In training only.
  FeatureRows features;
  Scores losses;  // Of the `gold` factors.

  [[nodiscard]] std::size_t atom_variables() const {
    return network.variable_count() - gates.size();
  }

  // Extends an assignment of the atoms, and perhaps of some gates, to all variables.
  void set_gates(Assignment& values) const {
    const std::size_t known = values.size() - atom_variables();
    for (std::size_t gate = known; gate < gates.size(); ++gate) {
      values.push_back(gates.is_met(gate, values) ? 1 : 0);
    }
  }
};

// Gives the scores a zero for each variable, pair and count that they lack.
inline void fit(Scores& scores, const Network& network) {
  scores.variables.resize(network.variable_count());
  scores.pairs.resize(network.pairs.size());
  scores.counts.resize(network.counts.size());
}

inline void clear(Scores& scores) {
  scores.variables.clear();
  scores.pairs.clear();
  scores.counts.clear();
  scores.constant = 0;
}

}  // namespace kumiko
