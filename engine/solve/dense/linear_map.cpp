#include "engine/solve/dense/linear_map.h"

#include <algorithm>

#include "engine/solve/vectors.h"

namespace kumiko {
namespace {

// A cell's summands come together, so the runs of several formulas grow by turns.
constexpr std::size_t kOpenRuns = 4;
constexpr std::size_t kShortestVectorRun = 16;

}  // namespace

void LinearMap::add(std::uint32_t cell, Summand summand) {
  if (summand.number == kNoId) {
    constants_[cell] += summand.factor;
    return;
  }
  for (Run& run : std::span(runs_).last(std::min(runs_.size(), kOpenRuns))) {
    if (run.cell + run.size != cell || run.factor != summand.factor) continue;
    if (run.size == 1 && summand.number >= run.number) run.stride = summand.number - run.number;
    if (run.number + std::size_t{run.stride} * run.size != summand.number) continue;
    ++run.size;
    return;
  }
  runs_.push_back({cell, summand.number, 1, 1, summand.factor});
}

void LinearMap::apply(std::span<const double> numbers, std::vector<double>& scores) const {
  scores = constants_;
  for (const auto [cell, number, stride, size, factor] : runs_) {
    if (stride == 1 && size >= kShortestVectorRun) {
      vectors::add_multiple(numbers.subspan(number, size), factor, &scores[cell]);
      continue;
    }
    const double* from = &numbers[number];
    double* to = &scores[cell];
    for (std::size_t i = 0; i < size; ++i) to[i] += factor * from[i * stride];
  }
}

void LinearMap::add_derivatives(std::span<const double> by_cell, double share,
                                std::span<double> by_number) const {
  for (const auto [cell, number, stride, size, factor] : runs_) {
    if (stride == 1 && size >= kShortestVectorRun) {
      vectors::add_multiple(by_cell.subspan(cell, size), share * factor, &by_number[number]);
      continue;
    }
    const double* from = &by_cell[cell];
    double* to = &by_number[number];
    for (std::size_t i = 0; i < size; ++i) to[i * stride] += share * factor * from[i];
  }
}

}  // namespace kumiko
