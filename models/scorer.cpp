#include "models/scorer.h"

namespace kumiko {

ArcScorer Scorer::arc_scorer(const Document& gold) const {
  return [this, &gold](std::span<const Arc> relations) {
    // A measure may count the predicate itself, which is not the relations' doing.
    Analysis analysis{.predicates = {{relations.front().source}}};
    const std::vector<Tally> without = score(gold, analysis);
    analysis.relations.assign(relations.begin(), relations.end());
    std::vector<Tally> tallies = score(gold, analysis);
    for (std::size_t i = 0; i < tallies.size(); ++i) {
      tallies[i] = {tallies[i].correct - without[i].correct, tallies[i].system - without[i].system};
    }
    return tallies;
  };
}

}  // namespace kumiko
