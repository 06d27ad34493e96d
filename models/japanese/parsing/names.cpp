// The task that finds named entities. Its Ints are tokens.

#include "models/japanese/parsing/layer.h"

namespace kumiko::parsing {
namespace {

void add_unit_starts(const Scene& scene, AtomWriter& out) {
  int t = 0;
  for (const Opening opening : SentenceParse(scene.document, scene.sentence).openings) {
    constexpr std::array<std::string_view, 3> kUnits{"Word", "Phrase", "Bunsetsu"};
    out.add(t++, kUnits[static_cast<std::size_t>(opening)]);
  }
}

void add_gold_names(const Scene& scene, AtomWriter& out) {
  for (const auto& [category, tokens] : SentenceParse(scene.document, scene.sentence).names) {
    out.add(tokens.begin, tokens.end - 1, category);
  }
}

void apply_names(const Decision& decision, SentenceParse& parse) {
  parse.names.clear();
  const int last = static_cast<int>(parse.tokens.size()) - 1;
  for (std::size_t atom = 0; atom < decision.size(); ++atom) {
    const int first = decision.number(atom, 0, 0, last);
    parse.names.push_back({decision.keep(std::string(decision.text(atom, 2))),
                           {first, decision.number(atom, 1, first, last) + 1}});
  }
}

}  // namespace

LayerKind names_layer() {
  std::vector<Fact> facts = facts_of_tokens();
  facts.push_back({"tokenOpens", "Int Unit",
                   "The largest unit that begins with it: a Word, a Phrase or a Bunsetsu",
                   "tokenOpens(2, Bunsetsu)", add_unit_starts});
  facts.push_back({"goldName", "Int Int Class",
                   "The same as `name`, for formulas that say what mistakes cost",
                   "goldName(0, 0, PERSON)", add_gold_names, nullptr, PredicateKind::label});
  facts.push_back({"name", "Int Int Class", "A name's first and last token, and its class",
                   "name(0, 0, PERSON)", add_gold_names, nullptr, PredicateKind::hidden});
  return {Layer::names, "japanese_names", std::move(facts), apply_names};
}

}  // namespace kumiko::parsing
