// The task that groups words into base phrases and bunsetsu. Its Ints are tokens.

#include "models/japanese/lexicon_words.h"
#include "models/japanese/parsing/layer.h"
#include "models/token_facts.h"

namespace kumiko::parsing {
namespace {

void add_brackets(const Scene& scene, AtomWriter& out) {
  std::vector<int> open;
  int t = 0;
  for (const Token& token : scene.tokens()) {
    if (token.sub_pos == "括弧始") open.push_back(t);
    if (token.sub_pos == "括弧終" && !open.empty()) {
      out.add(open.back(), t);
      open.pop_back();
    }
    ++t;
  }
}

void add_gold_openings(const Scene& scene, AtomWriter& out) {
  const std::vector<Opening> openings = SentenceParse(scene.document, scene.sentence).openings;
  for (int t = 1; t < std::ssize(openings); ++t) {
    if (openings[t] == Opening::nothing) continue;
    out.add(t, std::string_view(openings[t] == Opening::bunsetsu ? "Bunsetsu" : "Phrase"));
  }
}

void apply_openings(const Decision& decision, SentenceParse& parse) {
  parse.links.clear();
  std::ranges::fill(parse.openings, Opening::nothing);
  for (std::size_t atom = 0; atom < decision.size(); ++atom) {
    Opening& opening =
        parse.openings[decision.number(atom, 0, 0, static_cast<int>(parse.tokens.size()) - 1)];
    opening = std::max(opening,
                       decision.text(atom, 1) == "Bunsetsu" ? Opening::bunsetsu : Opening::phrase);
  }
}

}  // namespace

std::string_view category_of(const Token& token, const Lexicon& lexicon) {
  if (!is_one_of(token.sub_pos, "普通名詞", "サ変名詞")) return fine_pos(token);
  std::string_view listed = lexicon.get<japanese::WordClasses>().item(token.lemma, "カテゴリ");
  return listed.empty() ? fine_pos(token) : take_until(listed, ';');
}

std::vector<Fact> facts_of_tokens() {
  std::vector<Fact> facts = token_facts<Scene>();
  std::erase_if(facts, [](const Fact& fact) { return fact.name == "tokenPhrase"; });
  for (Fact& fact : facts) fact.yields = false;
  facts.push_back({"tokenFinePos", "Int Tag", "Its fine part of speech, or else the coarse one",
                   R"(tokenFinePos(5, "動詞"))",
                   each_token([](int t, const Token& token, AtomWriter& out) {
                     out.add(t, fine_pos(token));
                   })});
  facts.push_back({"tokenCategory", "Int Tag", "A common noun's category, or else the same again",
                   R"(tokenCategory(3, "人"))",
                   [](const Scene& scene, AtomWriter& out) {
                     int t = 0;
                     for (const Token& token : scene.tokens()) {
                       out.add(t++, category_of(token, scene.lexicon));
                     }
                   },
                   &japanese::WordClasses::kind()});
  facts.push_back({"brackets", "Int Int", "The tokens of an opening bracket and its partner",
                   "brackets(2, 6)", add_brackets});
  return facts;
}

LayerKind phrases_layer() {
  std::vector<Fact> facts = facts_of_tokens();
  facts.push_back({"opens", "Int Unit", "A Bunsetsu begins here, or else a Phrase within one",
                   "opens(2, Bunsetsu)", add_gold_openings, nullptr, PredicateKind::hidden});
  return {Layer::phrases, "japanese_phrases", std::move(facts), apply_openings};
}

}  // namespace kumiko::parsing
