#pragma once

#include <vector>

#include "engine/ground/compiled_model.h"
#include "engine/ground/grounding.h"
#include "engine/ground/network_writer.h"

namespace kumiko {

// Adds the rows of one walk of a weighted or gold factor to a grounding: as scores, as losses, or
// in training as features.
class Weigher {
 public:
  // The walk's step must have rows. Throws GroundingFault if a scale is past kMaxScore, or is not
  // finite without GroundingOptions::infinite_scores.
  Weigher(const CompiledModel& compiled, FactorId id, const Walk& walk, Evaluator& evaluator,
          const World& world, Grounding& grounding);

  // Lets add() use the pairs of earlier formulas, which no solver may have seen yet.
  void share_pairs() { shares_pairs_ = factor_.weight && !may_be_large_; }

  // For a walk over atom blocks.
  void add_blocks();
  // For a walk with a circuit, which the writer has selected.
  void add(std::size_t first_row, std::size_t end_row, NetworkWriter& writer);
  // What all rows score when none meets an inverted factor's exception.
  void add_constant();

  [[nodiscard]] double score(std::size_t row) const {
    return scale_ * own_scale(row) * (slots_ == nullptr ? 1 : weights_[slots_[row]]);
  }

 private:
  [[nodiscard]] double own_scale(std::size_t row) const {
    return scales_ == nullptr ? 1 : to_real(scales_[row]);
  }
  void add_row(std::size_t row, NetworkWriter& writer);
  void record(FeatureRows::Run kind, std::uint32_t target, std::size_t row);
  void add_score(Target target, double value);
  void add_to_atom(std::uint32_t variable, double value);
  [[nodiscard]] bool reads_infinity(std::size_t row) const;
  // Returns the size of the largest finite one.
  double check_scales(const World& world, bool allows_infinite);

  const Factor& factor_;
  const Walk& walk_;
  Evaluator& evaluator_;
  Grounding& grounding_;
  Scores& scores_;
  std::size_t rows_;
  const double* weights_;
  const Value* slots_ = nullptr;
  const Value* scales_ = nullptr;
  Columns key_;
  double scale_ = 1;
  bool inverted_;
  bool learned_;
  bool shares_pairs_ = false;
  // Some score is not finite. As in the limit, minus infinity then forbids the formula, plus
  // infinity requires it, and an infinity that is cancelled or multiplied by 0 does nothing.
  bool has_infinite_ = false;
  bool may_be_large_ = false;  // Some score may need a factor of its own.
};

// Such as: p = 3, w = "犬"
[[nodiscard]] std::string spell_binding(const Factor& factor, const Walk& walk,
                                        Evaluator& evaluator, const World& world, std::size_t row);

}  // namespace kumiko
