#include "corpus_io/knp_results.h"

#include <fmt/core.h>

#include <array>
#include <map>
#include <vector>

#include "corpus_io/fields.h"
#include "corpus_io/knp_relations.h"
#include "corpus_io/knp_tags.h"

namespace kumiko {
namespace {

// A slot is case/flag/word and then some fields. These say where each is, counting from the right.
struct SlotLayout {
  std::string_view key;
  int fields;
  int phrase;  // None if only the entity is given.
  int sentences_back;
};
constexpr std::array<SlotLayout, 3> kLayouts = {{
    // Best first.
    {"述語項構造", 3, 1, 2},
    {"項構造", 1, kNoIndex, kNoIndex},
    {"格解析結果", 3, 2, 1},
}};

// Words may hold the separators, so a slot is known by its start: "case/F/" after `mark`.
std::size_t find_slot(std::string_view text, char mark) {
  for (std::size_t at = text.find(mark); at != std::string_view::npos;
       at = text.find(mark, at + 1)) {
    const std::size_t end = text.find_first_of("/:;", at + 1);
    if (end == at + 1 || end == std::string_view::npos || end + 2 >= text.size()) continue;
    if (text[end] == '/' && text[end + 2] == '/' && contains("CNODEU-", text.substr(end + 1, 1)))
      return at;
  }
  return text.size();
}

std::string_view corpus_referent(std::string_view word) {
  if (word == "一人称") return "著者";
  if (word == "不特定-人") return "不特定:人";
  if (word == "不特定-物") return "不特定:物";
  return word == "不特定-状況" ? "不特定:状況" : word;
}

class ResultReader {
 public:
  ResultReader(Document& document, const DocumentBuilder& builder)
      : document_(document), builder_(builder) {}

  void read() {
    for (int phrase = 0; phrase < std::ssize(document_.phrases); ++phrase) read_entity(phrase);
    for (int phrase = 0; phrase < std::ssize(document_.phrases); ++phrase) read_predicate(phrase);
    std::erase_if(found_, [&](const Arc& relation) {
      return std::ranges::any_of(
          relations_of(document_.relations, relation.source),
          [&](const Arc& other) { return other.is_coreference() == relation.is_coreference(); });
    });
    document_.relations.insert(document_.relations.end(), found_.begin(), found_.end());
    std::ranges::stable_sort(document_.relations, {}, &Arc::source);
  }

 private:
  void read_entity(int phrase) {
    const std::optional<std::string_view> entity = find_tag(document_.phrases[phrase].tags, "EID");
    if (!entity) return;
    std::vector<int>& mentions = mentions_[*entity];
    if (!mentions.empty())
      found_.push_back({.source = phrase, .type = "=", .target = mentions.back()});
    mentions.push_back(phrase);
  }

  void read_predicate(int phrase) {
    for (const SlotLayout& layout : kLayouts) {
      std::optional<std::string_view> slots = find_tag(document_.phrases[phrase].tags, layout.key);
      if (!slots) continue;
      for (slots->remove_prefix(find_slot(*slots, ':')); !slots->empty();) {
        slots->remove_prefix(1);
        const std::size_t end = find_slot(*slots, ';');
        read_slot(phrase, slots->substr(0, end), layout);
        slots->remove_prefix(end);
      }
      return;
    }
  }

  void read_slot(int phrase, std::string_view slot, const SlotLayout& layout) {
    Arc relation{.source = phrase, .type = normal_relation_type(take_until(slot, '/'))};
    const std::string_view flag = take_until(slot, '/');
    if (is_one_of(flag, "U", "-")) return;
    std::array<std::string_view, 3> fields;
    for (int at = 0; at < layout.fields; ++at) fields[at] = take_last(slot, '/');
    if (flag == "E") {
      relation.referent = corpus_referent(slot);
    } else if (layout.phrase != kNoIndex) {
      relation.target = phrase_at(phrase, fields[layout.sentences_back], fields[layout.phrase]);
    } else if (const auto entity = mentions_.find(fields[0]); entity != mentions_.end()) {
      relation.target = nearest_mention(document_, phrase, entity->second);
    }
    if (relation.target != kNoIndex || !relation.referent.empty())
      return found_.push_back(relation);
    document_.warn(builder_.line_of_phrase(phrase),
                   fmt::format("the {} slot of {} points outside this document, so it is ignored",
                               relation.type, layout.key));
  }

  [[nodiscard]] int phrase_at(int predicate, std::string_view sentences_back,
                              std::string_view index) const {
    const int sentence = document_.phrases[predicate].sentence;
    const int back = to_number(sentences_back).value_or(-1);
    if (back < 0 || back > sentence) return kNoIndex;
    const IndexRange phrases = document_.sentences[sentence - back].phrases;
    const int offset = to_number(index).value_or(-1);
    return offset >= 0 && offset < phrases.size() ? phrases.begin + offset : kNoIndex;
  }

  Document& document_;
  const DocumentBuilder& builder_;
  std::map<std::string_view, std::vector<int>> mentions_;
  std::vector<Arc> found_;
};

}  // namespace

void read_knp_results(Document& document, const DocumentBuilder& builder) {
  // The corpora have none, and need not be searched tag by tag.
  const auto has_results = [](const Phrase& phrase) {
    return contains(phrase.tags, "<EID:") || contains(phrase.tags, "項構造:") ||
           contains(phrase.tags, "<格解析結果:");
  };
  if (std::ranges::any_of(document.phrases, has_results)) ResultReader(document, builder).read();
}

bool keeps_knp_result(std::string_view tag, const Analysis& analysis) {
  // One tag holds all of a predicate's cases, and may refer to entities.
  if (tag_value(tag, "EID")) return analysis.keeps("=") || analysis.keeps("ガ");
  const auto has_key = [&](const SlotLayout& layout) {
    return tag_value(tag, layout.key).has_value();
  };
  return std::ranges::none_of(kLayouts, has_key) || analysis.keeps("ガ");
}

}  // namespace kumiko
