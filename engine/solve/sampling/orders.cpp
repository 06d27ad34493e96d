#include "engine/solve/sampling/orders.h"

#include <algorithm>

#include "engine/solve/sampling/walker.h"

namespace kumiko::sampling {

std::optional<Precedences> as_ranking(const AcyclicGraph& relation, const Assignment& values) {
  const std::size_t size = relation.node_count;
  if (size < 3 || 2 * relation.edges.size() < size * (size - 1)) return std::nullopt;
  Precedences found{relation.node_count, std::vector<Literal>(size * size, kFalse)};
  for (const auto [from, to, variable] : relation.edges) {
    found.literals[from * size + to] = positive(variable);
    found.literals[to * size + from] = negated(positive(variable));
  }
  bool is_complete = true;
  const auto is_before = [&](std::uint32_t a, std::uint32_t b) {
    is_complete &= found.literals[a * size + b] != kFalse;
    return holds(found.literals[a * size + b], values);
  };
  std::vector<std::uint32_t> nodes;
  if (!rank_nodes(found.size, is_before, nodes) || !is_complete) return std::nullopt;
  return found;
}

// A place is proposed by what the pairs on the way earn by themselves.
std::size_t Walker::move_in_order(const Order& order, std::uint32_t from) {
  const std::uint32_t node = cluster_[from];
  // The choice between the node and the one at this place, and the option that passes that.
  const auto passing = [&](std::uint32_t place) {
    return place < from ? order.pair(node, cluster_[place]) : order.pair(cluster_[place], node);
  };
  options_.assign(order.size, {0, ChainState::kCycle});
  options_[from].breaks = 0;
  for (const int step : {-1, 1}) {
    for (std::uint32_t place = from + step; place < order.size; place += step) {
      const auto [choice, index] = passing(place);
      if (choice == kNoId) break;
      const double gain = own_score(choice, index) - own_score(choice, 1 - index);
      options_[place] = {options_[place - step].gain + gain, 0};
    }
  }
  state.work += 12.0 * order.size;
  const double total = weigh(options_, 0, kNoId);
  const std::uint32_t to = random.index(weights_, total);
  state.begin();
  for (std::uint32_t place = std::min(from, to); place <= std::max(from, to); ++place) {
    if (place != from) state.take(passing(place).choice, passing(place).index);
  }
  if (!accepts(coldness * (state.gain() - options_[to].gain)) || !state.is_lawful()) {
    state.undo();
    return 0;
  }
  cluster_.erase(cluster_.begin() + from);
  cluster_.insert(cluster_.begin() + to, node);
  return state.changes();
}

std::size_t Walker::reorder() {
  const Order& order = model_->orders[random.below(model_->orders.size())];
  const auto is_before = [&](std::uint32_t a, std::uint32_t b) {
    const auto [choice, index] = order.pair(a, b);
    return index == (choice == kNoId ? 0 : state.taken(choice));
  };
  state.work += static_cast<double>(order.pairs.size());
  if (!rank_nodes(order.size, is_before, cluster_)) return 0;
  std::size_t changes = 0;
  for (std::uint32_t step = 0; step < order.size; ++step) {
    changes += move_in_order(order, random.below(order.size));
  }
  return changes;
}

}  // namespace kumiko::sampling
