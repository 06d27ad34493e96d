// The task that cuts a sentence into words. Its Ints are characters.

#include <algorithm>

#include "corpus_io/fields.h"
#include "models/japanese/parsing/layer.h"

namespace kumiko::parsing {
namespace {

void look_at_characters(Scene& scene) {
  const text::Characters& characters =
      scene.characters.emplace(scene.document.surface(scene.sentence.tokens));
  std::vector<int> character_at(characters.normal().size() + 1, kNoIndex);
  for (int c = 0; c <= characters.size(); ++c) character_at[characters.normal_start(c)] = c;
  // From here on, listings count characters. Those that would cut one are dropped, and the chosen
  // ones grow to close the gaps.
  int chosen_until = 0;
  for (Listing listing : look_up(characters.normal())) {
    const int begin = listing.is_chosen ? chosen_until : character_at[listing.begin];
    const int end = character_at[listing.end];
    if (begin == kNoIndex || end == kNoIndex || (listing.is_guessed && !listing.is_chosen))
      continue;
    if (listing.is_chosen) chosen_until = end;
    listing.begin = begin;
    listing.end = end;
    scene.listings.push_back(listing);
  }
}

// Fills a fact with `add(characters, begin, end, listing, out)` for each of MeCab's own words.
template <class Add>
auto each_chosen_word(Add add) {
  return [add](const Scene& scene, AtomWriter& out) {
    for (const Listing& word : scene.listings) {
      if (!word.is_chosen) continue;
      add(*scene.characters, static_cast<int>(word.begin), static_cast<int>(word.end), word, out);
    }
  };
}

// Fills a fact with the length of the longest listed word among those for which `places` names the
// character.
template <class Places>
auto longest_listed(Places places) {
  return [places](const Scene& scene, AtomWriter& out) {
    std::vector<int> longest(scene.characters->size() + 1);
    for (const Listing& word : scene.listings) {
      const IndexRange span{static_cast<int>(word.begin), static_cast<int>(word.end)};
      const IndexRange at = word.is_guessed ? IndexRange() : places(span);
      for (int c = at.begin; c < at.end; ++c) longest[c] = std::max(longest[c], span.size());
    }
    for (int c = 0; c < scene.characters->size(); ++c) out.add(c, longest[c]);
  };
}

void add_gold_boundaries(const Scene& scene, AtomWriter& out) {
  const text::Characters& characters = *scene.characters;
  std::size_t start = 0;
  int c = 0;
  for (const Token& token : scene.tokens()) {
    while (characters.start(c) < start) ++c;
    if (c > 0 && characters.start(c) == start) out.add(c);
    start += token.surface.size();
  }
}

void apply_boundaries(const Decision& decision, SentenceParse& parse) {
  std::string joined;
  for (const Token& token : parse.tokens) joined += token.surface;
  const std::string_view sentence = decision.keep(std::move(joined));
  const text::Characters characters(sentence);
  parse = {};
  std::size_t start = 0;
  for (std::size_t atom = 0; atom <= decision.size(); ++atom) {
    const int c =
        atom < decision.size() ? decision.number(atom, 0, 0, characters.size()) : characters.size();
    const std::size_t end = characters.start(c);
    if (end > start) parse.add_word(sentence.substr(start, end - start));
    start = end;
  }
}

}  // namespace

LayerKind words_layer() {
  using text::Characters;
  std::vector<Fact> facts{
      {"character", "Int Character", "Each character, at full width", R"(character(0, "次"))",
       [](const Scene& scene, AtomWriter& out) {
         const Characters& characters = *scene.characters;
         for (int c = 0; c < characters.size(); ++c) out.add(c, characters.normal(c, c + 1));
       }},
      {"mecabPlace", "Int Int", "How many characters of its word stand before it, says MeCab",
       "mecabPlace(1, 1)",
       each_chosen_word([](const Characters&, int begin, int end, const Listing&, AtomWriter& out) {
         for (int c = begin; c < end; ++c) out.add(c, c - begin);
       })},
      {"mecabPos", "Int Tag", "That word's part of speech, or Unlisted", R"(mecabPos(1, "人名"))",
       each_chosen_word(
           [](const Characters&, int begin, int end, const Listing& word, AtomWriter& out) {
             std::string_view tag = word.tag();
             const Token token{.pos = take_until(tag, ','), .sub_pos = take_until(tag, ',')};
             const std::string_view pos = word.is_guessed ? "Unlisted" : fine_pos(token);
             for (int c = begin; c < end; ++c) out.add(c, pos);
           })},
      {"textBefore", "Int Word", "What stands before it, back to the last of MeCab's boundaries",
       R"(textBefore(2, "次郎"))",
       each_chosen_word(
           [](const Characters& characters, int begin, int end, const Listing&, AtomWriter& out) {
             for (int c = begin + 1; c <= end; ++c) out.add(c, characters.normal(begin, c));
           })},
      {"textAfter", "Int Word", "The text from it on, up to the next of them",
       R"(textAfter(2, "は"))",
       each_chosen_word(
           [](const Characters& characters, int begin, int end, const Listing&, AtomWriter& out) {
             for (int c = begin; c < end; ++c) out.add(c, characters.normal(c, end));
           })},
      {"listedBefore", "Int Int", "The length of the dictionary's longest word that ends before it",
       "listedBefore(2, 2)", longest_listed([](IndexRange word) {
         return IndexRange{word.end, word.end + 1};
       })},
      {"listedAfter", "Int Int", "The same for words that begin with it", "listedAfter(2, 1)",
       longest_listed([](IndexRange word) {
         return IndexRange{word.begin, word.begin + 1};
       })},
      {"listedAcross", "Int Int", "The same for words that hold it and the character before",
       "listedAcross(1, 2)", longest_listed([](IndexRange word) {
         return IndexRange{word.begin + 1, word.end};
       })},
      {"beginsWord", "Int", "A word other than the first begins here", "beginsWord(2)",
       add_gold_boundaries, nullptr, PredicateKind::hidden},
  };
  return {Layer::words, "japanese_words", std::move(facts), apply_boundaries, look_at_characters};
}

}  // namespace kumiko::parsing
