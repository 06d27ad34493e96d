// The task that gives each word a lemma, a reading and a tag. Its Ints are words.

#include <fmt/core.h>

#include "corpus_io/fields.h"
#include "models/japanese/parsing/layer.h"

namespace kumiko::parsing {
namespace {

// MeCab's costs are this many times the logarithm of an odds.
constexpr double kCostScale = 800;

void look_at_words(Scene& scene) {
  std::string sentence;
  std::vector<std::size_t> ends;
  for (const Token& token : scene.tokens()) {
    sentence += scene.words.emplace_back(text::Characters(token.surface).normal());
    ends.push_back(sentence.size());
  }
  // From here on, a listing begins at its word's number. The dictionary has many entries that
  // differ only in their meaning, and the best of each kind stands for all.
  std::size_t word = 0;
  for (Listing listing : look_up(sentence, ends)) {
    while (ends[word] <= listing.begin) ++word;
    listing.begin = word;
    auto twin = scene.listings.rbegin();
    const auto is_of_word = [&] { return twin != scene.listings.rend() && twin->begin == word; };
    while (is_of_word() && (twin->tag() != listing.tag() || twin->lemma() != listing.lemma() ||
                            twin->reading() != listing.reading())) {
      ++twin;
    }
    if (!is_of_word()) {
      scene.listings.push_back(listing);
    } else if (listing.is_chosen || listing.cost < twin->cost) {
      *twin = listing;
    }
  }
}

std::string_view or_else(std::string_view listed, std::string_view word) {
  return listed.empty() || listed == "*" ? word : listed;
}

// Fills a fact with `add(t, listing, out)` for the entry that MeCab takes for each word.
template <class Add>
auto each_chosen_entry(Add add) {
  return [add](const Scene& scene, AtomWriter& out) {
    for (const Listing& entry : scene.listings) {
      if (entry.is_chosen) add(static_cast<int>(entry.begin), entry, out);
    }
  };
}

void add_offers(const Scene& scene, AtomWriter& out) {
  for (const Listing& entry : scene.listings) {
    const std::string_view word = scene.words[entry.begin];
    out.add(static_cast<int>(entry.begin), or_else(entry.lemma(), word),
            or_else(entry.reading(), word), entry.tag(), entry.cost / kCostScale);
  }
}

// A corpus does not always spell a lemma or a reading as the dictionary does, so the gold atom is
// the nearest offer with the right tag.
void add_gold_entries(const Scene& scene, AtomWriter& out) {
  auto entry = scene.listings.begin();
  for (std::size_t t = 0; t < scene.words.size(); ++t) {
    const Token& gold = scene.tokens()[t];
    const std::string tag = fmt::format("{},{},{},{}", gold.pos, gold.sub_pos,
                                        gold.conjugation_type, gold.conjugation_form);
    const auto nearness = [&](const Listing& offer) {
      return std::tuple(offer.lemma() == gold.lemma, offer.reading() == gold.reading, -offer.cost);
    };
    const Listing* nearest = nullptr;
    for (; entry != scene.listings.end() && entry->begin == t; ++entry) {
      if (entry->tag() != tag) continue;
      if (nearest == nullptr || nearness(*entry) > nearness(*nearest)) nearest = &*entry;
    }
    const std::string_view word = scene.words[t];
    out.add(static_cast<int>(t), nearest != nullptr ? or_else(nearest->lemma(), word) : word,
            nearest != nullptr ? or_else(nearest->reading(), word) : word, std::string_view(tag));
  }
}

void apply_entries(const Decision& decision, SentenceParse& parse) {
  SentenceParse bare;
  for (const Token& token : parse.tokens) bare.add_word(token.surface);
  parse.tokens = std::move(bare.tokens);
  std::string texts;
  for (std::size_t atom = 0; atom < decision.size(); ++atom) {
    for (const std::size_t argument : {1, 2, 3}) texts += decision.text(atom, argument);
  }
  std::string_view kept = decision.keep(std::move(texts));
  for (std::size_t atom = 0; atom < decision.size(); ++atom) {
    const auto take = [&](std::size_t argument) {
      const std::string_view text = kept.substr(0, decision.text(atom, argument).size());
      kept.remove_prefix(text.size());
      return text;
    };
    Token& token =
        parse.tokens[decision.number(atom, 0, 0, static_cast<int>(parse.tokens.size()) - 1)];
    token.lemma = or_else(take(1), token.surface);
    token.reading = or_else(take(2), token.surface);
    std::string_view tag = take(3);
    token.pos = or_else(take_until(tag, ','), token.pos);
    for (std::string_view* part :
         {&token.sub_pos, &token.conjugation_type, &token.conjugation_form}) {
      *part = or_else(take_until(tag, ','), "*");
    }
  }
}

}  // namespace

LayerKind tags_layer() {
  std::vector<Fact> facts{
      {"word", "Int Word", "Each word, at full width", R"(word(4, "撮って"))",
       [](const Scene& scene, AtomWriter& out) {
         int t = 0;
         for (const std::string_view word : scene.words) out.add(t++, word);
       }},
      {"offered", "Int Word Word Tag Double",
       "A lemma, reading and tag that it may have, and how much less MeCab likes them than its own",
       R"(offered(4, "撮る", "とって", "動詞,*,子音動詞ラ行,タ系連用テ形", 0.0))", add_offers},
      {"mecabTag", "Int Tag", "The tag that MeCab takes", R"(mecabTag(0, "名詞,人名,*,*"))",
       each_chosen_entry(
           [](int t, const Listing& entry, AtomWriter& out) { out.add(t, entry.tag()); })},
      {"unlisted", "Int", "MeCab takes it for a word that the dictionary lacks", "unlisted(7)",
       each_chosen_entry([](int t, const Listing& entry, AtomWriter& out) {
         if (entry.is_guessed) out.add(t);
       })},
      {"note", "Int Note", "Each thing that the dictionary says of MeCab's entry",
       R"(note(0, "Wikipedia上位語:企業"))",
       each_chosen_entry([](int t, const Listing& entry, AtomWriter& out) {
         for (std::string_view rest = entry.notes(); !rest.empty();) {
           const std::string_view note = take_word(rest);
           if (!note.starts_with("代表表記")) out.add(t, note);
         }
       })},
      {"entry", "Int Word Word Tag", "The word's lemma, reading and tag",
       R"(entry(0, "次郎", "じろう", "名詞,人名,*,*"))", add_gold_entries, nullptr,
       PredicateKind::hidden},
  };
  return {Layer::tags, "japanese_tags", std::move(facts), apply_entries, look_at_words};
}

}  // namespace kumiko::parsing
