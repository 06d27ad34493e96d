#pragma once

#include <cstdint>
#include <tuple>
#include <vector>

#include "engine/ground/network.h"
#include "engine/world/weights.h"

namespace kumiko {

// The list of a Scores that a number belongs to.
enum class Part : std::uint8_t { variables, pairs, counts, constant };
inline constexpr Part kFactorParts[] = {Part::variables, Part::pairs, Part::counts};

template <class MaybeConstScores>
auto& part_of(MaybeConstScores& scores, Part part) {
  if (part == Part::variables) return scores.variables;
  return part == Part::pairs ? scores.pairs : scores.counts;
}

// Adds, for each `entry(i)` of a target, a slot and a scale, a block of weights to a block of
// scores. Target 0 of several stands for atoms that do not exist. Narrow blocks get an unrolled
// loop.
template <class Entry>
void add_weight_blocks(std::size_t width, std::size_t entries, double* scores,
                       const double* weights, Entry entry) {
  const auto loop = [=](auto known_width) {
    const std::size_t size = known_width;
    for (std::size_t i = 0; i < entries; ++i) {
      const auto [target, slot, scale] = entry(i);
      if (size > 1 && target == 0) continue;
#pragma GCC unroll 4
      for (std::size_t k = 0; k < size; ++k) scores[target + k] += scale * weights[slot + k];
    }
  };
  switch (width) {
    case 1:
      return loop(std::integral_constant<std::size_t, 1>());
    case 3:
      return loop(std::integral_constant<std::size_t, 3>());
    case 4:
      return loop(std::integral_constant<std::size_t, 4>());
    default:
      return loop(width);
  }
}

// Where a true ground formula's score goes: to a variable, pair or count, or with `inverted`, to
// the constant and from there.
struct Target {
  Part part = Part::constant;
  std::uint32_t index = 0;
  bool inverted = false;
};

// A world's scores as a linear function of the learned weights, kept for all epochs. Constants are
// left out, as they are the same for every answer.
class FeatureRows {
 public:
  // Entry i adds `scale` times the `width` weights from slots[i] on to the scores from targets[i]
  // on.
  struct Run {
    Part part = Part::variables;
    bool inverted = false;
    bool has_scales = false;  // Each entry has its own, by which `scale` is multiplied.
    std::uint8_t width = 1;
    std::uint32_t size = 0;
    std::uint32_t first_target = 0;
    double scale = 1;
  };

  void clear();
  // Appends an entry to the last run if it is of this kind (but for size and first_target).
  void add(const Run& kind, std::uint32_t target, std::uint32_t slot, double own_scale) {
    if (runs_.empty() || is_closed_ || !same_kind(runs_.back(), kind)) open(kind);
    ++runs_.back().size;
    targets_.push_back(target);
    slots_.push_back(slot);
    if (kind.has_scales) scales_.push_back(own_scale);
  }
  // The entry added last is of a key that has no block yet; its slot is a place within the block.
  void defer(WeightId weight, Columns key, std::size_t row);
  // Ends the last run, which then shares its targets with an earlier one if it can.
  void close();

  // Adds the blocks of deferred keys, and completes their slots.
  void resolve(Weights& weights);

  void add_scores(std::span<const double> weights, Scores& scores) const;

  // Calls `visit(run, target, slot, scale)` for each entry.
  template <class Visit>
  void for_each(Visit&& visit) const {
    const std::uint32_t* slot = slots_.data();
    const double* own_scale = scales_.data();
    for (const Run run : runs_) {
      for (const std::uint32_t target : std::span(&targets_[run.first_target], run.size)) {
        visit(run, target, *slot++, run.has_scales ? run.scale * *own_scale++ : run.scale);
      }
    }
  }

 private:
  static bool same_kind(const Run& a, const Run& b) {
    return a.part == b.part && a.inverted == b.inverted && a.has_scales == b.has_scales &&
           a.width == b.width && a.scale == b.scale;
  }
  void open(const Run& kind);

  std::vector<Run> runs_;
  std::vector<std::uint32_t> targets_;
  std::vector<std::uint32_t> slots_;
  std::vector<double> scales_;
  std::vector<Value> deferred_;  // For each such entry: its number, its weight, then the key.
  bool is_closed_ = true;
};

}  // namespace kumiko
