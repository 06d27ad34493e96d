#include "models/japanese/parsing/layer_scores.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "base/text.h"
#include "models/japanese/parsing/spans.h"
#include "models/japanese/scorer.h"

namespace kumiko::parsing {
namespace {

using Claims = std::vector<Claim>;

template <class Make>
Claims claims_about(std::size_t count, Make make) {
  Claims claims;
  for (int i = 0; i < static_cast<int>(count); ++i) {
    const std::optional<Claim> claim = make(i);
    if (claim && claim->span.end > claim->span.begin) claims.push_back(*claim);
  }
  std::ranges::sort(claims);
  return claims;
}

template <bool with_tags>
Claims claims_of_words(const Spans& spans) {
  const std::vector<Token>& tokens = spans.document().tokens;
  return claims_about(tokens.size(), [&](int t) {
    Claim claim{spans.of_token(t)};
    if (with_tags) claim.labels = {tokens[t].pos, tokens[t].sub_pos};
    return claim;
  });
}

Claims claims_of_phrases(const Spans& spans) {
  return claims_about(spans.document().phrases.size(),
                      [&](int phrase) { return Claim{spans.of_phrase(phrase)}; });
}

Claims claims_of_bunsetsu(const Spans& spans) {
  return claims_about(spans.document().bunsetsu.size(),
                      [&](int bunsetsu) { return Claim{spans.of_bunsetsu(bunsetsu)}; });
}

// OPTIONAL is the annotators' mark for text that they would not judge.
Claims claims_of_names(const Spans& spans) {
  const std::vector<NamedEntity>& names = spans.document().named_entities;
  return claims_about(names.size(), [&](int i) -> std::optional<Claim> {
    if (names[i].category == "OPTIONAL") return std::nullopt;
    return Claim{spans.of_tokens(names[i].tokens), {}, {names[i].category}};
  });
}

Claims claims_of_bunsetsu_heads(const Spans& spans) {
  const std::vector<Bunsetsu>& all = spans.document().bunsetsu;
  return claims_about(all.size(), [&](int i) -> std::optional<Claim> {
    if (all[i].head == kNoIndex) return std::nullopt;
    return Claim{spans.of_bunsetsu(i), spans.of_bunsetsu(all[i].head)};
  });
}

Claims claims_of_phrase_links(const Spans& spans) {
  const std::vector<Phrase>& all = spans.document().phrases;
  return claims_about(all.size(), [&](int i) -> std::optional<Claim> {
    if (all[i].head == kNoIndex) return std::nullopt;
    return Claim{spans.of_phrase(i), spans.of_phrase(all[i].head), {all[i].dependency}};
  });
}

struct LayerMeasure {
  Layer layer;
  std::string_view name;
  Claims (*claims)(const Spans& spans);
};

// The first of a layer is its headline.
constexpr auto kLayerMeasures = std::to_array<LayerMeasure>({
    {Layer::words, "words", claims_of_words<false>},
    {Layer::tags, "tags", claims_of_words<true>},
    {Layer::phrases, "phrases", claims_of_phrases},
    {Layer::phrases, "bunsetsu", claims_of_bunsetsu},
    {Layer::names, "names", claims_of_names},
    {Layer::dependencies, "bunsetsu heads", claims_of_bunsetsu_heads},
    {Layer::dependencies, "phrase links", claims_of_phrase_links},
});

void require_same_text(const Spans& gold, const Spans& system) {
  if (gold.text() == system.text()) return;
  std::size_t at = std::ranges::mismatch(gold.text(), system.text()).in1 - gold.text().begin();
  while (at > 0 && at < gold.text().size() && continues_character(gold.text()[at])) --at;
  const auto describe = [&](const Spans& spans) {
    const int phrase = spans.phrase_at(at);
    if (phrase == kNoIndex) return std::string("no more text");
    return "'" + spans.document().surface(spans.document().phrases[phrase].tokens) + "'";
  };
  const Document& found = system.document();
  const int phrase = system.phrase_at(at);
  found.refuse(
      phrase == kNoIndex ? found.first_line : found.sentences[found.phrases[phrase].sentence].line,
      fmt::format("document {} has {} where {} has {}; scoring needs the same text in both",
                  found.id, describe(system), gold.document().file, describe(gold)));
}

class LayerScorer : public Scorer {
 public:
  explicit LayerScorer(std::optional<Layer> layer) {
    for (const LayerMeasure& measure : kLayerMeasures) {
      if (layer && measure.layer != layer) continue;
      chosen_.push_back(measure);
      measures_.push_back({std::string(measure.name), "all"});
    }
  }

  [[nodiscard]] NamedValues settings() const override { return {}; }
  [[nodiscard]] const std::vector<Measure>& measures() const override { return measures_; }
  [[nodiscard]] std::size_t headline() const override { return 0; }

  [[nodiscard]] std::vector<Tally> score(const Document& gold,
                                         const Analysis& system) const override {
    return system.parse ? score(gold, *system.parse) : std::vector<Tally>(chosen_.size());
  }

  [[nodiscard]] std::vector<Tally> score(const Document& gold,
                                         const Document& system) const override {
    const Spans gold_spans(gold);
    const Spans system_spans(system);
    require_same_text(gold_spans, system_spans);
    std::vector<Tally> tallies;
    for (const LayerMeasure& measure : chosen_) {
      const Claims wanted = measure.claims(gold_spans);
      const Claims found = measure.claims(system_spans);
      Claims right;
      std::ranges::set_intersection(wanted, found, std::back_inserter(right));
      tallies.push_back({std::ssize(right), std::ssize(found), std::ssize(wanted)});
    }
    return tallies;
  }

 private:
  std::vector<LayerMeasure> chosen_;
  std::vector<Measure> measures_;
};

}  // namespace

std::vector<MeasuredClaims> claims_of(Layer layer, const Spans& spans) {
  std::vector<MeasuredClaims> all;
  for (const LayerMeasure& measure : kLayerMeasures) {
    if (measure.layer == layer) all.push_back({measure.name, measure.claims(spans)});
  }
  return all;
}

std::unique_ptr<Scorer> make_layer_scorer(std::optional<Layer> layer) {
  return std::make_unique<LayerScorer>(layer);
}

std::vector<Tally> score_by_offsets(const Scorer& scorer, const Document& gold,
                                    const Document& system) {
  const Spans gold_spans(gold);
  const Spans system_spans(system);
  require_same_text(gold_spans, system_spans);
  const auto gold_phrase = [&](int phrase) {
    const Span span = system_spans.of_phrase(phrase);
    const int found = span.begin == span.end ? kNoIndex : gold_spans.phrase_at(span.end - 1);
    if (found == kNoIndex || gold_spans.of_phrase(found).end != span.end) return kNoIndex;
    const bool starts_alike = gold_spans.of_phrase(found).begin == span.begin ||
                              gold_spans.of_bunsetsu(gold.phrases[found].bunsetsu).begin ==
                                  system_spans.of_bunsetsu(system.phrases[phrase].bunsetsu).begin;
    return starts_alike ? found : kNoIndex;
  };
  Analysis placed;
  Analysis misplaced;
  for (const Arc& relation : system.relations) {
    Arc moved = relation;
    moved.source = gold_phrase(relation.source);
    if (!relation.is_exophoric()) moved.target = gold_phrase(relation.target);
    // The measure passes over phrases that are no predicates, so a false one would go unpunished.
    const bool has_place =
        moved.source != kNoIndex && moved.is_exophoric() == relation.is_exophoric() &&
        (is_inflected(gold, moved.source) || !is_inflected(system, relation.source));
    if (has_place) {
      placed.relations.push_back(moved);
    } else {
      misplaced.relations.push_back(relation);
    }
  }
  std::vector<Tally> tallies = scorer.score(gold, placed);
  if (misplaced.relations.empty()) return tallies;
  // The system's own parse says which kind of argument each of the others is.
  const std::vector<Tally> wrong = scorer.score(system, misplaced);
  for (std::size_t i = 0; i < tallies.size(); ++i) tallies[i].system += wrong[i].system;
  return tallies;
}

}  // namespace kumiko::parsing
