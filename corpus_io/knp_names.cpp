#include "corpus_io/knp_names.h"

#include <string>

#include "corpus_io/fields.h"
#include "corpus_io/knp_tags.h"

namespace kumiko {
namespace {

struct NameTag {
  std::string_view category;
  std::string_view text;
};

// <NE:CLASS:text>, or the older <ne type="CLASS" target="text"/>.
std::optional<NameTag> parse_name_tag(std::string_view tag) {
  if (std::optional<std::string_view> value = tag_value(tag, "NE")) {
    return NameTag{take_until(*value, ':'), *value};
  }
  if (skip(tag, "<ne type=\""))
    return NameTag{take_until(tag, "\" target=\""), take_until(tag, '"')};
  return std::nullopt;
}

// The last run of morphemes that spells `text` and ends in `phrase` or the one before it.
std::optional<IndexRange> find_spelling(const Document& document, int phrase,
                                        std::string_view text) {
  const Sentence& sentence = document.sentences[document.phrases[phrase].sentence];
  const int earliest = document.phrases[std::max(phrase - 1, sentence.phrases.begin)].tokens.begin;
  for (int end = document.phrases[phrase].tokens.end; end > earliest; --end) {
    std::string_view rest = text;
    for (int at = end - 1;
         at >= sentence.tokens.begin && rest.ends_with(document.tokens[at].surface); --at) {
      rest.remove_suffix(document.tokens[at].surface.size());
      if (rest.empty()) return IndexRange{at, end};
    }
  }
  // A name may be part of a morpheme, as 米 is of 訪米.
  for (int at = document.phrases[phrase].tokens.end - 1; at >= earliest; --at) {
    if (contains(document.tokens[at].surface, text)) return IndexRange{at, at + 1};
  }
  return std::nullopt;
}

void read_phrase_names(Document& document, int phrase, std::size_t line) {
  for (std::string_view tags = document.phrases[phrase].tags; !tags.empty();) {
    const std::optional<NameTag> name = parse_name_tag(take_tag(tags));
    if (!name) continue;
    std::string text(name->text);
    if (contains(text, "\\>")) std::erase(text, '\\');
    if (const std::optional<IndexRange> tokens = find_spelling(document, phrase, text)) {
      document.named_entities.push_back({name->category, *tokens});
    } else {
      document.warn(line, "no morphemes here spell the name '" + text + "', so it is ignored");
    }
  }
}

void read_morpheme_names(Document& document, IndexRange tokens) {
  int begin = kNoIndex;
  for (int at = tokens.begin; at < tokens.end; ++at) {
    std::string_view place = find_tag(document.tokens[at].tags, "NE").value_or("");
    const std::string_view category = take_until(place, ':');
    if (is_one_of(place, "head", "single", "B", "S")) begin = at;
    if (is_one_of(place, "tail", "single", "E", "S") && begin != kNoIndex) {
      document.named_entities.push_back({category, {begin, at + 1}});
    }
    if (!is_one_of(place, "head", "middle", "B", "I")) begin = kNoIndex;
  }
}

}  // namespace

void read_knp_names(Document& document, const DocumentBuilder& builder) {
  for (const Sentence& sentence : document.sentences) {
    const std::size_t earlier = document.named_entities.size();
    for (int phrase = sentence.phrases.begin; phrase < sentence.phrases.end; ++phrase) {
      read_phrase_names(document, phrase, builder.line_of_phrase(phrase));
    }
    if (document.named_entities.size() == earlier) read_morpheme_names(document, sentence.tokens);
  }
}

}  // namespace kumiko
