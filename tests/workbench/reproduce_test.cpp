#include <gmock/gmock.h>

#include "tests/support.h"
#include "workbench/reproduce_yoshikawa.h"

namespace kumiko::testing {
namespace {

using ::testing::HasSubstr;

// The sample corpus, with its lists in `lists`.
void lay_out_sample(const ScratchFolder& folder, const std::string& lists) {
  const std::filesystem::path sample = source_path("examples/sample-corpus");
  std::filesystem::copy(sample / "knp", folder.path("knp"));
  std::filesystem::create_directories(folder.path(lists));
  std::filesystem::copy(sample / "train.id", folder.path(lists + "/train.id"));
  for (const char* list : {"/dev.id", "/test.id"}) {
    std::filesystem::copy(sample / "test.id", folder.path(lists + list));
  }
}

const YoshikawaResult& sample_result() {
  static const YoshikawaResult result = [] {
    const ScratchFolder folder;
    lay_out_sample(folder, "id");
    return reproduce_yoshikawa({.corpus = folder.path(), .epochs = 2});
  }();
  return result;
}

TEST(Yoshikawa, EveryModelIsScoredOnTheSameGoldAtoms) {
  const YoshikawaResult& result = sample_result();
  ASSERT_EQ(result.runs.size(), 4);
  for (const YoshikawaRun& run : result.runs) {
    Tally by_case;
    for (std::size_t i = 0; i < kYoshikawaCases.size(); ++i) {
      by_case += run.test.dependent[i];
      by_case += run.test.zero[i];
    }
    EXPECT_EQ(by_case, run.test.role()) << run.model;
    EXPECT_EQ(run.test.role().gold, result.runs[0].test.role().gold) << run.model;
    EXPECT_GT(run.test.role().f(), 0.6) << run.model;
  }
}

TEST(Yoshikawa, TablesSetThePapersFiguresBesideOurs) {
  const YoshikawaResult& result = sample_result();
  const std::vector<ReportTable> tables = yoshikawa_tables(result);
  ASSERT_EQ(tables.size(), 3);
  for (const ReportTable& table : tables) {
    for (const auto& row : table.rows) EXPECT_EQ(row.size(), table.columns.size());
  }
  const auto& global_role = tables[1].rows[2 * result.runs.size() + 1];
  EXPECT_EQ(std::get<std::string>(global_role[1]), "pas-paper");
  EXPECT_DOUBLE_EQ(std::get<double>(global_role[4]), 100 * result.runs[1].test.role().f());
  EXPECT_NEAR(std::get<double>(global_role[9]), 5.3, 1e-9);
  EXPECT_THAT(to_text(tables), HasSubstr("NAIST"));
}

TEST(Splits, ComeFromKwdlcsListsForArgumentsIfThereAreAny) {
  const ScratchFolder folder;
  lay_out_sample(folder, "id/split_for_pas");
  folder.write("id/dev.id", "no-such-document\n");
  folder.write("id/split_for_pas/test.id", "no-such-document\n");
  const CorpusSplits splits = load_splits({.corpus = folder.path(), .on_dev = true}, {});
  EXPECT_GT(splits.train.size(), splits.dev.size());
  EXPECT_EQ(splits.test.size(), splits.dev.size());
  EXPECT_THAT(error_of([&] { return load_splits({.corpus = folder.path()}, {}); }),
              HasSubstr("no-such-document"));
  EXPECT_THAT(error_of([&] { return load_splits({.corpus = folder.path("knp")}, {}); }),
              HasSubstr("kumiko corpus get"));
}

}  // namespace
}  // namespace kumiko::testing
