#pragma once

#include <cstdint>
#include <vector>

#include "engine/ground/grounding.h"

namespace kumiko {

// A number for each variable, pair and count of a network: how far it is true. An answer's feature
// vector and its score are both linear in these.
class Activity {
 public:
  void reset(const Network& network) {
    clear(parts_);
    fit(parts_, network);
  }

  // Adds `share` wherever the values earn a score.
  void add(const Network& network, const Assignment& values, double share) {
    for (std::size_t i = 0; i < parts_.variables.size(); ++i)
      parts_.variables[i] += share * values[i];
    for (std::size_t i = 0; i < network.pairs.size(); ++i) {
      const auto [a, b] = network.pairs[i];
      parts_.pairs[i] += holds(a, values) && holds(b, values) ? share : 0;
    }
    for (std::size_t i = 0; i < network.counts.size(); ++i) {
      parts_.counts[i] += network.counts.is_met(i, values) ? share : 0;
    }
  }

  // Scores that are left out count as zero, and so does the constant.
  [[nodiscard]] double times(const Scores& scores) const {
    double total = 0;
    for (const Part part : kFactorParts) {
      const std::vector<double>& numbers = part_of(scores, part);
      for (std::size_t i = 0; i < numbers.size(); ++i) total += numbers[i] * (*this)[part][i];
    }
    return total;
  }

  // Calls `visit(slot, value)` for terms that add up to the feature vector.
  template <class Visit>
  void for_each_feature(const FeatureRows& features, Visit&& visit) const {
    features.for_each(
        [&](const FeatureRows::Run& run, std::uint32_t target, std::uint32_t slot, double scale) {
          const double* active = (*this)[run.part].data() + target;
          for (std::uint32_t i = 0; i < run.width; ++i) {
            if (active[i] != 0) visit(slot + i, scale * active[i]);
          }
        });
  }

  [[nodiscard]] const std::vector<double>& operator[](Part part) const {
    return part_of(parts_, part);
  }

 private:
  Scores parts_;
};

}  // namespace kumiko
