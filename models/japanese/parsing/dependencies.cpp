// The task that gives each base phrase its head. Its Ints are phrases, and tokens where it says so.

#include "corpus_io/fields.h"
#include "models/japanese/lexicon_words.h"
#include "models/japanese/parsing/layer.h"
#include "models/token_facts.h"

namespace kumiko::parsing {
namespace {

constexpr std::string_view kNothing = "None";

bool is_symbol(const Token& token) { return token.pos == "特殊"; }
bool inflects(const Token& token) { return token.conjugation_form != "*"; }

// The phrase without the punctuation at its end, unless that is all that it has.
std::span<const Token> words_of(const Scene& scene, int phrase) {
  std::span<const Token> words = scene.document.tokens_of(phrase);
  while (words.size() > 1 && is_symbol(words.back())) words = words.first(words.size() - 1);
  return words;
}

// Its last word before any particles.
const Token& core_end(const Scene& scene, int phrase) {
  std::span<const Token> words = words_of(scene, phrase);
  while (words.size() > 1 && (words.back().pos == "助詞" || is_symbol(words.back()))) {
    words = words.first(words.size() - 1);
  }
  return words.back();
}

std::string ending_of(const Scene& scene, int phrase) {
  const std::span<const Token> words = words_of(scene, phrase);
  const Token& core = core_end(scene, phrase);
  std::string ending;
  if (inflects(core)) {
    ending = core.conjugation_form;
  } else if (&core == &words.back()) {
    ending = is_one_of(core.pos, "名詞", "接尾辞") ? "名詞" : fine_pos(core);
  }
  for (const Token& word : std::span(&core + 1, &words.back() + 1)) {
    if (!is_symbol(word)) ending += word.lemma;
  }
  // と and の each come as a case marker and as a link between nouns.
  if (is_one_of(ending, "と", "の")) ending += words.back().sub_pos;
  return ending;
}

std::string_view kind_of(const Scene& scene, int phrase) {
  const Token& content = scene.document.head_token_of(phrase);
  std::string_view kind = content.pos;
  for (const Token& token : scene.document.tokens_of(phrase)) {
    const bool is_stem = token.conjugation_form == "語幹";
    if (is_one_of(token.pos, "動詞", "形容詞", "判定詞") && !is_stem) return token.pos;
    if (token.pos == "接尾辞" && inflects(token) && !is_stem) kind = "形容詞";
  }
  return is_one_of(kind, "接尾辞", "接頭辞", "未定義語") ? "名詞" : kind;
}

std::string_view mark_of(const Scene& scene, int phrase) {
  const Token& last = scene.document.tokens_of(phrase).back();
  return is_symbol(last) ? last.sub_pos : kNothing;
}

std::string_view lemma_or_number(const Token& token) {
  return token.sub_pos == "数詞" ? "0" : token.lemma;
}

void add_depths(const Scene& scene, AtomWriter& out) {
  int depth = 0;
  for (int p = scene.phrases.begin; p < scene.phrases.end; ++p) {
    int deepest = depth;
    for (const Token& token : scene.document.tokens_of(p)) {
      if (token.sub_pos == "括弧始") ++depth;
      if (token.sub_pos == "括弧終" && depth > 0) --depth;
      deepest = std::max(deepest, depth);
    }
    out.add(At{p}, deepest, depth);
  }
}

void add_gold_link(const Scene& scene, int p, AtomWriter& out) {
  const Phrase& phrase = scene.document.phrases[p];
  if (phrase.head == kNoIndex) return;
  out.add(At{p}, At{phrase.head}, std::string_view(phrase.dependency == "P" ? "P" : "D"));
}

// Heads stand to the right, so that any answer makes a forest.
void apply_links(const Decision& decision, SentenceParse& parse) {
  std::ranges::fill(parse.links, Link());
  const int last = static_cast<int>(parse.links.size()) - 1;
  for (std::size_t atom = 0; atom < decision.size(); ++atom) {
    const int phrase = decision.number(atom, 0, 0, last);
    parse.links[phrase] = {decision.number(atom, 1, phrase + 1, last),
                           decision.text(atom, 2) == "P" ? "P" : "D"};
  }
}

std::vector<Fact> facts_of_phrases() {
  return {
      {"bunsetsu", "Int Int", "Each phrase, and the number of its bunsetsu", "bunsetsu(3, 2)",
       phrase_value([](const Scene& scene, int p) {
         return scene.document.phrases[p].bunsetsu - scene.sentence.bunsetsu.begin;
       })},
      {"content", "Int Lemma", "The lemma of its content word; 0 for a number",
       R"(content(1, "写真"))", phrase_value([](const Scene& scene, int p) {
         return lemma_or_number(scene.document.head_token_of(p));
       })},
      {"contentPos", "Int Tag", "That word's fine part of speech", R"(contentPos(0, "人名"))",
       phrase_value(
           [](const Scene& scene, int p) { return fine_pos(scene.document.head_token_of(p)); })},
      {"category", "Int Tag", "The same, or for a common noun its category", R"(category(3, "人"))",
       phrase_value([](const Scene& scene, int p) {
         return category_of(scene.document.head_token_of(p), scene.lexicon);
       }),
       &japanese::WordClasses::kind()},
      {"kind", "Int Tag", "The part of speech that the phrase has as a whole", R"(kind(2, "動詞"))",
       phrase_value(kind_of)},
      {"coreEnd", "Int Lemma", "The lemma of its last word before any particles",
       R"(coreEnd(2, "撮る"))",
       phrase_value([](const Scene& scene, int p) { return lemma_or_number(core_end(scene, p)); })},
      {"ending", "Int Ending", "That word's form, and the particles", R"(ending(3, "に"))",
       phrase_value(ending_of)},
      {"mark", "Int Tag", "The punctuation that ends it, or None", R"(mark(2, "読点"))",
       phrase_value(mark_of)},
      {"depth", "Int Int Int", "How many brackets are open within it, and how many after it",
       "depth(2, 1, 0)", add_depths},
      {"proposed", "Int Int", "Its head in the parse that `analyse` was given", "proposed(1, 2)",
       each_phrase([](const Scene& scene, int p, AtomWriter& out) {
         const Phrase& phrase = scene.document.phrases[p];
         if (phrase.dependency == kProposed) out.add(At{p}, At{phrase.head});
       })},
  };
}

}  // namespace

LayerKind dependencies_layer() {
  std::vector<Fact> facts = facts_of_tokens();
  facts.push_back(token_facts<Scene>().front());
  std::ranges::copy(facts_of_phrases(), std::back_inserter(facts));
  facts.push_back({"depends", "Int Int Link",
                   "A phrase, its head, and P if they are parallel, or D", "depends(1, 2, D)",
                   each_phrase(add_gold_link), nullptr, PredicateKind::hidden});
  return {Layer::dependencies, "japanese_dependencies", std::move(facts), apply_links};
}

}  // namespace kumiko::parsing
