#include "models/japanese/parsing/projection.h"

#include <algorithm>

#include "models/japanese/parsing/spans.h"

namespace kumiko::parsing {
namespace {

Document with_gold_phrases(const Spans& system, const Spans& gold) {
  const Document& source = gold.document();
  Document result = start_like(source);
  for (const Sentence& sentence : system.document().sentences) {
    SentenceParse parse(system.document(), sentence);
    parse.links.clear();
    for (int t = 0; t < sentence.tokens.size(); ++t) {
      const Span span = system.of_token(sentence.tokens.begin + t);
      const int phrase = gold.phrase_at(span.begin);
      Opening& opening = parse.openings[t] = Opening::nothing;
      if (span.begin == span.end || gold.of_phrase(phrase).begin != span.begin) continue;
      const bool is_first =
          source.bunsetsu[source.phrases[phrase].bunsetsu].phrases.begin == phrase;
      opening = is_first ? Opening::bunsetsu : Opening::phrase;
    }
    append_sentence(parse, sentence, result);
  }
  return result;
}

// A phrase is known by its last byte, since its particles decide what it depends on and what it is
// an argument of. kNoIndex for one that is only spaces.
int counterpart(const Spans& from, int phrase, const Spans& to) {
  const Span span = from.of_phrase(phrase);
  return span.begin == span.end ? kNoIndex : to.phrase_at(span.end - 1);
}

std::vector<NamedEntity> gold_names(const Spans& system, const Sentence& sentence,
                                    const Spans& gold) {
  std::vector<NamedEntity> names;
  for (const NamedEntity& name : gold.document().named_entities) {
    const Span span = gold.of_tokens(name.tokens);
    const int first = system.token_at(span.begin);
    if (span.begin == span.end || !sentence.tokens.contains(first)) continue;
    const int end = system.token_at(span.end - 1) + 1;
    names.push_back({name.category, {first - sentence.tokens.begin, end - sentence.tokens.begin}});
  }
  return names;
}

Link gold_link(const Spans& system, const Sentence& sentence, int phrase, const Spans& gold) {
  if (phrase + 1 == sentence.phrases.end) return {};
  const Link to_next{phrase + 1 - sentence.phrases.begin};
  const int own = counterpart(system, phrase, gold);
  // The first part of a gold phrase that the system has cut depends on the next part.
  if (own == kNoIndex || counterpart(gold, own, system) != phrase) return to_next;
  const Phrase& labelled = gold.document().phrases[own];
  const int head = labelled.head == kNoIndex ? kNoIndex : counterpart(gold, labelled.head, system);
  if (head <= phrase || head >= sentence.phrases.end) return to_next;
  return {head - sentence.phrases.begin, labelled.dependency};
}

std::vector<Arc> gold_relations(const Spans& system, const Spans& gold) {
  std::vector<Arc> relations;
  for (const Arc& relation : gold.document().relations) {
    Arc moved = relation;
    moved.source = counterpart(gold, relation.source, system);
    if (!relation.is_exophoric()) moved.target = counterpart(gold, relation.target, system);
    // Where the system has joined two phrases, the relations of the last one stand for both.
    if (moved.source == kNoIndex || counterpart(system, moved.source, gold) > relation.source ||
        moved.is_exophoric() != relation.is_exophoric() || moved.source == moved.target) {
      continue;
    }
    relations.push_back(moved);
  }
  return relations;
}

}  // namespace

Document with_gold_above(std::size_t own_layers, const Document& system, const Document& gold) {
  const auto is_own = [&](Layer layer) { return static_cast<std::size_t>(layer) < own_layers; };
  const Spans gold_spans(gold);
  Document rephrased;
  if (!is_own(Layer::phrases)) rephrased = with_gold_phrases(Spans(system), gold_spans);
  const Spans spans(is_own(Layer::phrases) ? system : rephrased);
  Document result = start_like(gold);
  for (const Sentence& sentence : spans.document().sentences) {
    SentenceParse parse(spans.document(), sentence);
    if (!is_own(Layer::names)) parse.names = gold_names(spans, sentence, gold_spans);
    for (int at = 0; !is_own(Layer::dependencies) && at < sentence.phrases.size(); ++at) {
      parse.links[at] = gold_link(spans, sentence, sentence.phrases.begin + at, gold_spans);
    }
    append_sentence(parse, sentence, result);
  }
  result.relations = gold_relations(spans, gold_spans);
  return result;
}

Document with_proposed_heads(const Document& parsed, std::span<const text::Sentence> sentences) {
  Document result = start_like(parsed);
  for (std::size_t index = 0; index < sentences.size(); ++index) {
    const Sentence& sentence = parsed.sentences[index];
    SentenceParse parse(parsed, sentence);
    std::vector<int> phrase_of_byte;
    for (const Token& token : parse.tokens) {
      phrase_of_byte.insert(phrase_of_byte.end(), token.surface.size(),
                            token.phrase - sentence.phrases.begin);
    }
    const std::vector<text::GivenWord>& words = sentences[index].given;
    // A phrase's last word that depends on something further right speaks for the phrase.
    for (const text::GivenWord& word : words) {
      if (word.head < 0) continue;
      const int phrase = phrase_of_byte[word.end - 1];
      const int head = phrase_of_byte[words[word.head].end - 1];
      if (head > phrase) parse.links[phrase] = {head, kProposed};
    }
    append_sentence(parse, sentence, result);
  }
  return result;
}

}  // namespace kumiko::parsing
