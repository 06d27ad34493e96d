#include "corpus_io/ipadic.h"

#include <array>
#include <span>
#include <string>
#include <utility>

#include "corpus_io/fields.h"
#include "corpus_io/juman.h"

namespace kumiko {
namespace {

struct PosRule {
  std::string_view levels;  // The first levels of the part of speech.
  std::string_view pos;
  std::string_view sub_pos = "*";
  std::string_view lemmas;  // If any are listed, the rule is only for them.
};

// The first rule that fits applies.
constexpr auto kPosRules = std::to_array<PosRule>({
    {"助詞,格助詞", "助詞", "接続助詞", "の"},
    {"助詞,格助詞", "助詞", "格助詞"},
    {"助詞,副詞化", "助詞", "格助詞"},
    {"助詞,並立助詞", "助詞", "格助詞", "と"},
    {"助詞,並立助詞", "助詞", "接続助詞"},
    {"助詞,連体化", "助詞", "接続助詞"},
    {"助詞,接続助詞", "助詞", "接続助詞"},
    {"助詞,終助詞", "助詞", "終助詞"},
    {"助詞,準体助詞", "名詞", "形式名詞"},
    {"助詞", "助詞", "格助詞", "まで"},
    {"助詞", "助詞", "副助詞"},
    {"名詞,代名詞", "指示詞", "名詞形態指示詞",
     "これ それ あれ どれ ここ そこ あそこ どこ こちら そちら あちら どちら これら それら"},
    {"名詞,サ変接続", "名詞", "サ変名詞"},
    {"名詞,固有名詞,人名", "名詞", "人名"},
    {"名詞,固有名詞,地域", "名詞", "地名"},
    {"名詞,固有名詞,地名", "名詞", "地名"},
    {"名詞,固有名詞,組織", "名詞", "組織名"},
    {"名詞,固有名詞", "名詞", "固有名詞"},
    {"名詞,数", "名詞", "数詞"},
    {"名詞,数詞", "名詞", "数詞"},
    {"名詞,副詞可能", "名詞", "時相名詞"},
    {"名詞,形容動詞語幹", "形容詞"},
    {"名詞,非自立,副詞可能", "名詞", "副詞的名詞"},
    {"名詞,非自立,助動詞語幹", "助動詞"},
    {"名詞,非自立", "名詞", "形式名詞"},
    {"名詞,特殊", "助動詞"},
    {"名詞,接尾,助数詞", "接尾辞", "名詞性名詞助数辞"},
    {"名詞,接尾,形容動詞語幹", "接尾辞", "形容詞性名詞接尾辞"},
    {"名詞,接尾,助動詞語幹", "接尾辞", "形容詞性述語接尾辞"},
    {"名詞,接尾,特殊", "接尾辞", "名詞性述語接尾辞"},
    {"名詞,接尾", "接尾辞", "名詞性名詞接尾辞"},
    {"名詞,普通名詞,サ変可能", "名詞", "サ変名詞"},
    {"名詞,普通名詞,副詞可能", "名詞", "時相名詞"},
    {"名詞", "名詞", "普通名詞"},
    {"動詞,接尾", "接尾辞", "動詞性接尾辞"},
    {"動詞,非自立", "接尾辞", "動詞性接尾辞"},
    {"動詞", "動詞"},
    {"助動詞", "判定詞", "*", "だ です じゃ"},
    {"助動詞", "接尾辞", "動詞性接尾辞", "ます ある れる られる せる させる"},
    {"助動詞", "接尾辞", "形容詞性述語接尾辞", "ない たい"},
    {"助動詞", "助動詞"},
    {"記号,句点", "特殊", "句点"},
    {"記号,読点", "特殊", "読点"},
    {"記号,括弧開", "特殊", "括弧始"},
    {"記号,括弧閉", "特殊", "括弧終"},
    {"記号,空白", "特殊", "空白"},
    {"記号,アルファベット", "名詞", "普通名詞"},
    {"記号", "特殊", "記号"},
    {"形容詞,接尾", "接尾辞", "形容詞性述語接尾辞"},
    {"形容詞,非自立", "接尾辞", "形容詞性述語接尾辞"},
    {"形容詞", "形容詞"},
    {"連体詞", "指示詞", "連体詞形態指示詞", "この その あの どの こんな そんな あんな どんな"},
    {"連体詞", "連体詞"},
    {"副詞", "指示詞", "副詞形態指示詞", "こう そう ああ どう"},
    {"副詞", "副詞"},
    {"接続詞", "接続詞"},
    {"接頭詞", "接頭辞", "名詞接頭辞"},
    {"感動詞", "感動詞"},
    {"フィラー", "感動詞"},
    // Only in UniDic.
    {"代名詞", "名詞", "普通名詞"},
    {"形状詞,助動詞語幹", "助動詞"},
    {"形状詞", "形容詞"},
    {"接頭辞", "接頭辞", "名詞接頭辞"},
    {"接尾辞,動詞的", "接尾辞", "動詞性接尾辞"},
    {"接尾辞,形容詞的", "接尾辞", "形容詞性述語接尾辞"},
    {"接尾辞", "接尾辞", "名詞性名詞接尾辞"},
    {"空白", "特殊", "空白"},
});

// Each is the start of a name, and JUMAN's name.
using Renaming = std::pair<std::string_view, std::string_view>;
constexpr auto kConjugationTypes = std::to_array<Renaming>({
    {"一段", "母音動詞"},
    {"上一段", "母音動詞"},
    {"下一段", "母音動詞"},
    {"五段・カ行促音便", "子音動詞カ行促音便形"},
    {"五段・カ", "子音動詞カ行"},
    {"五段・ガ", "子音動詞ガ行"},
    {"五段・サ", "子音動詞サ行"},
    {"五段・タ", "子音動詞タ行"},
    {"五段・ナ", "子音動詞ナ行"},
    {"五段・バ", "子音動詞バ行"},
    {"五段・マ", "子音動詞マ行"},
    {"五段・ラ行特殊", "子音動詞ラ行イ形"},
    {"五段・ラ", "子音動詞ラ行"},
    {"五段・ワ", "子音動詞ワ行"},
    {"カ変・来", "カ変動詞来"},
    {"カ", "カ変動詞"},
    {"サ変・−ズル", "ザ変動詞"},
    {"サ", "サ変動詞"},
    {"形容詞・イ段", "イ形容詞イ段"},
    {"形容詞", "イ形容詞アウオ段"},
    {"特殊・ナイ", "イ形容詞アウオ段"},
    {"特殊・タイ", "イ形容詞アウオ段"},
    {"特殊・マス", "動詞性接尾辞ます型"},
    {"特殊・ダ", "判定詞"},
    {"特殊・デス", "判定詞"},
    {"特殊・ヌ", "助動詞ぬ型"},
    {"不変化型", "無活用型"},
});
constexpr auto kConjugationForms = std::to_array<Renaming>({
    {"未然ウ", "意志形"},
    {"意志推量", "意志形"},
    {"未然", "未然形"},
    {"連用", "基本連用形"},
    {"仮定", "基本条件形"},
    {"命令", "命令形"},
    {"体言接続", "基本形"},
    {"終止", "基本形"},
    {"連体", "基本形"},
    {"ガル接続", "語幹"},
});

std::string_view renamed(std::string_view name, std::span<const Renaming> renamings) {
  if (name.empty() || name == "*") return "*";
  for (const auto& [start, juman] : renamings) {
    if (name.starts_with(start)) return juman;
  }
  return name;
}

bool fits(const PosRule& rule, std::string_view pos, std::string_view lemma) {
  // The first three bytes settle most rules.
  if (pos.substr(0, 3) != rule.levels.substr(0, 3)) return false;
  for (std::string_view levels = rule.levels; !levels.empty();) {
    if (!skip(pos, take_until(levels, ',')) || !(pos.empty() || skip(pos, ",") || skip(pos, "-")))
      return false;
  }
  for (std::string_view lemmas = rule.lemmas; !lemmas.empty();) {
    if (take_word(lemmas) == lemma) return true;
  }
  return rule.lemmas.empty();
}

// In JUMAN, 読んだ, 読んで and 静かな are each one inflected word.
void join_ending(Token& token, Token& previous) {
  const bool is_past =
      token.pos == "助動詞" && token.conjugation_form != "*" && is_one_of(token.lemma, "た", "だ");
  const bool is_te = token.sub_pos == "接続助詞" && is_one_of(token.lemma, "て", "で");
  if (previous.conjugation_form == "基本連用形" && (is_past || is_te)) {
    const bool conditional = token.conjugation_form == "基本条件形";
    previous.conjugation_form = is_te ? "タ系連用テ形" : conditional ? "タ系条件形" : "タ形";
  } else if (token.pos == "判定詞" && previous.conjugation_type == "ナ形容詞") {
    token.pos = "助動詞";
    previous.conjugation_form = token.surface == "な" ? "ダ列基本連体形" : token.conjugation_form;
  }
}

}  // namespace

void map_to_juman(std::string_view pos, Token& token, Token* previous, Document& document) {
  if (token.lemma.empty() || token.lemma == "*") token.lemma = token.surface;
  token.reading = token.reading.empty() || token.reading == "*"
                      ? token.surface
                      : document.keep(to_hiragana(token.reading));
  skip(pos, "補助");  // UniDic's 補助記号.
  const auto* const rule = std::ranges::find_if(
      kPosRules, [&](const PosRule& rule) { return fits(rule, pos, token.lemma); });
  token.pos = rule == kPosRules.end() ? "未定義語" : rule->pos;
  token.sub_pos = rule == kPosRules.end() ? "その他" : rule->sub_pos;
  // The だ of 読んだ is no copula.
  if (is_one_of(token.conjugation_type, "特殊・タ", "助動詞-タ")) token.pos = "助動詞";
  token.conjugation_type = renamed(token.conjugation_type, kConjugationTypes);
  token.conjugation_form = renamed(token.conjugation_form, kConjugationForms);
  if (token.pos == "形容詞" && token.conjugation_type == "*") {
    token.lemma = document.keep(std::string(token.lemma) + "だ");
    token.conjugation_type = "ナ形容詞";
    token.conjugation_form = "語幹";
  }
  if (previous != nullptr) join_ending(token, *previous);
}

}  // namespace kumiko
