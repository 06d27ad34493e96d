// compare, and the pages of --html.

#include <cmath>
#include <sstream>

#include "tests/cli/shell.h"

namespace kumiko::testing {
namespace {

using ::testing::ContainsRegex;

// A column of the last table's row for `system`, counted from the one after its name.
double figure_of(std::string_view tables, const std::string& system, int column) {
  std::istringstream row(
      std::string(tables.substr(tables.rfind('\n' + system + "  ") + system.size() + 1)));
  double figure = 0;
  while (column-- >= 0) row >> figure;
  return figure;
}

double f_in(std::string_view tables, const std::string& system) {
  return figure_of(tables, system, 2);
}

class Compare : public Shell {
 protected:
  void SetUp() override {
    copy_in("examples/recipes", "");
    copy_in("examples/sample-corpus", "");
  }

  // By the separate commands.
  double f_of_recipes(const std::string& model) {
    ok("kumiko train " + model + " --data train.atoms -o m.kumiko");
    ok("kumiko infer m.kumiko --data test.atoms -o m.atoms");
    return f_of(ok("kumiko eval --gold test.atoms --system m.atoms"), "all");
  }

  const std::string recipes = " --data train.atoms --test test.atoms";
  const std::string corpus = " --data knp --ids train.id --test-ids test.id";
};

TEST_F(Compare, GivesWhatTrainInferAndEvalGiveForEachKindOfSystem) {
  ok("kumiko train pas-global --data knp --ids train.id -o m.kumiko");
  ok("kumiko infer m.kumiko --data knp --ids test.id -o out");
  const double f = f_of(ok("kumiko eval --gold knp --system out | tr -s ' '"), "all all");
  for (const std::string more : {"", " --html r.html"}) {
    const std::string tables = ok("kumiko compare pas-global m.kumiko out" + corpus + more);
    EXPECT_NEAR(f_in(tables, "pas-global"), f, 0.051);
    EXPECT_THAT(tables, ContainsRegex("\nm.kumiko[0-9. ]+ 0.00 +0.00 +0.00 +1.000\nout[0-9. ]+ "
                                      "0.00 +0.00 +0.00 +1.000\n$"));
    EXPECT_THAT(tables, ContainsRegex("\nisArg +pas-global"));
    EXPECT_THAT(tables, ContainsRegex("\nヲ +all +out"));
  }
  EXPECT_EQ(ok("kumiko weights r.models/pas-global.kumiko"), ok("kumiko weights m.kumiko"));
  EXPECT_THAT(ok("kumiko compare out m.kumiko --data knp"), HasSubstr("Scores on 14 documents"));
}

TEST_F(Compare, AblatesAsWithoutDoesAndSavesWhatItScored) {
  const std::string tables = ok("kumiko compare local.pml+global.pml --ablate --save s" + recipes);
  for (const std::string name : {"oneField", "next"}) {
    const double f = f_of_recipes("global.pml --without " + name);
    EXPECT_NEAR(f_in(tables, "without " + name), f, 0.051);
    EXPECT_EQ(ok("kumiko infer s/without-" + name + ".kumiko --data test.atoms"),
              text_of("m.atoms"));
  }
  EXPECT_THAT(tables, ContainsRegex("\nfield +Food +without next"));
}

TEST_F(Compare, LocalDropsUnnamedFormulasTooAndIsTheBaseline) {
  ok("sed 's/^factor [a-zA-Z]*:/factor:/' global.pml > unnamed.pml");
  const std::string tables = ok("kumiko compare unnamed.pml --local" + recipes);
  const double local = f_of_recipes("local.pml --without oneField");
  EXPECT_NEAR(f_in(tables, "without global formulas"), local, 0.051);
  EXPECT_NEAR(figure_of(tables, "unnamed.pml", 3), f_of_recipes("global.pml") - local, 0.11);
  EXPECT_THAT(ok("kumiko compare unnamed.pml --ablate" + recipes),
              HasSubstr("without unnamed.pml:6"));
}

TEST_F(Compare, FoldsTestEachDocumentOnceAndNeverTrainOnIt) {
  ok("cat *.id | sort > all; head -28 all > a; tail -28 all > b");
  ok("kumiko train pas-local --data knp --ids b -o b.kumiko");
  ok("kumiko train pas-local --data knp --ids a -o a.kumiko");
  ok("kumiko infer b.kumiko --data knp --ids a -o out");
  ok("kumiko infer a.kumiko --data knp --ids b -o out");
  EXPECT_THAT(ok("kumiko compare out pas-local --data knp --folds 2"),
              ContainsRegex("\npas-local[0-9. ]+ 0.00 +0.00 +0.00 +1.000\n$"));
}

TEST_F(Compare, SeedsArePooledAndThreadsChangeNothing) {
  const std::string command = "kumiko compare local.pml global.pml --epochs 1" + recipes;
  const double first = f_in(ok(command), "global.pml");
  const double second = f_in(ok(command + " --seed 2"), "global.pml");
  const std::string both = ok(command + " --seeds 2");
  EXPECT_NEAR(f_in(both, "global.pml"), (first + second) / 2, 0.011);
  EXPECT_NEAR(figure_of(both, "global.pml", 7), std::abs(first - second) / std::sqrt(2), 0.02);
  const std::string csv = " --seeds 2 --csv | grep -v ^Seconds";
  EXPECT_EQ(ok(command + " --threads 1" + csv), ok(command + " --threads 4" + csv));
}

TEST_F(Compare, TestIdsAreNeverTrainedOnAndMayHaveFurtherTables) {
  folder.write("hint.pml", "factor: if hint(i) add [field(i,Food)] * 100;\n");
  folder.write("hints.atoms", ">> train-1\n>hint\n0\n>> train-2\n>hint\n0\n");
  const std::string tables =
      ok("echo train-1 > t.id; kumiko compare local.pml local.pml+hint.pml --data train.atoms "
         "--test-ids t.id --with hints.atoms");
  EXPECT_THAT(tables, HasSubstr("trained on: 19 worlds"));
  EXPECT_LT(f_in(tables, "local.pml+hint.pml"), f_in(tables, "local.pml"));
}

TEST_F(Compare, ScoresPlainOutputsOnTheSamePredicates) {
  const double f = f_of_recipes("local.pml");
  const std::string tables = ok("kumiko compare m.atoms test.atoms --data test.atoms");
  EXPECT_NEAR(f_in(tables, "m.atoms"), f, 0.051);
  EXPECT_EQ(f_in(tables, "test.atoms"), 100);
  ok("sed '/^>> test-3/,$d' m.atoms > part.atoms");
  EXPECT_THAT(messages(1, "kumiko compare part.atoms m.atoms --data test.atoms"),
              HasSubstr("does not hold the same ids"));
}

TEST_F(Compare, SaysWhatIsWrongBeforeItWorks) {
  const auto refusal = [&](const std::string& more) {
    return messages(2, "kumiko compare " + more);
  };
  EXPECT_THAT(refusal("local.pml --data train.atoms"), HasSubstr("needs training"));
  EXPECT_THAT(refusal("local.pml --data train.atoms --folds 21"), HasSubstr("20 worlds"));
  EXPECT_THAT(refusal("local.pml --folds 2" + recipes), HasSubstr("takes no --test"));
  EXPECT_THAT(refusal("pas-local --local" + corpus), HasSubstr("no global formula"));
  EXPECT_THAT(refusal("local.pml --csv --latex" + recipes), HasSubstr("choose one"));
  EXPECT_THAT(refusal("local.pml --html global.pml" + recipes), HasSubstr("no name for a page"));
  EXPECT_THAT(refusal("pas-local --html train.id" + corpus), HasSubstr("would overwrite"));
  EXPECT_THAT(messages(1, "kumiko compare local.pml+lost.pml" + recipes), HasSubstr("lost.pml"));
}

TEST_F(Compare, AnInfeasibleWorldIsScoredAsEmptyAndFailsTheCommand) {
  f_of_recipes("local.pml");
  folder.write("never.pml", "factor: field(0,Food) & field(0,Unit);\n");
  const Outcome outcome = run("kumiko compare m.kumiko m.kumiko+never.pml --data test.atoms");
  EXPECT_EQ(outcome.status, 1);
  EXPECT_THAT(outcome.err, HasSubstr("has no answer for 10 worlds"));
  EXPECT_EQ(f_in(outcome.out, "m.kumiko+never.pml"), 0);
}

TEST_F(Compare, APageFromInferChangesNoAnswerAndShowsNoGold) {
  ok("kumiko train pas-global --data knp --ids train.id -o m.kumiko; cp knp/sample43.knp d.knp");
  const std::string infer = "kumiko infer m.kumiko --data d.knp";
  EXPECT_EQ(ok(infer + " --html a.html"), ok(infer));
  ok("sed -i 's/<rel [^>]*>//g' d.knp; " + infer + " --html b.html");
  EXPECT_TRUE(text_of("a.html") == text_of("b.html"));
  EXPECT_THAT(text_of("a.html"), Not(ContainsRegex("https?:|src=|href=")));
}

}  // namespace
}  // namespace kumiko::testing
