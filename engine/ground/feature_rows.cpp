#include "engine/ground/feature_rows.h"

#include <algorithm>

namespace kumiko {
namespace {

// Formulas over the same atoms usually stand close together.
constexpr std::size_t kRunsToCompare = 6;

}  // namespace

void FeatureRows::clear() {
  runs_.clear();
  targets_.clear();
  slots_.clear();
  scales_.clear();
  deferred_.clear();
}

void FeatureRows::open(const Run& kind) {
  close();
  runs_.push_back(kind);
  runs_.back().first_target = targets_.size();
  is_closed_ = false;
}

void FeatureRows::close() {
  if (std::exchange(is_closed_, true) || runs_.empty()) return;
  Run& last = runs_.back();
  const std::span own(&targets_[last.first_target], last.size);
  for (std::size_t back = 2; back <= std::min(runs_.size(), kRunsToCompare); ++back) {
    const Run& earlier = runs_[runs_.size() - back];
    if (std::ranges::equal(own, std::span(&targets_[earlier.first_target], earlier.size))) {
      targets_.resize(std::exchange(last.first_target, earlier.first_target));
      return;
    }
  }
}

void FeatureRows::defer(WeightId weight, Columns key, std::size_t row) {
  deferred_.push_back(static_cast<Value>(slots_.size() - 1));
  deferred_.push_back(weight);
  for (const Value* column : key) deferred_.push_back(column[row]);
}

void FeatureRows::resolve(Weights& weights) {
  // Nearly every new key misses the cache, so those misses are made to overlap.
  constexpr int kKeysAhead = 16;
  const auto take_key = [&](std::span<const Value>& rest) {
    const Tuple key = rest.subspan(2, weights.shape(rest[1]).key_size);
    rest = rest.subspan(2 + key.size());
    return key;
  };
  std::span<const Value> ahead = deferred_;
  int lead = 0;
  for (std::span<const Value> rest = deferred_; !rest.empty(); --lead) {
    for (; lead < kKeysAhead && !ahead.empty(); ++lead) {
      const WeightId weight = ahead[1];
      weights.prefetch(weight, take_key(ahead));
    }
    const Value entry = rest[0];
    const WeightId weight = rest[1];
    slots_[entry] += weights.add_block(weight, take_key(rest));
  }
  deferred_ = std::vector<Value>();
}

void FeatureRows::add_scores(std::span<const double> weights, Scores& scores) const {
  const std::uint32_t* slots = slots_.data();
  const double* own_scales = scales_.data();
  for (const Run& run : runs_) {
    add_weight_blocks(run.width, run.size, part_of(scores, run.part).data(), weights.data(),
                      [=, targets = &targets_[run.first_target]](std::size_t i) {
                        return std::tuple(targets[i], slots[i],
                                          run.has_scales ? run.scale * own_scales[i] : run.scale);
                      });
    slots += run.size;
    if (run.has_scales) own_scales += run.size;
  }
}

}  // namespace kumiko
