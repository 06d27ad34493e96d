#include "engine/learn/pruning.h"

#include <algorithm>
#include <cmath>

namespace kumiko {

void prune(TrainingSet& set, std::size_t most) {
  Weights& weights = set.model.weights;
  const std::vector<int>& firings = set.firings.in_all;
  std::vector<std::pair<float, std::uint32_t>> ranked;  // Each slot after how much it adds.
  for (WeightId id = 0; id < set.model.program.weights.size(); ++id) {
    const bool is_tested = set.model.program.weights[id].tested_for_undefined;
    weights.for_each_slot(id, [&](std::size_t slot) {
      if (weights.listed[slot] == 0) return;
      if (is_tested) {
        most -= std::min<std::size_t>(most, 1);
        return;
      }
      const double uses = 1.0 + (slot < firings.size() ? firings[slot] : 0);
      // Frequent weights count for more, but their uses often cancel between answers.
      ranked.emplace_back(std::abs(weights.values[slot]) * std::sqrt(std::sqrt(uses)), slot);
    });
  }
  if (ranked.size() <= most) return;
  std::ranges::nth_element(ranked, ranked.begin() + most, std::greater());
  for (const auto& [size, slot] : std::span(ranked).subspan(most)) {
    weights.values[slot] = 0;
    weights.listed[slot] = 0;
  }
}

}  // namespace kumiko
