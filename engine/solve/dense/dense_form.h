#pragma once

// Finds a chain or a tree in a ground network, and lays its scores out for the passes. Hard factors
// over one choice or two neighbours become cells of minus infinity.

#include <cstdint>
#include <optional>
#include <vector>

#include "engine/ground/grounding.h"
#include "engine/solve/dense/chain_pass.h"
#include "engine/solve/dense/linear_map.h"
#include "engine/solve/dense/tree_pass.h"

namespace kumiko {

// By place in the network's ScoreLayout. That of variable 0 has what every answer earns.
using Summands = Lists<Summand>;

struct DenseForm {
  static constexpr std::uint32_t kAlways = 0;  // The cell that every answer earns.
  static constexpr std::uint32_t kNever = 1;

  DenseChain chain;  // For a tree, it only says where each choice's options are.
  std::optional<DenseTree> tree;
  LinearMap scores;
  std::vector<std::uint32_t> cells;  // By atom variable: the cell that is earned if it is true.

  [[nodiscard]] std::size_t bytes() const;
};

// Gives up on a network of another form, in time that grows with its size.
Outcome find_dense_form(const Grounding& grounding, const Summands& summands, DenseForm& form);

}  // namespace kumiko
