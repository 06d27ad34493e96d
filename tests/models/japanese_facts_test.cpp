#include <cmath>

#include "models/folded_counts.h"
#include "tests/models/japanese_text.h"

namespace kumiko::testing {
namespace {

using ::testing::Contains;
using ::testing::ElementsAre;
using ::testing::IsEmpty;
using ::testing::IsSupersetOf;
using ::testing::Not;
using ::testing::UnorderedElementsAre;

// Every fact, over whole documents, with Debian's dictionary.
Fitted& facts_of(const std::string& knp) {
  static Fitted fitted(using_every_fact("document"));
  fitted.fill(parse_as("knp", knp));
  return fitted;
}

Fitted& facts_of_phrases(const Strings& phrases) { return facts_of(knp_sentence("d-1", phrases)); }

// The paper's example 2.
const Strings& chase() {
  static const Strings phrases = {
      "1D|ライオン/名詞/普通名詞///らいおん に/助詞/格助詞",
      "2D|追いかけ/動詞//追いかける/未然形/おいかけ られた/接尾辞/動詞性接尾辞/られる/タ形",
      "4D|シマウマ/名詞/普通名詞 が/助詞/格助詞",
      "4D|崖/名詞/普通名詞///がけ から/助詞/格助詞 は/助詞/副助詞 、/特殊/読点",
      "-1D|落ちた/動詞//落ちる/タ形/おちた 。/特殊/句点"};
  return phrases;
}

TEST(WordFacts, DescribeEachPhrase) {
  Fitted& facts = facts_of_phrases(chase());
  EXPECT_THAT(facts.atoms("word"),
              ElementsAre("0 ライオン", "1 追いかけられた", "2 シマウマ", "3 崖", "4 落ちた"));
  EXPECT_THAT(facts.atoms("stem"), IsSupersetOf({"1 追いかける", "4 落ちる"}));
  EXPECT_THAT(facts.atoms("kana"), IsSupersetOf({"0 ライオン", "1 オイカケラレタ", "3 ガケ"}));
  EXPECT_THAT(facts.atoms("pos"), ElementsAre("0 名詞", "1 動詞", "2 名詞", "3 名詞", "4 動詞"));
  EXPECT_THAT(facts.atoms("dpos"), IsSupersetOf({"0 普通名詞", "1 タ形"}));
  EXPECT_THAT(facts.atoms("particle"), ElementsAre("0 に", "1 None", "2 が", "3 からは", "4 None"));
  EXPECT_THAT(facts.atoms("isPred"), ElementsAre("1", "4"));
  EXPECT_THAT(facts.atoms("comma"), ElementsAre("3"));
  EXPECT_THAT(facts.atoms("goiCate"), IsSupersetOf({"0 動物", "3 場所-自然"}));
  EXPECT_THAT(facts.atoms("verbClass"), Contains("4 Intransitive"));
}

TEST(WordFacts, NamesNumbersAndLightVerbs) {
  Fitted& facts = facts_of_phrases(
      {"3D <NE:PERSON:森>|森/名詞/人名 は/助詞/副助詞",
       "3D|約/接頭辞/名詞接頭辞 ３/名詞/数詞 人/接尾辞/名詞性名詞助数辞 に/助詞/格助詞",
       "3D|森/名詞/普通名詞 を/助詞/格助詞", "-1D|案内/名詞/サ変名詞 した/動詞//する/タ形"});
  EXPECT_THAT(facts.atoms("stem"), ElementsAre("0 森", "1 0人", "2 森", "3 案内する"));
  EXPECT_THAT(facts.atoms("ne"), ElementsAre("0 PERSON", "1 None", "2 None", "3 None"));
  EXPECT_THAT(facts.atoms("numeric"), ElementsAre("1"));
  EXPECT_THAT(facts.atoms("nominal"), ElementsAre("0", "1", "2"));
  EXPECT_THAT(facts.atoms("nounSuffix"), Contains("1 人"));
  EXPECT_THAT(facts.atoms("goiCate"), IsSupersetOf({"0 人", "1 人", "2 場所-自然"}));
  EXPECT_THAT(facts.atoms("goiCate"), Not(Contains("0 場所-自然")));
}

TEST(WordFacts, ThePastOfAPoliteNegativeIsNoCopula) {
  Fitted& facts = facts_of_phrases(
      {"-1D|来/動詞//来る ませ/接尾辞//ます ん/助動詞//ぬ でした/判定詞//だ/デス列タ形"});
  EXPECT_THAT(facts.atoms("pos"), ElementsAre("0 動詞"));
}

TEST(WordFacts, ANounSuffixAloneIsANounPhrase) {
  Fitted& facts =
      facts_of_phrases({"1D|利用/名詞/サ変名詞", "-1D|者/接尾辞/名詞性名詞接尾辞 は/助詞/副助詞"});
  EXPECT_THAT(facts.atoms("nominal"), ElementsAre("0", "1"));
  EXPECT_THAT(facts.atoms("topic"), ElementsAre("1"));
}

TEST(WordFacts, DemonstrativesMarkWhatTheyModify) {
  Fitted& facts = facts_of_phrases(
      {"1D|その/指示詞/連体詞形態指示詞", "3D|本/名詞/普通名詞 は/助詞/副助詞",
       "3D|あれ/指示詞/名詞形態指示詞 より/助詞/格助詞", "-1D|厚い/形容詞///基本形"});
  EXPECT_THAT(facts.atoms("definite"), ElementsAre("0", "1"));
  EXPECT_THAT(facts.atoms("demonstrative"), ElementsAre("2"));
}

TEST(SyntaxFacts, PathsRunFromArgumentToPredicate) {
  Fitted& facts = facts_of_phrases(chase());
  EXPECT_THAT(facts.atoms("dep"), ElementsAre("1 0 ↑D", "1 2 ↓D", "1 3 None", "1 4 None",
                                              "4 0 None", "4 1 None", "4 2 ↑D", "4 3 ↑D"));
  EXPECT_THAT(facts.atoms("path"), ElementsAre("1 0 ↑", "1 2 ↓", "1 3 ↑↓↓", "1 4 ↓↓", "4 0 ↑↑↑",
                                               "4 1 ↑↑", "4 2 ↑", "4 3 ↑"));
  EXPECT_THAT(facts.atoms("head"), ElementsAre("0 1", "1 2", "2 4", "3 4"));
  EXPECT_THAT(facts.atoms("clauseLink"), IsSupersetOf({"1 Relative", "4 Main"}));
}

TEST(SyntaxFacts, CoordinationAndClauses) {
  Fitted& facts =
      facts_of_phrases({"1P|猫/名詞/普通名詞 と/助詞/格助詞", "4D|犬/名詞/普通名詞 が/助詞/格助詞",
                        "3P|食べて/動詞//食べる/タ系連用テ形", "4D|飲めば/動詞//飲む/基本条件形",
                        "-1D|眠る/動詞///基本形"});
  EXPECT_THAT(facts.atoms("lastConjunct"), ElementsAre("0 1", "1 1", "2 3", "3 3", "4 4"));
  EXPECT_THAT(facts.atoms("linkPath"), IsSupersetOf({"2 1 ↑↓↓P", "4 0 ↑P↑"}));
  EXPECT_THAT(facts.atoms("link"), IsSupersetOf({"0 P", "1 D", "4 Root"}));
  EXPECT_THAT(facts.atoms("clauseLink"), IsSupersetOf({"2 Te", "3 Conditional"}));
}

TEST(SyntaxFacts, PairsOfAVeryLongSentenceStayWithinReach) {
  Strings phrases;
  for (int i = 1; i < 400; ++i) phrases.push_back(std::to_string(i) + "D|山/名詞/普通名詞");
  phrases.emplace_back("-1D|見る/動詞///基本形");
  const Strings paths = facts_of_phrases(phrases).atoms("path");
  EXPECT_EQ(paths.size(), 100);
  EXPECT_THAT(paths, IsSupersetOf({"399 299 Far", "399 393 ↑↑↑↑↑↑"}));
}

TEST(SyntaxFacts, UnparsedTextIsRefused) {
  const std::string text = "# S-ID:d-1\n*\n+\n" + knp_word("犬/名詞/普通名詞") + "*\n+\n" +
                           knp_word("走る/動詞") + "EOS\n";
  EXPECT_THAT(error_of([&] { facts_of(text); }),
              ::testing::HasSubstr("in:1: error: this document has no dependencies"));
}

TEST(EndingFacts, VoiceModalityAndHonorifics) {
  Fitted& facts = facts_of_phrases(
      {"3D|読ま/動詞//読む/未然形 せ/接尾辞/動詞性接尾辞/せる られ/接尾辞/動詞性接尾辞/られる "
       "ない/接尾辞/形容詞性述語接尾辞",
       "3D|ご/接頭辞/名詞接頭辞 案内/名詞/サ変名詞 し/動詞//する ます/接尾辞/動詞性接尾辞",
       "3D|休ま/動詞//休む せて/接尾辞/動詞性接尾辞/せる いただく/動詞",
       "-1D|お/接頭辞/名詞接頭辞 待ち/動詞//待つ ください/動詞//くださる/命令形 。/特殊/句点"});
  EXPECT_THAT(facts.atoms("voice"),
              ElementsAre("0 CausativePassive", "1 Active", "2 Active", "3 Active"));
  EXPECT_THAT(facts.atoms("ending"), IsSupersetOf({"0 せる+られる+ない", "1 ます", "3 くださる"}));
  EXPECT_THAT(facts.atoms("functionWord"), IsSupersetOf({"0 せる", "0 ない"}));
  EXPECT_THAT(facts.atoms("modality"),
              UnorderedElementsAre("0 Negation", "2 Receiving", "3 Request"));
  EXPECT_THAT(facts.atoms("honorific"),
              UnorderedElementsAre("1 Prefix", "1 Humble", "1 Polite", "2 Humble", "3 Prefix",
                                   "3 Respectful"));
}

Strings modalities_of(const std::string& words) {
  return facts_of_phrases({"-1D|" + words}).atoms("modality");
}

TEST(EndingFacts, AFavourIsARequestOnlyWhenItIsAskedFor) {
  const std::string verb = "書いて/動詞//書く/タ系連用テ形 ";
  EXPECT_THAT(modalities_of(verb + "下さる/接尾辞/動詞性接尾辞//基本形"),
              ElementsAre("0 Receiving"));
  EXPECT_THAT(modalities_of(verb + "下さい/接尾辞/動詞性接尾辞/下さる/命令形"),
              ElementsAre("0 Request"));
  EXPECT_THAT(modalities_of(verb + "頂け/動詞//頂ける ます/接尾辞///基本形 か/助詞/終助詞"),
              UnorderedElementsAre("0 Request", "0 Question", "0 Receiving"));
  EXPECT_THAT(modalities_of(verb + "下さい/接尾辞//下さる/命令形 ました/接尾辞//ます/タ形"),
              UnorderedElementsAre("0 Past", "0 Receiving"));
  EXPECT_THAT(modalities_of("見よ/動詞//見る/文語命令形"), ElementsAre("0 Request"));
  EXPECT_THAT(modalities_of("研究/名詞/サ変名詞 なさる/動詞///基本形"), IsEmpty());
  EXPECT_THAT(modalities_of("寝/動詞//寝る なさい/接尾辞//なさる/命令形"),
              ElementsAre("0 Request"));
}

TEST(EndingFacts, AWordCountsOnlyInTheUseThatShowsTheValue) {
  EXPECT_THAT(modalities_of("何/名詞/数詞 か/助詞/接続助詞 を/助詞/格助詞"), IsEmpty());
  EXPECT_THAT(modalities_of("来る/動詞///基本形 か/助詞/接続助詞"), ElementsAre("0 Question"));
  EXPECT_THAT(modalities_of("来る/動詞 ように/助動詞//ようだ/ダ列基本連用形"), IsEmpty());
  EXPECT_THAT(modalities_of("来る/動詞 ようだ/助動詞///基本形"), ElementsAre("0 Conjecture"));
  EXPECT_THAT(modalities_of("来る/動詞 かも/助詞/接続助詞 しれ/動詞//しれる ない/接尾辞"),
              ElementsAre("0 Conjecture"));
  EXPECT_THAT(modalities_of("来/動詞 なければ/接尾辞//ない/基本条件形 なら/動詞//なる ない/接尾辞"),
              ElementsAre("0 Obligation"));
  EXPECT_THAT(modalities_of("来/動詞 なく/接尾辞//ない/基本連用形 なら/接尾辞//なる ない/接尾辞"),
              ElementsAre("0 Negation"));
  EXPECT_THAT(modalities_of("見て/動詞//見る/タ系連用テ形 ます/接尾辞"),
              ElementsAre("0 Progressive"));
  EXPECT_THAT(facts_of_phrases({"-1D|静かです/形容詞//静かだ/デス列基本形"}).atoms("honorific"),
              ElementsAre("0 Polite"));
  EXPECT_THAT(modalities_of("作り/動詞//作る/基本連用形 あげる/動詞"), IsEmpty());
  EXPECT_THAT(modalities_of("作って/動詞//作る/タ系連用テ形 あげる/動詞"), ElementsAre("0 Giving"));
  Fitted& facts = facts_of_phrases(
      {"1D|本/名詞/普通名詞 で/判定詞//だ/ダ列タ系連用テ形 も/助詞/副助詞 ある/接尾辞/動詞性接尾辞",
       "-1D|書いて/動詞//書く/タ系連用テ形 ある/接尾辞/動詞性接尾辞"});
  EXPECT_THAT(facts.atoms("voice"), ElementsAre("0 Active", "1 Resultative"));
}

std::string three_sentences() {
  return knp_sentence("d-1", {"2D|犬/名詞/普通名詞 は/助詞/副助詞",
                              "2D|私/名詞/普通名詞 を/助詞/格助詞", "-1D|見た/動詞//見る/タ形"}) +
         knp_sentence("d-2 括弧始:（ 括弧終:） 括弧位置:1", {"-1D|雌/名詞/普通名詞"}) +
         knp_sentence("d-3",
                      {"1D|犬/名詞/普通名詞 が/助詞/格助詞", "-1D|吠えた/動詞//吠える/タ形"});
}

TEST(ContextFacts, SumUpAPhraseInOneValue) {
  Fitted& facts = facts_of_phrases(
      {"4D|駅/名詞/普通名詞 に/助詞/格助詞 は/助詞/副助詞",
       "2D|「/特殊/括弧始 新しい/形容詞///基本形",
       "4D|カメラ/名詞/普通名詞 」/特殊/括弧終 を/助詞/格助詞",
       "4D|利用/名詞/サ変名詞 者/接尾辞/名詞性名詞接尾辞 も/助詞/副助詞",
       "-1D|置き/動詞//置く/基本連用形 ました/接尾辞/動詞性接尾辞/ます/タ形 。/特殊/句点"});
  EXPECT_THAT(facts.atoms("markers"), ElementsAre("1 None", "4 もをに"));
  EXPECT_THAT(facts.atoms("quoted"), ElementsAre("1", "2"));
  EXPECT_THAT(facts.atoms("lastCharacter"),
              ElementsAre("0 駅", "1 い", "2 Katakana", "3 者", "4 く"));
  EXPECT_THAT(facts.atoms("contentPos"), IsSupersetOf({"1 形容詞", "3 サ変名詞"}));
  EXPECT_THAT(facts.atoms("lastForm"), IsSupersetOf({"0 は", "1 形容詞:基本形", "4 ます:タ形"}));
}

TEST(DiscourseFacts, NumberPhrasesAndSentencesThroughTheDocument) {
  Fitted& facts = facts_of(three_sentences());
  EXPECT_THAT(facts.atoms("sentence"), ElementsAre("0 0", "1 0", "2 0", "3 1", "4 2", "5 2"));
  EXPECT_THAT(facts.atoms("mainSentence"), ElementsAre("0 0", "1 0", "2 0", "3 0", "4 1", "5 1"));
  EXPECT_THAT(facts.atoms("parenthetical"), ElementsAre("3"));
  EXPECT_THAT(facts.atoms("dep"), ElementsAre("2 0 ↑D", "2 1 ↑D", "5 4 ↑D"));
  EXPECT_THAT(facts.atoms("exophor"), ElementsAre("-3 不特定:人", "-2 読者", "-1 著者"));
}

TEST(DiscourseFacts, TopicsMentionsAndSalience) {
  Fitted& facts = facts_of(three_sentences());
  EXPECT_THAT(facts.atoms("topic"), ElementsAre("0"));
  EXPECT_THAT(facts.atoms("lastTopic"), ElementsAre("1 0", "2 0", "3 0", "4 0", "5 0"));
  EXPECT_THAT(facts.atoms("mention"), ElementsAre("0 0", "1 1", "2 2", "3 3", "4 0", "5 5"));
  EXPECT_THAT(facts.atoms("person"), ElementsAre("1 First"));
  EXPECT_THAT(facts.atoms("salience"),
              ElementsAre("0 0 2", "0 1 1", "0 3 2", "1 0 2", "1 1 0.5", "1 3 1"));
}

// "`eater` eats `food`", with the first as ガ and the second as ヲ.
Document meal(const std::string& eater, const std::string& food) {
  return parse_as("knp", knp_sentence("d-1", {"2D|" + eater + "/名詞/普通名詞 が/助詞/格助詞",
                                              "2D|" + food + "/名詞/普通名詞 を/助詞/格助詞",
                                              "-1D " + rel("ガ", "d-1", 0) + rel("ヲ", "d-1", 1) +
                                                  "|食べる/動詞///基本形"}));
}

double last_number(const std::string& atom) { return std::stod(atom.substr(atom.rfind(' '))); }

TEST(PreferenceFacts, ComeFromTheTrainingDocuments) {
  std::vector<Document> training;
  training.push_back(meal("猫", "パン"));
  training.push_back(meal("兎", "パン"));
  training.push_back(parse_as(
      "knp",
      knp_sentence("d-1", {"1D|机/名詞/普通名詞 を/助詞/格助詞",
                           "-1D " + rel("ガ", "著者") + rel("ヲ", "d-1", 0) + "|拭く/動詞"})));
  Fitted facts(using_every_fact("document"), {}, training);
  facts.fill(meal("馬", "パン"));
  EXPECT_THAT(facts.atoms("goiMatch"), ElementsAre("2 0", "2 1"));
  EXPECT_THAT(facts.atoms("goiMatchCase"), ElementsAre("2 0 ガ", "2 1 ヲ"));
  EXPECT_THAT(facts.atoms("fillerCount"), ElementsAre("2 1 ヲ 2"));
  EXPECT_THAT(facts.atoms("predicateCount"), ElementsAre("2 2"));
  // Two uses that fill ガ, and two made-up ones at the average rate of 3 / (3 + 1).
  EXPECT_THAT(facts.atoms("fillRate"), ElementsAre("2 ガ 0.875", "2 ヲ 0.875", "2 ニ 0"));
  EXPECT_THAT(facts.atoms("exophorRate"), IsSupersetOf({"2 -1 ガ 0.125", "2 -2 ガ 0"}));
  for (const std::string& atom : facts.atoms("categoryAffinity")) {
    const bool fits = atom.starts_with("2 動物 ガ") || atom.starts_with("2 人工物-食べ物 ヲ");
    EXPECT_EQ(last_number(atom) > -0.01, fits) << atom;
  }
  EXPECT_EQ(facts.atoms("categoryAffinity").size(), 4);

  facts.fill(meal("机", "馬"));
  EXPECT_THAT(facts.atoms("goiMatchCase"), ElementsAre("2 1 ガ"));
}

TEST(PreferenceFacts, ATrainingDocumentSeesOtherFoldsAlone) {
  std::vector<Document> training;
  training.push_back(meal("猫", "パン"));
  training.push_back(meal("猫", "パン"));
  training.push_back(meal("猫", "肉"));
  ASSERT_NE(fold_of(training[0]), fold_of(training[2]));
  Fitted facts(using_every_fact("document"), {}, training);
  facts.fill(training[0], Purpose::training);
  EXPECT_THAT(facts.atoms("fillerCount"), ElementsAre("2 0 ガ 1"));

  // The same as if its fold had never been counted.
  Fitted others(using_every_fact("document"), {}, std::span(training).last(1));
  others.fill(training[0]);
  for (const char* name : {"goiMatch", "goiMatchCase", "categoryAffinity", "fillerCount",
                           "predicateCount", "fillRate", "exophorRate"}) {
    EXPECT_THAT(facts.atoms(name), Not(IsEmpty())) << name;
    EXPECT_EQ(facts.atoms(name), others.atoms(name)) << name;
  }
}

}  // namespace
}  // namespace kumiko::testing
