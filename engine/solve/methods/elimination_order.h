#pragma once

#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "engine/solve/choices.h"

namespace kumiko {

// Orders choices for dynamic programming, always taking the one whose table is smallest.
class EliminationOrder {
 public:
  // `scopes` are the choices that each factor joins. Returns false as soon as the tables' entries,
  // counted once for each option of the eliminated choice, exceed `max_cost`.
  bool plan(const Choices& choices, const Lists<std::uint32_t>& scopes, double max_cost);

  [[nodiscard]] const std::vector<std::uint32_t>& order() const { return order_; }
  [[nodiscard]] std::uint32_t step_of(std::uint32_t choice) const { return steps_[choice]; }
  // The later choices on which the best option of this one depends.
  [[nodiscard]] std::span<const std::uint32_t> context(std::uint32_t choice) const {
    return neighbours_[choice];
  }
  [[nodiscard]] double cost() const { return cost_; }

 private:
  void enqueue(const Choices& choices, std::uint32_t choice, double max_cost);
  void eliminate(std::uint32_t choice);

  std::vector<std::uint32_t> order_;
  std::vector<std::uint32_t> steps_;
  std::vector<std::vector<std::uint32_t>> neighbours_;  // Sorted.
  std::vector<double> table_sizes_;
  std::vector<std::pair<double, std::uint32_t>> queue_;  // A heap, with outdated entries.
  double cost_ = 0;
};

}  // namespace kumiko
