#pragma once

#include <span>
#include <vector>

#include "models/japanese/scorer.h"
#include "models/task.h"

namespace kumiko::japanese {

// A Scorer that looks only at the relations between a document's phrases.
class RelationScorer : public Scorer {
 public:
  [[nodiscard]] const std::vector<Measure>& measures() const override { return measures_; }
  [[nodiscard]] std::size_t headline() const override { return headline_; }

  [[nodiscard]] std::vector<Tally> score(const Document& gold,
                                         const Analysis& system) const override {
    return score_relations(gold, system.relations);
  }
  [[nodiscard]] std::vector<Tally> score(const Document& gold,
                                         const Document& system) const override {
    require_same_phrases(gold, system);
    return score_relations(gold, system.relations);
  }

 protected:
  [[nodiscard]] virtual std::vector<Tally> score_relations(const Document& gold,
                                                           std::span<const Arc> system) const = 0;

  std::vector<Measure> measures_;
  std::size_t headline_ = 0;
};

}  // namespace kumiko::japanese
