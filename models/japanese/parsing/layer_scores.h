#pragma once

// Scores for an analysis whose words and phrases need not be the gold ones. A unit is right if it
// covers the same text as a gold one, and says the same of it.

#include <array>
#include <memory>
#include <vector>

#include "models/japanese/parsing/sentence_parse.h"
#include "models/japanese/parsing/spans.h"
#include "models/scorer.h"

namespace kumiko::parsing {

// What an analysis says of some text.
struct Claim {
  Span span;
  Span head;
  std::array<std::string_view, 2> labels;

  auto operator<=>(const Claim&) const = default;
};

struct MeasuredClaims {
  std::string_view measure;
  std::vector<Claim> claims;
};

// What each of the layer's measures counts in a document. The headline comes first.
[[nodiscard]] std::vector<MeasuredClaims> claims_of(Layer layer, const Spans& spans);

// Of one layer, or of all. Its score() throws InputError if the two texts differ in more than
// spaces.
[[nodiscard]] std::unique_ptr<Scorer> make_layer_scorer(std::optional<Layer> layer = {});

// What `scorer` gives where the phrases agree. A relation is wrong unless each of its phrases ends
// where a gold one does, and either the two phrases or their bunsetsu also begin together.
[[nodiscard]] std::vector<Tally> score_by_offsets(const Scorer& scorer, const Document& gold,
                                                  const Document& system);

}  // namespace kumiko::parsing
