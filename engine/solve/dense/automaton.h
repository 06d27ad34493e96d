#pragma once

// Turns hard rules that span a chain, such as "at most one X", into a deterministic automaton. A
// state is the set of demands that are left for the later steps. Rules that demand the same there
// count once, so "no two X" has two states whether it is one count or a clause for each pair.

#include <cstdint>
#include <span>
#include <vector>

#include "engine/solve/dense/chain_pass.h"

namespace kumiko {

// It holds as long as the losses of the options taken add up to no more than the slack.
struct SpanningRule {
  struct Term {
    std::uint32_t step;
    std::vector<std::int32_t> losses;  // By option. The least is zero.
  };

  std::int32_t slack = 0;
  std::vector<Term> terms;  // In the order of their steps.
};

// Sets the chain's states and moves. Gives up, with false, past so much work.
bool add_automaton(std::span<const SpanningRule> rules, std::size_t most_work, DenseChain& chain);

}  // namespace kumiko
