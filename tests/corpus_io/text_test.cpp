#include <gmock/gmock.h>

#include <random>
#include <span>

#include "base/error.h"
#include "corpus_io/text/characters.h"
#include "corpus_io/text/sentences.h"
#include "corpus_io/text/text_reader.h"
#include "tests/support.h"

namespace kumiko::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::ThrowsMessage;
using Lines = std::vector<std::string>;

std::vector<text::Part> parts_of(std::string_view contents, bool each_line = false) {
  const ScratchFolder folder;
  text::TextReader reader(InputFile(folder.write("in.txt", contents)), each_line);
  std::vector<text::Part> parts;
  while (std::optional<text::Part> part = reader.next()) parts.push_back(std::move(*part));
  return parts;
}

std::vector<text::Sentence> sentences_in(std::string_view contents) {
  std::vector<text::Sentence> all;
  for (const text::Part& part : parts_of(contents)) {
    std::ranges::copy(std::span(part.sentences).subspan(part.context), std::back_inserter(all));
  }
  return all;
}

Lines cut_up(std::string_view contents) {
  Lines texts;
  for (const text::Sentence& sentence : sentences_in(contents)) texts.push_back(sentence.text);
  return texts;
}

TEST(PlainText, SentencesEndAtStopsAndLineEnds) {
  EXPECT_THAT(cut_up("見出し\n雨だ。本当？！ 行く😀"),
              ElementsAre("見出し", "雨だ。", "本当？！ ", "行く😀"));
  EXPECT_THAT(cut_up("「帰る。寝る。」と言った。次。"),
              ElementsAre("「帰る。寝る。」と言った。", "次。"));
  EXPECT_THAT(cut_up("「帰る。寝る。"), ElementsAre("「帰る。", "寝る。"));
  for (const char* whole : {"値は3.5だ。", "行こう！と言った。", "Yahoo!ニュースだ。",
                            "https://example.com/a?b=c.d を見る。"}) {
    EXPECT_THAT(cut_up(whole), ElementsAre(whole));
  }
}

TEST(PlainText, ABlankLineOrEachLineEndsADocument) {
  const std::string_view contents = "\n一。二。\r\n三。\r\n　\r\n\r\n四。";
  const auto sizes = [&](bool each_line) {
    std::vector<std::size_t> found;
    for (const text::Part& part : parts_of(contents, each_line)) {
      found.push_back(part.sentences.size());
      EXPECT_EQ(part.document, found.size());
    }
    return found;
  };
  EXPECT_THAT(sizes(false), ElementsAre(3, 1));
  EXPECT_THAT(sizes(true), ElementsAre(2, 1, 1));
}

TEST(PlainText, ALongDocumentComesInPartsThatOverlap) {
  std::string contents;
  for (int i = 0; i < 45; ++i) contents += "雨だ。";
  const std::vector<text::Part> parts = parts_of(contents);
  ASSERT_EQ(parts.size(), 3);
  EXPECT_EQ(parts[1].context, 3);
  EXPECT_EQ(parts[1].sentences.front().number, 18);
  EXPECT_FALSE(parts[1].ends_document);
  EXPECT_TRUE(parts[2].ends_document);
  EXPECT_EQ(parts[2].sentences.back().number, 45);
}

TEST(PlainText, RandomTextKeepsEveryCharacterAtItsOffset) {
  const Lines pieces{"あ", "漢", "。", "！", "「", "」", "（",
                     "、", ".",  "a",  "😀", "ｶ",  "ﾞ",  "と"};
  const Lines spaces{" ", "　", "\t", "\n", "\r\n", "\r"};
  std::mt19937 random(1);
  for (int round = 0; round < 100; ++round) {
    std::string contents;
    for (std::size_t i = random() % 1500; i > 0; --i) {
      const Lines& from = random() % (2 + 10 * round) == 0 ? spaces : pieces;
      contents += from[random() % from.size()];
    }
    std::string_view rest = contents;
    std::size_t offset = 0;
    for (const text::Sentence& sentence : sentences_in(contents)) {
      for (; offset < sentence.offset; ++offset) {
        const std::string_view before = rest;
        std::ignore = text::take_code_point(rest);
        ASSERT_TRUE(text::is_white(before.substr(0, before.size() - rest.size())));
      }
      ASSERT_TRUE(rest.starts_with(sentence.text)) << contents;
      EXPECT_LE(text::count_code_points(sentence.text), text::kLongestSentence + 1);
      rest.remove_prefix(sentence.text.size());
      offset += text::count_code_points(sentence.text);
    }
    EXPECT_TRUE(text::is_white(rest));
  }
}

TEST(PlainText, TheDictionarySeesFullWidthForms) {
  const text::Characters characters("ｶﾞｽ 3A https://example.com/。");
  EXPECT_EQ(characters.normal(), "ガス　３Ａ　ＵＲＬ。");
  EXPECT_EQ(characters.size(), 8);
  EXPECT_EQ(characters.start(1), std::string_view("ｶﾞ").size());
}

constexpr std::string_view kGivenParse =
    "# text = 雨が降る\n"
    "1\t雨\t雨\tNOUN\t_\t_\t3\tnsubj\t_\tSpaceAfter=No\n"
    "2\tが\tが\tADP\t_\t_\t1\tcase\t_\tSpaceAfter=No\n"
    "3\t降る\t降る\tVERB\t_\t_\t0\troot\t_\t_\n";

TEST(PlainText, ConlluGivesItsTextAndHeads) {
  const std::vector<text::Sentence> sentences = sentences_in(kGivenParse);
  ASSERT_EQ(sentences.size(), 1);
  EXPECT_EQ(sentences[0].text, "雨が降る");
  ASSERT_EQ(sentences[0].given.size(), 3);
  EXPECT_EQ(sentences[0].given[0].head, 2);
  EXPECT_EQ(sentences[0].given[2].head, -1);
}

TEST(PlainText, FaultsAreNamedWithTheirLines) {
  const auto refused = [](std::string_view contents, const char* message) {
    EXPECT_THAT([&] { parts_of(contents); }, ThrowsMessage<InputError>(HasSubstr(message)));
  };
  refused(kGivenParse.substr(0, kGivenParse.find("3\t降")), "in.txt:2");
  refused(std::string(kGivenParse) + "5\tよ\tよ\tPART\t_\t_\t3\tmark\t_\t_\n", "where 4 is due");
  refused("# S-ID:a-1\n", "parsed already");
}

}  // namespace
}  // namespace kumiko::testing
