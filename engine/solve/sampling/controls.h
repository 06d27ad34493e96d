#pragma once

// Control variates for a Gibbs sampler (Dellaportas and Kontoyiannis, 2012). A variable's surprise
// is what a sweep drew for it, less the probability that it had. Surprises are zero on average, so
// any sum of them can be taken off an estimate without biasing it. A good sum is the echo: how far
// the neighbours' surprises should have moved the variable, by a linear guess. A bad guess only
// gains less.

#include <span>
#include <vector>

#include "engine/solve/sampling/chain_model.h"

namespace kumiko::sampling {

class Controls {
 public:
  // The probabilities may be rough. The model must outlive this.
  Controls(const ChainModel& model, std::span<const double> probabilities);

  // Reads the options' surprises, and writes those of defined variables and all echoes. What
  // `echoes` holds at first are further surprises, which stay in place of their variables' echoes.
  void find(std::span<float> surprises, std::span<float> echoes) const;

 private:
  // Of a literal of a rule. The rule's drift is the sum of its variables' surprises times `share`.
  // The variable echoes the others' part of that, times `slope`.
  struct Member {
    float share;
    float slope;
  };

  void add_rule(std::uint32_t rule);
  [[nodiscard]] float drift(std::uint32_t rule, std::span<const float> changes) const;
  void follow_definitions(std::span<float> changes) const;

  const ChainModel* model_;
  std::vector<float> probabilities_;  // By variable, and kept away from 0 and 1.
  std::vector<float> link_slopes_;
  std::vector<Member> members_;
  std::vector<float> scales_;  // By rule: how much likelier a unit of drift makes it to be met.
};

// Takes from each of some means the multiples of its two controls that leave them closest together,
// where a multiple of m costs as much as a squared deviation of `ridge` × m². Returns the sum of
// the multiples' squares.
double take_off_controls(std::span<double> means, std::span<const double> first,
                         std::span<const double> second, double ridge);

}  // namespace kumiko::sampling
