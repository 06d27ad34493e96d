#include "workbench/page/parse_marks.h"

#include <fmt/core.h>

#include <algorithm>

#include "corpus_io/text/characters.h"
#include "models/japanese/parsing/layer_scores.h"
#include "models/japanese/parsing/layer_task.h"
#include "workbench/page/explain_command.h"

namespace kumiko {
namespace {

using parsing::Layer;

// As an index of layer_tasks(), or their number if the two parses agree.
std::size_t first_differing_layer(const EntryPair& pair) {
  const auto differs = [&](const Task* task) {
    const auto tallies = task->scorer()->score(pair.gold.document(), pair.system.document());
    return std::ranges::any_of(tallies, [](const Tally& tally) {
      return tally.correct < std::max(tally.gold, tally.system);
    });
  };
  return std::ranges::find_if(parsing::layer_tasks(), differs) - parsing::layer_tasks().begin();
}

// A parser's model copies the relations that it finds in its input, or drops them.
bool has_own_relations(const EntryPair& pair) {
  const auto is_same = [](const Arc& one, const Arc& other) {
    return one.type == other.type && one.target == other.target && one.referent == other.referent;
  };
  return std::ranges::any_of(pair.system.document().relations, [&](const Arc& arc) {
    return std::ranges::none_of(relations_of(pair.gold.document().relations, arc.source),
                                [&](const Arc& gold) { return is_same(arc, gold); });
  });
}

// By byte of parsing::Spans::text(): the number that its character has in its sentence.
std::vector<int> characters_by_byte(const Document& document) {
  std::vector<int> numbers;
  for (const Sentence& sentence : document.sentences) {
    const std::string written = document.surface(sentence.tokens);
    const text::Characters characters(written);
    for (int c = 0; c < characters.size(); ++c) {
      const std::string_view one = std::string_view(written).substr(
          characters.start(c), characters.start(c + 1) - characters.start(c));
      if (!text::is_white(one)) numbers.insert(numbers.end(), one.size(), c);
    }
  }
  return numbers;
}

class ParseMarker {
 public:
  ParseMarker(Layer layer, const Document& shown) : layer_(layer), shown_(shown), spans_(shown) {
    if (layer == Layer::words) characters_ = characters_by_byte(shown);
  }

  [[nodiscard]] Mark mark_of(std::string_view measure, const parsing::Claim& claim) const {
    const auto& [span, head, labels] = claim;
    Mark mark{.slot = fmt::format("{} {} {}", measure, span.begin, span.end),
              .label = std::string(labels[0].empty() ? measure : labels[0]),
              .kind = std::string(measure),
              .text = text_of(span)};
    if (!labels[1].empty() && labels[1] != "*") mark.label += fmt::format(",{}", labels[1]);
    if (layer_ == Layer::words) mark.label = mark.text;
    mark.key = fmt::format("{} {} {}", mark.slot, head.end, mark.label);
    if (joins_phrases(layer_)) {
      mark.from = spans_.phrase_at(span.end - 1);
      mark.to = spans_.phrase_at(head.end - 1);
      mark.text += " → " + text_of(head);
    } else {
      mark.from = spans_.token_at(span.begin);
      mark.to = spans_.token_at(span.end - 1);
    }
    if (layer_ != Layer::words) mark.text += fmt::format(" ({})", mark.label);
    place_in_world(mark);
    // That layer decides where words begin, so a word's places are its own start and the next one.
    if (layer_ == Layer::words)
      mark.places = {characters_[span.begin], characters_[span.end - 1] + 1};
    return mark;
  }

 private:
  [[nodiscard]] std::string text_of(parsing::Span span) const {
    return spans_.text().substr(span.begin, span.end - span.begin);
  }

  void place_in_world(Mark& mark) const {
    const int phrase = joins_phrases(layer_) ? *mark.from : shown_.tokens[*mark.from].phrase;
    mark.world = shown_.phrases[phrase].sentence;
    const Sentence& sentence = shown_.sentences[mark.world];
    const int first = (joins_phrases(layer_) ? sentence.phrases : sentence.tokens).begin;
    mark.places = {*mark.from - first, *mark.to - first};
    if (layer_ == Layer::tags) mark.places.pop_back();
    if (layer_ == Layer::names || layer_ == Layer::dependencies) {
      mark.atom.predicate = layer_ == Layer::names ? "name" : "depends";
      mark.atom.fields = {std::to_string(mark.places[0]), std::to_string(mark.places[1]),
                          mark.label};
    }
    // A model may lack the label, so only its own evidence can ask for the atom.
    mark.question = ExplainCommand::about_world(sentence.id);
  }

  Layer layer_;
  const Document& shown_;
  parsing::Spans spans_;
  std::vector<int> characters_;  // Only for words.
};

}  // namespace

std::optional<Layer> layer_decided_by(const Task* task) {
  const std::span<const Task* const> tasks = parsing::layer_tasks();
  const auto found = std::ranges::find(tasks, task);
  if (found == tasks.end()) return std::nullopt;
  return static_cast<Layer>(found - tasks.begin());
}

const Task* task_of_answers(const DataFormat& format,
                            std::span<const std::vector<EntryPair>> outputs) {
  const std::span<const Task* const> tasks = parsing::layer_tasks();
  const auto analyses = [](const auto& pairs) {
    return std::ranges::any_of(pairs, has_own_relations);
  };
  if (!tasks[0]->reads(format.name()) || std::ranges::any_of(outputs, analyses)) {
    return format.task();
  }
  std::size_t first = tasks.size();
  for (const std::vector<EntryPair>& pairs : outputs) {
    for (const EntryPair& pair : pairs) first = std::min(first, first_differing_layer(pair));
  }
  return first < tasks.size() ? tasks[first] : format.task();
}

std::vector<Mark> marks_of_parse(Layer layer, const Document& shown, const Document& parse) {
  const ParseMarker marker(layer, shown);
  const parsing::Spans spans(parse);
  std::vector<parsing::MeasuredClaims> measures = parsing::claims_of(layer, spans);
  // The heads of bunsetsu follow from the links between phrases, and would be drawn over them.
  if (joins_phrases(layer)) measures.erase(measures.begin());
  std::vector<Mark> marks;
  for (const auto& [measure, claims] : measures) {
    for (const parsing::Claim& claim : claims) marks.push_back(marker.mark_of(measure, claim));
  }
  return marks;
}

}  // namespace kumiko
