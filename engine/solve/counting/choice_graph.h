#pragma once

// The view of a component that sums need. Each count becomes a property of options, a link that
// reads which options were taken, or a tally that reads only how many literals failed.

#include <cstdint>
#include <span>
#include <vector>

#include "engine/solve/problem_view.h"

namespace kumiko::counting {

// How a component is searched. None is always the best: three cases with 50 candidates each have
// 51^3 combinations, but the candidates pass on only 2^3 sets of cases.
enum class Strategy : std::uint8_t {
  // Which groups become choices where groups overlap.
  smallest_first,
  largest_first,
  // Each variable by itself and in its order, so that no gate is guessed before its inputs.
  as_numbered,
};

class ChoiceGraph : public ProblemView {
 public:
  // For one of a Splitter's components. False if that takes more than `max_size`.
  bool build(const Problem& component, Strategy strategy, std::size_t max_size);

  std::vector<std::uint8_t> forbidden;  // By option.
  Lists<std::uint32_t> earnings;        // By option: places.
  // A link is a short conjunction over several choices. It earns a score, or if hard must not hold.
  std::vector<std::uint32_t> link_places;
  Lists<Literal> link_literals;

 private:
  struct Earning {
    std::uint32_t option;
    std::uint32_t place;
  };

  void add(std::span<const Literal> literals, std::uint32_t need, std::uint32_t place);

  std::vector<Earning> earned_;
};

}  // namespace kumiko::counting
