#include <gmock/gmock.h>

#include "models/japanese/cohesion.h"
#include "models/japanese/scorer.h"
#include "tests/corpus_io/documents.h"

namespace kumiko::testing {
namespace {

using namespace category_groups;
using ::testing::ElementsAre;
using ::testing::HasSubstr;

// 0 翠は 1 来た / 2 妹が 3 本を 4 読んで 5 寝た / 6 朝だ
constexpr std::string_view kText = R"(# S-ID:d-1
* 1D
+ 1D
翠 みどり 翠 名詞 6 人名 5 * 0 * 0
は は は 助詞 9 副助詞 2 * 0 * 0
* -1D
+ -1D
来た きた 来る 動詞 2 * 0 カ変動詞来 15 タ形 10
EOS
# S-ID:d-2
* 3D
+ 3D
妹 いもうと 妹 名詞 6 普通名詞 1 * 0 * 0
が が が 助詞 9 格助詞 1 * 0 * 0
* 2D
+ 2D
本 ほん 本 名詞 6 普通名詞 1 * 0 * 0
を を を 助詞 9 格助詞 1 * 0 * 0
* 3D
+ 3D
読んで よんで 読む 動詞 2 * 0 子音動詞マ行 9 タ系連用テ形 14
* -1D
+ -1D
寝た ねた 寝る 動詞 2 * 0 母音動詞 1 タ形 10
EOS
# S-ID:d-3
* -1D
+ -1D
朝 あさ 朝 名詞 6 時相名詞 10 * 0 * 0
だ だ だ 判定詞 4 * 0 判定詞 25 基本形 2
EOS
)";

Document gold_with(std::vector<Arc> relations) {
  Document document = parse_as("knp", kText);
  document.relations = std::move(relations);
  return document;
}

Tally counts(std::vector<Arc> gold, const std::vector<Arc>& system,
             const CategoryGroup& group = kAll) {
  return score_arguments(gold_with(std::move(gold)), system, {}).total(group);
}

constexpr Tally kRight{1, 1, 1};
constexpr Tally kWrong{0, 1, 1};
constexpr Tally kSpurious{0, 1, 0};
constexpr Tally kMissed{0, 0, 1};
constexpr Tally kNothing{};

TEST(JapaneseScorer, SortsArgumentsIntoCategories) {
  const Document document = gold_with({});
  EXPECT_EQ(category_of(document, 4, "ヲ", {3}), ArgumentCategory::overt);
  EXPECT_EQ(category_of(document, 4, "ガ", {3}), ArgumentCategory::dep);
  EXPECT_EQ(category_of(document, 5, "ガ２", {2}), ArgumentCategory::dep);
  EXPECT_EQ(category_of(document, 4, "ガ", {5}), ArgumentCategory::dep);
  EXPECT_EQ(category_of(document, 4, "ガ", {2}), ArgumentCategory::zero_within);
  EXPECT_EQ(category_of(document, 4, "ガ", {0}), ArgumentCategory::zero_across);
  EXPECT_EQ(category_of(document, 4, "ガ", {.referent = "著者"}), ArgumentCategory::exophora);
}

TEST(JapaneseScorer, CountsEachSideInItsOwnCategory) {
  EXPECT_EQ(counts({{4, "ガ", 2}}, {{4, "ガ", 0}}), kWrong);
  EXPECT_EQ(counts({{4, "ガ", 2}}, {{4, "ガ", 0}}, kZeroWithin), kMissed);
  EXPECT_EQ(counts({{4, "ガ", 2}}, {{4, "ガ", 0}}, kZeroAcross), kSpurious);
}

TEST(JapaneseScorer, OneOfSeveralArgumentsIsEnough) {
  EXPECT_EQ(counts({{4, "ガ", 0}, {4, "ガ", 2}}, {{4, "ガ", 2}}), kRight);
}

TEST(JapaneseScorer, NearAndCopulaArgumentsAreAcceptedButNotRequired) {
  EXPECT_EQ(counts({{4, "ヲ≒", 3}}, {{4, "ヲ", 3}}, kDep), kRight);
  EXPECT_EQ(counts({{6, "判ガ", 3}}, {{6, "ガ", 3}}), kRight);
  EXPECT_EQ(counts({{4, "ヲ≒", 3}, {6, "判ガ", 3}}, {}), kNothing);
}

Tally cohesion_counts(std::string_view row, std::vector<Arc> gold, std::vector<Arc> system) {
  const std::unique_ptr<Scorer> scorer = japanese::make_cohesion_scorer({}, {}, row);
  return scorer->score(gold_with(std::move(gold)),
                       gold_with(std::move(system)))[scorer->headline()];
}

TEST(CohesionScorer, KeepsNounsApartFromPredicates) {
  const std::vector<Arc> relations = {{2, "ノ", 0}, {3, "ガ", 0}, {4, "ガ", 2}};
  EXPECT_EQ(cohesion_counts("predicates", relations, relations), kRight);
  EXPECT_EQ(cohesion_counts("event_nouns", relations, {{3, "ガ", 2}}), kWrong);
  EXPECT_EQ(cohesion_counts("bridging", relations, {{4, "ガ", 2}}), kMissed);
  EXPECT_EQ(cohesion_counts("all", relations, relations), (Tally{3, 3, 3}));
}

TEST(CohesionScorer, AnyEarlierMentionOfTheEntityIsRight) {
  const std::vector<Arc> chain = {{2, "=", 0}, {3, "=", 2}};
  EXPECT_EQ(cohesion_counts("coreference", chain, {{3, "=", 0}}), (Tally{1, 1, 2}));
  EXPECT_EQ(cohesion_counts("coreference", {{3, "=", 0}}, {{3, "=", 2}}), kWrong);
  EXPECT_EQ(cohesion_counts("coreference", {}, {{2, "=", kNoIndex, "著者"}}), kSpurious);
}

TEST(JapaneseScorer, FiltersBothSides) {
  const std::vector<Arc> outside = {
      {1, "ガ", 2}, {1, "ヲ", 1}, {1, "ニ", kNoIndex, "不特定:物"}, {1, "デ", 0}, {3, "ガ", 2}};
  EXPECT_EQ(counts(outside, outside), kNothing);
  EXPECT_EQ(counts({{.source = 1, .type = "ガ", .target = 0, .optional = true}}, {{1, "ガ", 0}}),
            kSpurious);
  EXPECT_EQ(counts({{1, "ガ", kNoIndex, "不特定:人２"}}, {{1, "ガ", kNoIndex, "不特定:人"}}),
            kRight);
}

TEST(JapaneseScorer, AcceptsWhatCorefers) {
  EXPECT_EQ(counts({{2, "=", 0}, {4, "ガ", 2}}, {{4, "ガ", 0}}, kZeroAcross), kRight);
  EXPECT_EQ(counts({{0, "=", kNoIndex, "著者"}, {2, "=", 0}, {4, "ガ", kNoIndex, "著者"}},
                   {{4, "ガ", 2}}),
            kRight);
  EXPECT_EQ(counts({{0, "=", kNoIndex, "不特定:人1"}, {4, "ガ", kNoIndex, "不特定:人１"}},
                   {{4, "ガ", 0}}),
            kRight);
  EXPECT_EQ(
      counts({{0, "=", kNoIndex, "不特定:人"}, {4, "ガ", kNoIndex, "不特定:人"}}, {{4, "ガ", 0}}),
      kWrong);
  EXPECT_EQ(counts({{2, "=", 0, "", RelationMode::disjunction}, {4, "ガ", 2}}, {{4, "ガ", 0}}),
            kWrong);
}

TEST(JapaneseScorer, AcceptsOnlyFullMembers) {
  const std::vector<Arc> gold = {{2, "=≒", 0}, {3, "=≒", 2}, {5, "ガ", 0}};
  EXPECT_EQ(counts(gold, {{5, "ガ", 2}}), kRight);
  EXPECT_EQ(counts(gold, {{5, "ガ", 3}}), kWrong);
}

TEST(JapaneseScorer, ALongChainOfLinksIsOneEntity) {
  constexpr int kMentions = 100'000;
  std::vector<Arc> links;
  links.reserve(kMentions);
  for (int at = 1; at < kMentions; ++at) links.push_back({at, "=", at - 1});
  const Entities entities(kMentions, links);
  ASSERT_EQ(entities.of_phrase(0).size(), 1);
  EXPECT_EQ(entities[entities.of_phrase(0)[0].index].members.size(), kMentions);
}

TEST(JapaneseScorer, SettingsChooseThePredicates) {
  const Document gold = gold_with({{3, "ガ", 2}});
  const std::vector<Arc> system = {{1, "ガ", 0}};
  EXPECT_EQ(score_arguments(gold, system, {}).total(kAll), kSpurious);
  EXPECT_EQ(score_arguments(gold, system, {.predicates = PredicateChoice::all}).total(kAll),
            kWrong);
  EXPECT_EQ(score_arguments(gold, system, {.predicates = PredicateChoice::annotated}).total(kAll),
            kMissed);
}

TEST(JapaneseScorer, RefusesOtherPhrases) {
  const Document shorter = parse_as("knp", kText.substr(0, kText.find("# S-ID:d-3")));
  EXPECT_THAT(error_of([&] { return score_arguments(gold_with({}), shorter, {}); }),
              HasSubstr("has no more phrases where in has '朝だ'"));
}

// Scores a corpus's test split, against an empty analysis if there is no `system` folder.
ArgumentScore score_split(const std::string& corpus, const std::string& ids,
                          std::size_t folder_letters, const ScoreSettings& settings,
                          const std::string& system = "") {
  const auto read = [](const std::filesystem::path& path) {
    return std::move(read_documents(*find_document_format("knp"), path).at(0));
  };
  const std::filesystem::path root = shared_path("corpora");
  ArgumentScore score;
  score.by_case.resize(settings.cases.size());
  std::ifstream list(root / corpus / ids);
  for (std::string id; list >> id;) {
    const Document gold =
        read(root / corpus / "knp" / id.substr(0, folder_letters) / (id + ".knp"));
    const ArgumentScore own =
        system.empty() ? score_arguments(gold, std::span<const Arc>(), settings)
                       : score_arguments(gold, read(root / system / (id + ".knp")), settings);
    for (std::size_t at = 0; at < own.by_case.size(); ++at) {
      for (int i = 0; i < kArgumentCategories; ++i) score.by_case[at][i] += own.by_case[at][i];
    }
  }
  return score;
}

std::vector<std::int64_t> gold_counts(const ArgumentScore& score,
                                      std::optional<std::size_t> case_index = {}) {
  std::vector<std::int64_t> counts;
  for (const CategoryGroup& group : {kOvert, kDep, kZeroEndophora, kExophora})
    counts.push_back(score.total(group, case_index).gold);
  return counts;
}

TEST(JapaneseScorer, CountsTheCorporaAsCohesionToolsDoes) {
  SKIP_WITHOUT_SHARED("corpora");
  const ScoreSettings all{.predicates = PredicateChoice::all};
  const ArgumentScore kwdlc = score_split("kwdlc", "id/split_for_pas/test.id", 13, all);
  EXPECT_THAT(gold_counts(kwdlc, 0), ElementsAre(608, 1868, 1173, 1986));
  EXPECT_THAT(gold_counts(kwdlc, 1), ElementsAre(971, 693, 502, 72));
  EXPECT_THAT(gold_counts(kwdlc, 2), ElementsAre(573, 290, 370, 471));
  EXPECT_THAT(gold_counts(kwdlc, 3), ElementsAre(0, 111, 70, 87));
  EXPECT_EQ(kwdlc.total(kZeroAcross).gold, 936);
  const ArgumentScore wac = score_split("wac", "id/test.id", 8, all);
  EXPECT_THAT(gold_counts(wac), ElementsAre(481, 805, 591, 457));
  EXPECT_EQ(wac.total(kZeroAcross).gold, 255);
}

TEST(JapaneseScorer, ScoresABaselineAsCohesionToolsDoes) {
  SKIP_WITHOUT_SHARED("corpora");
  const ArgumentScore score =
      score_split("kwdlc", "id/split_for_pas/test.id", 13, {}, "kwdlc-baseline");
  EXPECT_THAT(gold_counts(score), ElementsAre(2180, 2118, 987, 1951));
  for (const auto& [group, f] : {std::pair{kOvert, 97.5},
                                 {kDep, 81.5},
                                 {kZeroEndophora, 32.7},
                                 {kExophora, 68.2},
                                 {kZero, 58.6}}) {
    EXPECT_NEAR(100 * score.total(group).f(), f, 0.05) << group.name;
  }
}

}  // namespace
}  // namespace kumiko::testing
