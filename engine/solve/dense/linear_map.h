#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "engine/ground/tracer.h"

namespace kumiko {

// Gives the cells of a structure their scores, as sums of a tape's numbers.
class LinearMap {
 public:
  [[nodiscard]] std::uint32_t size() const { return constants_.size(); }
  // Appends cells with this score, which may be minus infinity.
  void grow(std::size_t cells, double score) { constants_.resize(size() + cells, score); }
  void add(std::uint32_t cell, Summand summand);
  [[nodiscard]] double constant(std::uint32_t cell) const { return constants_[cell]; }

  void apply(std::span<const double> numbers, std::vector<double>& scores) const;
  // The other way: from derivatives by the cells to those by the numbers, times `share`.
  void add_derivatives(std::span<const double> by_cell, double share,
                       std::span<double> by_number) const;

  [[nodiscard]] std::size_t bytes() const {
    return sizeof(double) * constants_.capacity() + sizeof(Run) * runs_.capacity();
  }

 private:
  // Consecutive cells that take evenly spaced numbers, such as a row or column of an array.
  struct Run {
    std::uint32_t cell;
    std::uint32_t number;
    std::uint32_t stride;
    std::uint32_t size;
    double factor;
  };

  std::vector<double> constants_;
  std::vector<Run> runs_;
};

}  // namespace kumiko
