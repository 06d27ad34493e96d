#include "corpus_io/knp_relations.h"

#include <fmt/core.h>

#include <array>
#include <unordered_map>

#include "corpus_io/fields.h"
#include "corpus_io/knp_tags.h"

namespace kumiko {
namespace {

constexpr std::string_view kConfidenceMark = "<確信度-";
constexpr std::size_t kMaxRelationsOfPhrase = 1000;
constexpr std::string_view kNoArgument = "なし";
constexpr std::array<std::string_view, 4> kModeNames = {"", "AND", "OR", "？"};  // By RelationMode.

struct RelTag {
  std::string_view type;
  RelationMode mode = RelationMode::none;
  std::string_view target;
  std::string_view sentence_id;
  std::optional<int> index;  // Set unless exophoric.
};

std::optional<RelTag> parse_rel_tag(std::string_view tag) {
  RelTag rel;
  if (!skip(tag, "<rel type=\"") || !tag.ends_with("/>")) return std::nullopt;
  tag = trim_end(tag.substr(0, tag.size() - 2));
  rel.type = normal_relation_type(take_until(tag, '"'));
  if (skip(tag, " mode=\"")) {
    const std::string_view name = take_until(tag, '"');
    const auto* const mode = std::ranges::find(kModeNames, name == "?" ? "？" : name);
    if (mode == kModeNames.end()) return std::nullopt;
    rel.mode = static_cast<RelationMode>(mode - kModeNames.begin());
  }
  if (rel.type.empty() || !skip(tag, " target=\"") || !tag.ends_with('"')) return std::nullopt;
  tag.remove_suffix(1);
  const std::size_t whole = tag.size();
  rel.target = take_until(tag, "\" sid=\"");
  if (rel.target.size() == whole) {
    return rel.target.empty() || contains(rel.target, "=\"") ? std::nullopt : std::optional(rel);
  }
  rel.sentence_id = take_until(tag, '"');
  if (skip(tag, " id=\"") || skip(tag, " tag=\"")) rel.index = to_number(tag);
  return rel.index ? std::optional(rel) : std::nullopt;
}

class RelTagReader {
 public:
  RelTagReader(Document& document, const DocumentBuilder& builder)
      : document_(document), builder_(builder) {
    for (const Sentence& sentence : document.sentences) {
      if (sentences_.emplace(sentence.id, &sentence).second) continue;
      document.warn(
          sentence.line,
          fmt::format("sentence id {} is used twice; links from other sentences go to the first",
                      sentence.id));
    }
  }

  void read(int phrase) {
    const std::size_t first = document_.relations.size();
    bool added = false;
    for (std::string_view tags = document_.phrases[phrase].tags; !tags.empty();) {
      std::string_view tag = take_tag(tags);
      if (added && is_confidence_tag(tag)) {
        tag.remove_suffix(1);
        document_.relations.back().confidence = to_number<double>(take_last(tag, ':')).value_or(-1);
      }
      added = tag.starts_with("<rel ") && add(phrase, tag, first);
    }
  }

 private:
  // `first` is where the phrase's relations begin.
  bool add(int phrase, std::string_view tag, std::size_t first) {
    const std::optional<RelTag> rel = parse_rel_tag(tag);
    if (!rel) {
      document_.refuse(
          builder_.line_of_phrase(phrase),
          R"(a <rel> tag is malformed; expected <rel type="T" target="X" sid="S" id="N"/>, with no sid and id for exophora)");
    }
    if (document_.relations.size() - first == kMaxRelationsOfPhrase) {
      document_.refuse(builder_.line_of_phrase(phrase),
                       fmt::format("this line has more than {} <rel> tags", kMaxRelationsOfPhrase));
    }
    Arc relation{.source = phrase, .type = rel->type, .mode = rel->mode};
    if (rel->index) {
      relation.target = target_of(phrase, *rel);
      if (relation.target == kNoIndex) return false;
    } else if (rel->target == kNoArgument) {
      for (Arc& earlier : std::span(document_.relations).subspan(first)) {
        if (earlier.type == rel->type) earlier.optional = true;
      }
      return false;
    } else {
      relation.referent = rel->target;
    }
    document_.relations.push_back(relation);
    return true;
  }

  int target_of(int phrase, const RelTag& rel) {
    const Sentence* sentence = &document_.sentences[document_.phrases[phrase].sentence];
    if (!rel.sentence_id.empty() && rel.sentence_id != sentence->id) {
      const auto found = sentences_.find(rel.sentence_id);
      sentence = found == sentences_.end() ? nullptr : found->second;
    }
    if (sentence != nullptr && *rel.index >= 0 && *rel.index < sentence->phrases.size()) {
      return sentence->phrases.begin + *rel.index;
    }
    document_.warn(
        builder_.line_of_phrase(phrase),
        fmt::format(
            "this document has no base phrase {} in sentence {}, so the {} link to it is ignored",
            *rel.index, rel.sentence_id, rel.type));
    return kNoIndex;
  }

  Document& document_;
  const DocumentBuilder& builder_;
  std::unordered_map<std::string_view, const Sentence*> sentences_;
};

// The phrase without its particles and punctuation, as the corpora label a target.
std::string label_of(const Document& document, const Phrase& phrase) {
  const auto is_outer = [&](int at) {
    return at != phrase.head_token &&
           is_one_of(document.tokens[at].pos, "助詞", "特殊", "判定詞", "助動詞");
  };
  IndexRange core = phrase.tokens;
  while (is_outer(core.begin)) ++core.begin;
  while (is_outer(core.end - 1)) --core.end;
  return document.surface(core);
}

// The format has no escapes, and a quote could end the value early.
void append_attribute(std::string_view name, std::string_view value, std::string& out) {
  out.append(" ").append(name).append("=\"");
  for (const char byte : value) {
    if (byte == '"') {
      out += "”";
    } else {
      out += is_line_mark(byte) ? ' ' : byte;
    }
  }
  out += '"';
}

void append_rel_tag(const Document& document, const Arc& relation, bool older_layout,
                    std::string& out) {
  out += "<rel";
  append_attribute("type", relation.type, out);
  if (relation.mode != RelationMode::none) {
    append_attribute("mode", kModeNames[static_cast<int>(relation.mode)], out);
  }
  if (relation.is_exophoric()) {
    append_attribute("target", relation.referent, out);
  } else {
    const Phrase& target = document.phrases[relation.target];
    const Sentence& sentence = document.sentences[target.sentence];
    append_attribute("target", label_of(document, target), out);
    append_attribute("sid", sentence.id, out);
    append_attribute(older_layout ? "tag" : "id",
                     std::to_string(relation.target - sentence.phrases.begin), out);
  }
  out += "/>";
  if (relation.confidence >= 0) {
    out += fmt::format("{}{}:{:.3f}>", kConfidenceMark, relation.type, relation.confidence);
  }
}

}  // namespace

void read_rel_tags(Document& document, const DocumentBuilder& builder) {
  RelTagReader reader(document, builder);
  for (int phrase = 0; phrase < std::ssize(document.phrases); ++phrase) reader.read(phrase);
}

void append_rel_tags(const Document& document, std::span<const Arc> relations, bool older_layout,
                     std::string& out) {
  for (const Arc& relation : relations) {
    append_rel_tag(document, relation, older_layout, out);
    if (!relation.optional) continue;
    const Arc mark{
        .type = relation.type, .referent = kNoArgument, .mode = RelationMode::either_reading};
    append_rel_tag(document, mark, older_layout, out);
  }
}

std::optional<std::string_view> rel_tag_type(std::string_view tag) {
  if (!skip(tag, "<rel type=\"")) return std::nullopt;
  return normal_relation_type(take_until(tag, '"'));
}

bool is_confidence_tag(std::string_view tag) { return tag.starts_with(kConfidenceMark); }

std::string_view normal_relation_type(std::string_view type) {
  if (type == "ガ2") return "ガ２";
  return type == "ガ2≒" ? "ガ２≒" : type;
}

}  // namespace kumiko
