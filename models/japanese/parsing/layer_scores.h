#pragma once

// Scores for an analysis whose words and phrases need not be the gold ones. A unit is right if it
// covers the same text as a gold one, and says the same of it.

#include <memory>
#include <vector>

#include "models/japanese/parsing/sentence_parse.h"
#include "models/scorer.h"

namespace kumiko::parsing {

// Of one layer, or of all. Its score() throws InputError if the two texts differ in more than
// spaces.
[[nodiscard]] std::unique_ptr<Scorer> make_layer_scorer(std::optional<Layer> layer = {});

// What `scorer` gives where the phrases agree. A relation is wrong unless each of its phrases ends
// where a gold one does, and either the two phrases or their bunsetsu also begin together.
[[nodiscard]] std::vector<Tally> score_by_offsets(const Scorer& scorer, const Document& gold,
                                                  const Document& system);

}  // namespace kumiko::parsing
