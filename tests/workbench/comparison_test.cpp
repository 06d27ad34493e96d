// The bootstrap, and tables and commands that must keep users' text as text.

#include <gmock/gmock.h>

#include <cmath>

#include "report/markup.h"
#include "runtime/scoring/bootstrap.h"
#include "tests/support.h"
#include "workbench/compare/compare.h"
#include "workbench/page/explain_command.h"
#include "workbench/threads.h"

namespace kumiko {
namespace {

using ::testing::HasSubstr;

// One answer to a document, so that F is the share of those for which `is_right` holds.
template <class IsRight>
ScoreSheet sheet_of(int documents, IsRight is_right) {
  ScoreSheet sheet;
  for (int i = 0; i < documents; ++i) sheet.add({{is_right(i) ? 1 : 0, 1, 1}});
  return sheet;
}

FDifference difference_of(const ScoreSheet& baseline, const ScoreSheet& system) {
  return paired_bootstrap(baseline, system, std::vector<std::size_t>{0})[0];
}

TEST(Bootstrap, AgreesWithTheNormalApproximation) {
  // Of 1000 documents, 60 are mended and 40 broken.
  const FDifference found = difference_of(sheet_of(1000, [](int i) { return i < 500; }),
                                          sheet_of(1000, [](int i) { return 40 <= i && i < 560; }));
  const double error = std::sqrt((0.1 - 0.02 * 0.02) / 1000);
  EXPECT_NEAR(found.value, 0.02, 1e-12);
  EXPECT_NEAR(found.low, 0.02 - 1.96 * error, 0.002);
  EXPECT_NEAR(found.high, 0.02 + 1.96 * error, 0.002);
  EXPECT_NEAR(found.p, std::erfc(0.02 / error / std::sqrt(2)), 0.02);
}

TEST(Bootstrap, IsPairedAndTheSameOnAnyNumberOfThreads) {
  const ScoreSheet some = sheet_of(50, [](int i) { return i % 3 == 0; });
  const FDifference none = difference_of(some, some);
  EXPECT_EQ(std::tuple(none.low, none.high, none.p), std::tuple(0.0, 0.0, 1.0));

  const ScoreSheet other = sheet_of(50, [](int i) { return i % 2 == 0; });
  std::vector<double> ps;
  for (const int threads : {1, 3}) {
    run_job(threads, [&] { ps.push_back(difference_of(some, other).p); });
  }
  EXPECT_EQ(ps[0], ps[1]);
}

TEST(Compare, APageDoesNotLendTheTestDataToTheTuner) {
  const testing::ScratchFolder folder;
  const std::string sample = testing::source_path("examples/sample-corpus");
  CompareRequest request{.model = {.files = {"case-frame"}},
                         .data = {.paths = {sample + "/knp"}},
                         .test_ids = sample + "/test.id",
                         .page_path = folder.path("page.html")};
  request.options.tune = "zeroBias";
  EXPECT_THROW((void)compare(request), UsageError);
}

std::vector<ReportTable> table_with(const std::string& text) {
  return {{.title = "T", .columns = {{"name"}, {"gain", 1, true}}, .rows = {{text, -1.5}}}};
}

TEST(Markup, MarkdownKeepsACellInItsColumn) {
  EXPECT_EQ(to_markdown(table_with("a|<b>\n*")),
            "### T\n\n| name | gain |\n| --- | ---: |\n| a\\|\\<b\\> \\* | -1.5 |\n");
}

TEST(Markup, PlainTextHoldsNoControlCharacter) {
  EXPECT_EQ(to_text(table_with("a\n\33[2J")), "T\nname    gain\na ␛[2J  -1.5\n");
}

TEST(Markup, LatexRunsNoCommand) {
  EXPECT_THAT(to_latex(table_with("[\\input{x}_5% & $")),
              HasSubstr("\n{[}\\textbackslash{}input\\{x\\}\\_5\\% \\& \\$ & -1.5 \\\\\n"));
}

TEST(Markup, CsvRunsNoFormulaButKeepsNegativeNumbers) {
  for (const std::string text : {"=1+1", "+1", "-1", "@SUM(A1)", " =1"}) {
    EXPECT_EQ(to_csv(table_with(text)), "table,name,gain\nT,'" + text + ",-1.5\n");
  }
  EXPECT_THAT(to_csv(table_with("a,\"b\"\nc")), HasSubstr("T,\"a,\"\"b\"\"\nc\",-1.5"));
}

TEST(Markup, CsvPutsSeveralTablesUnderOneHeader) {
  const std::vector<ReportTable> tables{{"A", {{"x"}, {"x"}}, {{"1", "2"}}, {{"seeds", "3"}}},
                                        {"B", {{"y"}, {"x"}}, {{"4", "5"}}}};
  EXPECT_EQ(to_csv(tables), "table,x,x,y,note,value\nA,1,2,,,\nB,5,,4,,\nA,,,,seeds,3\n");
}

TEST(ExplainCommand, QuotesWhatAShellWouldRead) {
  EXPECT_EQ(ExplainCommand::about_world("s-1"), " --world s-1");
  EXPECT_EQ(ExplainCommand::about_atom({"role", {"3", "0", "ガ"}}), " --atom 'role(3, 0, \"ガ\")'");
  EXPECT_EQ(ExplainCommand::about_world("-it's $HOME"), " --world='-it'\\''s $HOME'");
}

}  // namespace
}  // namespace kumiko
