#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "engine/solve/disjoint_sets.h"
#include "engine/solve/problem.h"
#include "engine/world/id_index.h"

namespace kumiko {

// Numbers the connected parts of a set of variables, and the variables within each part, both in
// the order of the variables.
class Connections {
 public:
  void start(std::uint32_t variable_count) {
    sets_.reset(variable_count);
    parts_.assign(variable_count, kNoId);
  }
  void join(std::uint32_t first, std::uint32_t second) {
    parts_[first] = parts_[second] = 0;
    sets_.join(first, second);
  }
  // Returns the number of parts. A variable that was never joined, even to itself, is in none.
  std::uint32_t finish();

  [[nodiscard]] std::uint32_t part_of(std::uint32_t variable) const { return parts_[variable]; }
  [[nodiscard]] std::uint32_t number(std::uint32_t variable) const { return numbers_[variable]; }
  [[nodiscard]] Literal renamed(Literal literal) const {
    return positive(numbers_[variable_of(literal)]) | (literal & 1);
  }

 private:
  DisjointSets sets_;
  std::vector<std::uint32_t> parts_;    // By variable.
  std::vector<std::uint32_t> numbers_;  // By variable.
  std::vector<std::uint32_t> sizes_;    // By part.
};

// Splits a problem into parts that share no factor.
class Components {
 public:
  // Takes the problem apart. Variables in no factor join no component and are listed in `loose`.
  // The edges of each of `graphs` stay together, but for those whose variable is kNoId.
  void split(Problem& problem, std::span<const AcyclicGraph> graphs = {});

  void clear() { count_ = 0; }

  [[nodiscard]] std::span<Problem> parts() { return {parts_.data(), count_}; }
  // Where the variables of the problem that was split have gone.
  [[nodiscard]] const Connections& connections() const { return connections_; }

  struct Loose {
    std::uint32_t origin;
    double score;
  };
  [[nodiscard]] const std::vector<Loose>& loose() const { return loose_; }

 private:
  void connect(const Problem& problem, std::span<const AcyclicGraph> graphs);
  void deal_factors(const Problem& problem);

  std::vector<Problem> parts_;  // Those past `count_` only keep their memory.
  std::size_t count_ = 0;
  std::vector<Loose> loose_;
  Connections connections_;
};

}  // namespace kumiko
