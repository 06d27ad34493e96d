#include "corpus_io/whole_knp.h"

#include <fmt/format.h>

#include <array>

#include "corpus_io/fields.h"
#include "corpus_io/knp_relations.h"

namespace kumiko {
namespace {

// In JUMAN's order, which gives each its number.
struct NumberedPos {
  std::string_view name;
  std::string_view sub_pos;
};
constexpr auto kNumberedPos = std::to_array<NumberedPos>({
    {"特殊", "句点 読点 括弧始 括弧終 記号 空白"},
    {"動詞"},
    {"形容詞"},
    {"判定詞"},
    {"助動詞"},
    {"名詞", "普通名詞 サ変名詞 固有名詞 地名 人名 組織名 数詞 形式名詞 副詞的名詞 時相名詞"},
    {"指示詞", "名詞形態指示詞 連体詞形態指示詞 副詞形態指示詞"},
    {"副詞"},
    {"助詞", "格助詞 副助詞 接続助詞 終助詞"},
    {"接続詞"},
    {"連体詞"},
    {"感動詞"},
    {"接頭辞", "名詞接頭辞 動詞接頭辞 イ形容詞接頭辞 ナ形容詞接頭辞"},
    {"接尾辞",
     "名詞性述語接尾辞 名詞性名詞接尾辞 名詞性名詞助数辞 名詞性特殊接尾辞 形容詞性述語接尾辞 "
     "形容詞性名詞接尾辞 動詞性接尾辞"},
    {"未定義語", "その他 カタカナ アルファベット"},
});

std::pair<int, int> pos_numbers(const Token& token) {
  const auto* const pos = std::ranges::find(kNumberedPos, token.pos, &NumberedPos::name);
  if (pos == kNumberedPos.end()) return {0, 0};
  const int number = static_cast<int>(pos - kNumberedPos.begin()) + 1;
  std::string_view rest = pos->sub_pos;
  for (int sub_number = 1; !rest.empty(); ++sub_number) {
    if (take_word(rest) == token.sub_pos) return {number, sub_number};
  }
  return {number, 0};
}

void append_juman_word(std::string_view word, std::string& out) {
  for (const char byte : word) {
    if (is_blank(byte)) {
      out += byte == ' ' ? "\\␣" : "\\t";
    } else {
      out += byte;
    }
  }
  out += ' ';
}

void append_morpheme_line(const Token& token, std::string& out) {
  for (const std::string_view word : {token.surface, token.reading, token.lemma}) {
    append_juman_word(word, out);
  }
  const auto [pos, sub_pos] = pos_numbers(token);
  fmt::format_to(std::back_inserter(out), "{} {} {} {} {} 0 {} 0 NIL\n", token.pos, pos,
                 token.sub_pos, sub_pos, token.conjugation_type, token.conjugation_form);
}

// A name stands on the phrase of its last morpheme.
void append_name_tags(const Document& document, int phrase, std::string& out) {
  for (const NamedEntity& name : document.named_entities) {
    if (document.tokens[name.tokens.end - 1].phrase != phrase) continue;
    out.append("<NE:").append(name.category) += ':';
    for (const char byte : document.surface(name.tokens)) {
      if (byte == '>') out += '\\';
      out += byte;
    }
    out += '>';
  }
}

void append_unit_line(char mark, int head, int first, std::string_view dependency,
                      std::string& out) {
  fmt::format_to(std::back_inserter(out), "{} {}{}", mark, head == kNoIndex ? -1 : head - first,
                 dependency.empty() ? "D" : dependency);
}

}  // namespace

void write_whole_knp(const Document& document, std::span<const Arc> relations,
                     std::size_t first_sentence, std::string& out) {
  std::string tags;
  for (const Sentence& sentence : std::span(document.sentences).subspan(first_sentence)) {
    out.append("# S-ID:").append(sentence.id);
    out += sentence.parenthetical ? " 括弧始:（ 括弧終:）\n" : "\n";
    for (int at = sentence.phrases.begin; at < sentence.phrases.end; ++at) {
      const Phrase& phrase = document.phrases[at];
      const Bunsetsu& bunsetsu = document.bunsetsu[phrase.bunsetsu];
      if (bunsetsu.phrases.begin == at) {
        append_unit_line('*', bunsetsu.head, sentence.bunsetsu.begin, bunsetsu.dependency, out);
        out += '\n';
      }
      append_unit_line('+', phrase.head, sentence.phrases.begin, phrase.dependency, out);
      tags.clear();
      append_rel_tags(document, relations_of(relations, at), false, tags);
      append_name_tags(document, at, tags);
      out.append(tags.empty() ? "" : " ").append(tags) += '\n';
      for (const Token& token : document.tokens_of(at)) append_morpheme_line(token, out);
    }
    out += "EOS\n";
  }
}

}  // namespace kumiko
