// A sentence has the same facts in every tag set. Each test gives JUMAN's analysis of a bunsetsu,
// as a KNP file has it, and those of other dictionaries.

#include "tests/models/japanese_text.h"

namespace kumiko::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::IsEmpty;
using ::testing::IsSupersetOf;

// Each morpheme is written `surface:features`, with a space before the next.
std::string lattice(std::string_view morphemes) {
  std::string text = "* 0 -1D 0/0 0.0\n";
  japanese::for_each_piece(morphemes, " ",
                           [&](std::string_view morpheme) { text.append(morpheme).append("\n"); });
  std::ranges::replace(text, ':', '\t');
  return text + "EOS\n";
}

// Each as "name arguments".
Strings facts_in(const Document& document) {
  static Fitted fitted(using_every_fact("document"));
  fitted.fill(document);
  Strings facts;
  for (const std::string name :
       {"word", "stem", "pos", "dpos", "particle", "isPred", "voice", "modality", "honorific",
        "ending", "lastForm", "nounSuffix", "numeric", "definite", "demonstrative", "ne"}) {
    for (const std::string& atom : fitted.atoms(name)) facts.push_back(name + " " + atom);
  }
  return facts;
}

Strings facts_in_format(std::string_view morphemes) {
  return facts_in(parse_as("cabocha", lattice(morphemes)));
}

void expect_as_knp(const std::string& knp_words, const Strings& analyses) {
  const Strings expected = facts_in(parse_as("knp", knp_sentence("d-1", {"-1D|" + knp_words})));
  for (const std::string& morphemes : analyses)
    EXPECT_EQ(facts_in_format(morphemes), expected) << morphemes;
}

TEST(TagSets, EveryLayoutGivesTheSameVerb) {
  const std::string ipadic =
      "叱ら:動詞,自立,*,*,五段・ラ行,未然形,叱る,シカラ,シカラ "
      "れ:動詞,接尾,*,*,一段,連用形,れる,レ,レ た:助動詞,*,*,*,特殊・タ,基本形,た,タ,タ "
      "が:助詞,接続助詞,*,*,*,*,が,ガ,ガ";
  const std::string juman =
      "叱ら:動詞,*,子音動詞ラ行,未然形,叱る,しから,* "
      "れた:接尾辞,動詞性接尾辞,母音動詞,タ形,れる,れた,* が:助詞,接続助詞,*,*,が,が,*";
  const std::string juman_in_cabocha_053 =
      "叱ら:しから:叱る:動詞:子音動詞ラ行:未然形:O "
      "れた:れた:れる:接尾辞-動詞性接尾辞:母音動詞:タ形:O "
      "が:が:が:助詞-接続助詞:::O";
  const std::string unidic =
      "叱ら:動詞,一般,*,*,五段-ラ行,未然形-一般,シカル,叱る,叱ら,シカラ,叱る,シカル,和,*,*,*,* "
      "れ:助動詞,*,*,*,助動詞-レル,連用形-一般,レル,れる,れ,レ,れる,レル,和,*,*,*,* "
      "た:助動詞,*,*,*,助動詞-タ,終止形-一般,タ,た,た,タ,た,タ,和,*,*,*,* "
      "が:助詞,接続助詞,*,*,*,*,ガ,が,が,ガ,が,ガ,和,*,*,*,*";
  const std::string ginza_4 =
      "叱ら:動詞,一般,*,*,五段-ラ行,未然形-一般,叱る,シカラ,*:O "
      "れ:助動詞,*,*,*,助動詞-レル,連用形-一般,れる,レ,*:O "
      "た:助動詞,*,*,*,助動詞-タ,終止形-一般,た,タ,*:O が:助詞,接続助詞,*,*,,が,ガ,*:O";
  expect_as_knp("叱ら/動詞//叱る/未然形 れた/接尾辞/動詞性接尾辞/れる/タ形 が/助詞/接続助詞",
                {ipadic, juman, juman_in_cabocha_053, unidic, ginza_4});
}

TEST(TagSets, LemmasAreSpeltAsInTheText) {
  expect_as_knp(
      "ご/接頭辞/名詞接頭辞 用意/名詞/サ変名詞 して/動詞//する/タ系連用テ形 "
      "おり/接尾辞/動詞性接尾辞/おる/基本連用形",
      {"ご:接頭辞,*,*,*,*,*,御,ゴ,:O 用意:名詞,普通名詞,サ変可能,*,*,*,用意,ヨウイ,:O "
       "し:動詞,非自立可能,*,*,サ行変格,連用形-一般,為る,シ,:O て:助詞,接続助詞,*,*,*,*,て,テ,:O "
       "おり:動詞,非自立可能,*,*,五段-ラ行,連用形-一般,居る,オリ,:O"});
  expect_as_knp("愛さ/動詞//愛す/未然形",
                {"愛さ:動詞,一般,*,*,五段-サ行,未然形-一般,愛する,アイサ,*:O"});
  expect_as_knp("わかれば/動詞//わかる/基本条件形",
                {"わかれ:動詞,一般,*,*,五段-ラ行,仮定形-一般,ワカル,分かる,わかれ,ワカレ,わかる,"
                 "ワカル,和,*,*,*,* ば:助詞,接続助詞,*,*,*,*,バ,ば,ば,バ,ば,バ,和,*,*,*,*"});
}

TEST(TagSets, ReadingsAreSpellingsAndNotSounds) {
  const std::string start =
      "飲もう:動詞,一般,*,*,五段-マ行,意志推量形,ノム,飲む,飲もう,ノモー,飲む,ノム,和,*,*,*,*,";
  static Fitted fitted(using_every_fact("document"));
  for (const char* rest :
       {"ノモウ,ノム,ノモウ,ノム,*,*,1,C1,*", "*,*,用,ノモウ,ノム,ノモウ,ノム,1,C1,*,7,8"}) {
    fitted.fill(parse_as("cabocha", lattice(start + rest)));
    EXPECT_THAT(fitted.atoms("kana"), ElementsAre("0 ノモウ"));
  }
}

TEST(TagSets, TheCopulaHasItsForms) {
  const std::string doctor = "医者:名詞,一般,*,*,*,*,医者,イシャ,イシャ ";
  expect_as_knp("医者/名詞/普通名詞 であった/判定詞//だ/デアル列タ形",
                {doctor + "で:助動詞,*,*,*,特殊・ダ,連用形,だ,デ,デ "
                          "あっ:助動詞,*,*,*,五段・ラ行アル,連用タ接続,ある,アッ,アッ "
                          "た:助動詞,*,*,*,特殊・タ,基本形,た,タ,タ"});
  expect_as_knp(
      "医者/名詞/普通名詞 で/判定詞//だ/ダ列タ系連用テ形 は/助詞/副助詞 "
      "ない/接尾辞/形容詞性述語接尾辞//基本形",
      {doctor + "で:助詞,格助詞,一般,*,*,*,で,デ,デ は:助詞,係助詞,*,*,*,*,は,ハ,ワ "
                "ない:形容詞,自立,*,*,形容詞・アウオ段,基本形,ない,ナイ,ナイ"});
  expect_as_knp("医者/名詞/普通名詞 でしょう/判定詞//だ/デス列基本推量形",
                {doctor + "でしょ:助動詞,*,*,*,特殊・デス,未然形,です,デショ,デショ "
                          "う:助動詞,*,*,*,不変化型,基本形,う,ウ,ウ"});
  expect_as_knp("便利です/形容詞//便利だ/デス列基本形",
                {"便利:名詞,普通名詞,形状詞可能,*,*,*,便利,ベンリ,* "
                 "です:助動詞,*,*,*,助動詞-デス,終止形-一般,です,デス,*"});
}

TEST(TagSets, AnAuxiliaryIsNoCopula) {
  expect_as_knp("寒い/形容詞///基本形 です/助動詞///基本形",
                {"寒い:形容詞,自立,*,*,形容詞・アウオ段,基本形,寒い,サムイ,サムイ "
                 "です:助動詞,*,*,*,特殊・デス,基本形,です,デス,デス",
                 "寒い:形容詞,*,イ形容詞アウオ段,基本形,寒い,さむい,* "
                 "です:判定詞,*,判定詞,デス列基本形,だ,です,*"});
  const std::string verb = "泳ぐ:動詞,一般,*,*,五段-ガ行,連体形-一般,泳ぐ,オヨグ,* ";
  expect_as_knp("泳ぐ/動詞///基本形 のです/助動詞//のだ/デス列基本形",
                {verb + "の:助詞,準体助詞,*,*,*,*,の,ノ,* "
                        "です:助動詞,*,*,*,助動詞-デス,終止形-一般,です,デス,*"});
  expect_as_knp("泳ぐ/動詞///基本形 だろう/助動詞///基本形",
                {verb + "だろう:助動詞,*,*,*,助動詞-ダ,意志推量形,だ,ダロウ,*"});
}

TEST(TagSets, EndingsShowTheirModality) {
  const std::string verb = "泳ぎ:動詞,自立,*,*,五段・ガ行,連用形,泳ぐ,オヨギ,オヨギ ";
  EXPECT_THAT(facts_in_format(verb + "ましょ:助動詞,*,*,*,特殊・マス,未然ウ接続,ます,マショ,マショ "
                                     "う:助動詞,*,*,*,不変化型,基本形,う,ウ,ウ"),
              IsSupersetOf({"modality 0 Volition", "ending 0 ます", "word 0 泳ぎましょう"}));
  EXPECT_THAT(facts_in_format(verb + "ませ:助動詞,*,*,*,特殊・マス,未然形,ます,マセ,マセ "
                                     "ん:助動詞,*,*,*,不変化型,基本形,ん,ン,ン "
                                     "でし:助動詞,*,*,*,特殊・デス,連用形,です,デシ,デシ "
                                     "た:助動詞,*,*,*,特殊・タ,基本形,た,タ,タ"),
              IsSupersetOf({"modality 0 Negation", "modality 0 Past", "pos 0 動詞"}));
  expect_as_knp("泳いで/動詞//泳ぐ/タ系連用テ形 る/接尾辞/動詞性接尾辞//基本形",
                {"泳い:動詞,自立,*,*,五段・ガ行,連用タ接続,泳ぐ,オヨイ,オヨイ "
                 "でる:動詞,非自立,*,*,一段,基本形,でる,デル,デル"});
}

TEST(TagSets, ANumberKeepsItsCounter) {
  expect_as_knp("１，２００/名詞/数詞 円/接尾辞/名詞性名詞助数辞 でも/助詞/副助詞",
                {"１:名詞,数詞,*,*,*,* ，:補助記号,読点,*,*,*,*,,，,，,,，,,記号,*,*,*,* "
                 "２００:名詞,数詞,*,*,*,* "
                 "円:名詞,普通名詞,助数詞可能,*,*,*,エン,円-助数詞,円,エン,円,エン,漢,*,*,*,* "
                 "で:助詞,格助詞,*,*,*,*,デ,で,で,デ,で,デ,和,*,*,*,* "
                 "も:助詞,係助詞,*,*,*,*,モ,も,も,モ,も,モ,和,*,*,*,*",
                 "１，２００:名詞,数詞,*,*,,1,200,イチニレイレイ,*:O "
                 "円:名詞,普通名詞,助数詞可能,*,,円,エン,*:O で:助詞,格助詞,*,*,,で,デ,*:O "
                 "も:助詞,係助詞,*,*,,も,モ,*:O"});
}

TEST(TagSets, AWholeNounShowsItsAffixes) {
  expect_as_knp("６/名詞/数詞 月/接尾辞/名詞性名詞助数辞",
                {"６月:名詞,副詞可能,*,*,*,*,６月,ロクガツ,ロクガツ"});
  expect_as_knp("お/接頭辞/名詞接頭辞 客/名詞/普通名詞 様/接尾辞/名詞性名詞接尾辞",
                {"お客様:名詞,一般,*,*,*,*,お客様,オキャクサマ,オキャクサマ"});
  expect_as_knp("奈良/名詞/地名 県/接尾辞/名詞性特殊接尾辞",
                {"奈良県:名詞,固有名詞,地名,一般,*,*,奈良県,ナラケン,*"});
  expect_as_knp("京都/名詞/地名", {"京都:名詞,固有名詞,地名,一般,*,*,京都,キョウト,*"});
}

TEST(TagSets, BunsetsuAreCutAsInKwdlc) {
  EXPECT_THAT(
      facts_in_format("参加:名詞,普通名詞,サ変可能,*,*,*,参加,サンカ,* "
                      "者:接尾辞,名詞的,一般,*,*,*,者,シャ,* に:助詞,格助詞,*,*,*,*,に,ニ,* "
                      "つい:動詞,一般,*,*,五段-カ行,連用形-イ音便,つく,ツイ,* "
                      "て:助詞,接続助詞,*,*,*,*,て,テ,*"),
      IsSupersetOf({"word 0 参加", "word 1 者", "particle 1 に", "word 2 ついて"}));
}

TEST(TagSets, UnknownWordsKeepTheirTags) {
  expect_as_knp("ＱＺ/名詞/組織名",
                {"ＱＺ:名詞,固有名詞,組織,*,*,*,*", "ＱＺ:名詞,組織名,*,*,*,*,*"});
}

TEST(TagSets, GinzasEntitiesGetTheClassesOfKnp) {
  const std::string word = "堺:名詞,固有名詞,地名,一般,*,*,堺,サカイ,*:";
  EXPECT_THAT(facts_in_format(word + "B-City"), IsSupersetOf({"ne 0 LOCATION"}));
  EXPECT_THAT(facts_in_format(word + "B-LOC"), IsSupersetOf({"ne 0 LOCATION"}));
  EXPECT_THAT(facts_in_format(word + "B-Corporation_Other"), IsSupersetOf({"ne 0 ORGANIZATION"}));
  EXPECT_THAT(facts_in_format(word + "B-Dish"), IsSupersetOf({"ne 0 None"}));
}

TEST(TagSets, EachMorphemeOfAWordKeepsItsLine) {
  const auto text = [](const std::string& noun, const std::string& verb,
                       const std::string& ending) {
    return "* 0 1D 0/0 0.0\n鯉\t名詞,一般,*,*,*,*,鯉,コイ,コイ" + noun +
           "\n* 1 -1D 0/1 0.0\n泳い\t動詞,自立,*,*,五段・ガ行,連用タ接続,泳ぐ,オヨイ,オヨイ" +
           verb + "\nだ\t助動詞,*,*,*,特殊・タ,基本形,だ,ダ,ダ" + ending + "\nEOS\n";
  };
  const Document document = parse_as("cabocha", text("\tID=\"1\"", "", "\tga=\"1\""));
  EXPECT_THAT(surfaces_of(document), ElementsAre("鯉", "泳い", "だ"));
  EXPECT_THAT(relations_in(document), ElementsAre("1 ガ 0"));
  EXPECT_THAT(document.warnings, IsEmpty());
  EXPECT_EQ(written("cabocha", document, {.relations = {{1, "ガ", 0}}}),
            text("\tID=\"1\"", "\tga=\"1\" type=\"pred\"", ""));
}

}  // namespace
}  // namespace kumiko::testing
