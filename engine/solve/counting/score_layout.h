#pragma once

#include <cstdint>
#include <vector>

#include "engine/ground/feature_rows.h"

namespace kumiko {

// Gives each of a network's scores a place in one array: variables, then pairs, then counts.
class ScoreLayout {
 public:
  ScoreLayout() = default;
  explicit ScoreLayout(const Network& network) {
    starts_[1] = network.variable_count();
    starts_[2] = starts_[1] + network.pairs.size();
    starts_[3] = starts_[2] + network.counts.size();
  }

  [[nodiscard]] std::uint32_t start(Part part) const { return starts_[static_cast<int>(part)]; }
  [[nodiscard]] std::uint32_t size() const { return starts_[3]; }

  // Scores that are left out count as zero. The constant has no place.
  void flatten(const Scores& scores, std::vector<double>& flat) const {
    flat.assign(size(), 0);
    for (const Part part : kFactorParts) {
      std::ranges::copy(part_of(scores, part), flat.begin() + start(part));
    }
  }

 private:
  std::uint32_t starts_[4] = {};
};

// Calls `visit(place, slot, scale)` for each weight that a score uses.
template <class Visit>
void for_each_use(const FeatureRows& features, const ScoreLayout& layout, Visit&& visit) {
  features.for_each(
      [&](const FeatureRows::Run& run, std::uint32_t target, std::uint32_t slot, double scale) {
        const std::uint32_t place = layout.start(run.part) + target;
        if (run.width == 1) return visit(place, slot, scale);
        for (std::uint32_t i = 0; i < run.width; ++i) visit(place + i, slot + i, scale);
      });
}

}  // namespace kumiko
