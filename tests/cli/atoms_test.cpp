// The commands on plain atoms, from the outside.

#include "tests/cli/shell.h"

namespace kumiko::testing {
namespace {

class Recipes : public Shell {
 protected:
  void SetUp() override {
    copy_in("examples/recipes", "");
    ok("kumiko train global.pml --data train.atoms -o m.kumiko");
  }
};

// Each world picks one of its candidates, by the scores in the data.
class Picking : public Shell {
 protected:
  void SetUp() override {
    folder.write("m.pml", R"(predicate pick: Int;  predicate rated: Int x Double;  hidden: pick;
                             factor: if rated(i,v) add [pick(i)] * v;
                             factor one: |Int i: pick(i)| == 1;)");
    folder.write("d.atoms", ">> a\n>rated\n1 0.5\n2 2\n>> b\n>rated\n1 -1\n2 -3\n");
  }
};

TEST_F(Recipes, ModelsAndAnswersAreTheSameOnAnyNumberOfThreads) {
  ok("for i in $(seq 40); do sed \"s/\\\"$/$i\\\"/\" train.atoms; done > many.atoms");
  ok(R"(set -e; for n in 1 2 8; do
          kumiko train global.pml --data many.atoms --dev test.atoms -o $n.kumiko --threads $n
          kumiko infer 1.kumiko --data many.atoms test.atoms -o $n.atoms --threads $n
          cmp 1.kumiko $n.kumiko; cmp 1.atoms $n.atoms
        done)");
}

TEST_F(Shell, NumeralsOfAnInferredTypeAreWrittenWithoutQuotes) {
  folder.write("m.pml", "hidden: on; factor: if rated(i,v) add [on(i)] * v;");
  folder.write("d.atoms", ">>\n>rated\n1 0.5\nx 2\n");
  EXPECT_THAT(ok("kumiko infer m.pml --data d.atoms"), HasSubstr(">on\n1\n\"x\"\n"));
}

TEST_F(Recipes, AModelDoesNotDependOnWhereItsFilesLay) {
  ok("mkdir far; mv *.pml train.atoms far");
  ok("kumiko train $PWD/far/global.pml --data far/train.atoms -o n.kumiko && cmp m.kumiko "
     "n.kumiko");
}

TEST_F(Recipes, StrippingOrSpoilingTheGoldAtomsChangesNothing) {
  const std::string answers = ok("kumiko infer m.kumiko --data test.atoms");
  EXPECT_THAT(answers, HasSubstr(">field\n0 Amount\n"));
  EXPECT_EQ(ok("sed '/^>field/,/^$/d' test.atoms | kumiko infer m.kumiko --data -"), answers);
  EXPECT_EQ(ok("sed 's/Food/rubbish 1/' test.atoms | kumiko infer m.kumiko --data -"), answers);
  EXPECT_EQ(ok("sed 's/$/\\r/' test.atoms | gzip | kumiko infer m.kumiko --data -"), answers);
}

TEST_F(Recipes, TextWeightsGiveTheSameScoresAsTheModel) {
  ok("kumiko weights m.kumiko > w.txt");
  EXPECT_EQ(ok("kumiko infer global.pml --weights w.txt --data test.atoms --to jsonl"),
            ok("kumiko infer m.kumiko --data test.atoms --to jsonl"));
  EXPECT_EQ(ok("kumiko weights m.kumiko --only next --top 2 | grep -c ."), "3\n");
}

TEST_F(Recipes, LbfgsLearnsAndATunedModelScoresAsItSaid) {
  const std::string train = "kumiko train global.pml --data train.atoms --dev test.atoms ";
  const std::string report =
      ok(train + "--learner lbfgs --l2 0.1 --starts 2 --tune w_any -o l.kumiko");
  EXPECT_THAT(report, HasSubstr("tuned w_any("));
  const double f = f_of(ok("kumiko infer l.kumiko --data test.atoms | "
                           "kumiko eval --gold test.atoms --system - --hidden field"),
                        "all");
  EXPECT_GT(f, 90);
  EXPECT_EQ(f_of(report.substr(report.find("dev F")), "dev F"), f);
  EXPECT_THAT(messages(2, train + "--l2 1 -o x.kumiko"), HasSubstr("--l2 needs --learner lbfgs"));
  EXPECT_THAT(messages(2, train + "--learner lbfgs --epochs 1 -o x.kumiko"),
              HasSubstr("--epochs is for mira"));
}

TEST_F(Picking, ConfidencesAndRunnersUpAreWrittenOrRefused) {
  const std::string infer = "kumiko infer m.pml --data d.atoms --marginals --margins --best 3";
  EXPECT_THAT(ok(infer + " --to text"),
              ::testing::StartsWith("a: optimal, score 2\n  pick(2)  margin 1.5\n"
                                    "a: marginals, exact, log Z 2.20141\n"
                                    "  0.1824  pick(1)\n  0.8176  pick(2)\n"
                                    "a: answer 2, score 0.5\n  pick(1)\nb: "));
  const std::string json = ok(infer);
  EXPECT_THAT(json, HasSubstr(R"("runners_up":[{"score":0.5,"atoms":{"pick":[[1]]}}])"));
  EXPECT_THAT(json, HasSubstr(R"("marginals":{"pick":[[1,0.1824)"));
  EXPECT_THAT(json, HasSubstr(R"("margins":{"pick":[[2,1.5]]})"));
  EXPECT_THAT(messages(2, infer + " -o out.atoms"), HasSubstr("use --to jsonl"));
}

TEST_F(Picking, SamplesAndQueriesAreWritten) {
  const std::string infer = "kumiko infer m.pml --data d.atoms ";
  EXPECT_THAT(ok(infer + "--samples 2"), HasSubstr(R"("samples":[{"score":)"));
  EXPECT_NE(ok(infer + "--samples 50"), ok(infer + "--samples 50 --seed 2"));
  EXPECT_THAT(ok(infer + "--marginals --to text --query 'pick(1) & !pick(2)'"),
              HasSubstr("0.1824  query(\"pick(1) & !pick(2)\")"));
  EXPECT_THAT(messages(1, infer + "--marginals --query 'pick(i)'"), HasSubstr("no free variable"));
}

TEST_F(Picking, AQueryJoinsTheLatestStageOfItsAtoms) {
  folder.write("staged.pml", R"pml(
      predicate on: Int;  hidden: on;  domain on([1, 2, 3]);  stage on(3) at 4;
      factor: add [on(1)] * 1;  factor: add [on(2)] * -1;  factor: add [on(1) & on(3)] * 2;)pml");
  folder.write("one.atoms", ">> one\n");
  const std::string text =
      ok("kumiko infer staged.pml --data one.atoms --marginals --to text --query 'on(1) & on(2)' "
         "--query '(on(1) <=> on(2)) <=> !on(3)'");
  // The first is of two independent atoms. The second reads them from the answer.
  EXPECT_THAT(text, HasSubstr("0.1966  query(\"on(1) & on(2)\")"));
  EXPECT_THAT(text, HasSubstr("0.8808  query(\"(on(1) <=> on(2)) <=> !on(3)\")"));
}

TEST_F(Recipes, DevScoresAgreeWithEval) {
  const Outcome training =
      run("kumiko train local.pml --data train.atoms --dev test.atoms -o d.kumiko");
  EXPECT_THAT(training.err, ::testing::ContainsRegex("epoch 1: .*dev F"));
  const std::string scores =
      ok("kumiko infer d.kumiko --data test.atoms | kumiko eval --gold test.atoms --system -");
  EXPECT_NEAR(f_of(training.out, "  dev F"), f_of(scores, "field"), 0.051);
}

TEST_F(Recipes, DevIdsAreHeldOutOfTraining) {
  folder.write("dev.id", "train-1\r\n\r\n train-2 \r\n");
  EXPECT_THAT(ok("kumiko train local.pml --data train.atoms --dev-ids dev.id -o d.kumiko"),
              HasSubstr("worlds: 18"));
}

TEST_F(Recipes, FormulasCanBeAddedToATrainedModel) {
  folder.write("more.pml",
               "include \"global.pml\";\nfactor noNotes: if word(i,_): !field(i,Note);");
  const std::string infer = "kumiko infer m.kumiko more.pml --data test.atoms";
  EXPECT_THAT(ok(infer), Not(HasSubstr("Note")));
  EXPECT_EQ(ok(infer + " --without noNotes --to text"),
            ok("kumiko infer m.kumiko --data test.atoms --to text"));
}

TEST_F(Recipes, AnEditedFileOfATrainedModelGetsAWarning) {
  EXPECT_EQ(messages(0, "kumiko infer m.kumiko global.pml --data test.atoms"), "");
  folder.write("local.pml", "factor: if word(i,_): !field(i,Note);");
  const Outcome outcome = run("kumiko infer m.kumiko global.pml --data test.atoms");
  EXPECT_THAT(outcome.err, HasSubstr("local.pml: warning: the trained model holds another file"));
  EXPECT_THAT(outcome.out, HasSubstr("Food"));
  EXPECT_THAT(outcome.out, Not(HasSubstr("Note")));
}

TEST_F(Recipes, WithoutIsRecorded) {
  ok("kumiko train global.pml --without next,hasFood --data train.atoms -o w.kumiko");
  EXPECT_THAT(ok("kumiko check w.kumiko"), HasSubstr("weighted formulas: 3\n  hard formulas: 3"));
}

TEST_F(Recipes, GivenFixesAtomsAndMustMatchTraining) {
  folder.write("g.pml", R"(include "local.pml";  predicate food: Int;  hidden: food;
                           factor: if word(i,_): food(i) <=> field(i,Food);)");
  folder.write("g.atoms", ">>\n>word\n0 a\n1 b\n>number\n>food\n1\n>field\n0 Note\n1 Food\n");
  ok("kumiko train g.pml --given food --data g.atoms -o g.kumiko");
  folder.write("h.atoms", ">>\n>word\n0 a\n1 b\n>number\n>food\n0\n");
  EXPECT_THAT(ok("kumiko infer g.kumiko --given food --data h.atoms"),
              HasSubstr(">field\n0 Food\n"));
  EXPECT_THAT(messages(2, "kumiko infer g.kumiko --data h.atoms"), HasSubstr("--given food"));
  EXPECT_THAT(messages(2, "kumiko infer g.pml --given word --data h.atoms"),
              HasSubstr("not a hidden predicate"));
}

TEST_F(Recipes, TrainingSaysHowTheGoldDataMisfits) {
  folder.write("odd.atoms", ">>\n>word\n0 cups\n>field\n0 Unit\n7 Food\n");
  const std::string said =
      messages(0, "kumiko train global.pml --data train.atoms odd.atoms -o o.kumiko");
  EXPECT_THAT(said,
              ::testing::ContainsRegex("unitAfterAmount .global.pml:[0-9]+. in 1 of 21 worlds"));
  EXPECT_THAT(said, HasSubstr("outside the domain of 'field', and so never found: 1 of"));
}

TEST_F(Recipes, BrokenFilesAreErrorsWithTheirPlace) {
  folder.write("bad.pml", "include \"local.pml\";\nfactor: field(1,Fod);");
  EXPECT_THAT(messages(1, "kumiko check bad.pml"), HasSubstr("bad.pml:2:17: error"));
  ok("head -c 200 m.kumiko > cut.kumiko");
  EXPECT_THAT(messages(1, "kumiko infer cut.kumiko --data test.atoms"),
              HasSubstr("cut.kumiko: error: this trained model is cut short"));
  EXPECT_THAT(messages(1, "kumiko infer m.kumiko --data none.atoms"),
              HasSubstr("none.atoms: error"));
}

TEST_F(Recipes, TheFirstFaultIsReportedAndOldOutputSurvives) {
  folder.write("bad.atoms", ">>\n>word\nx y\n");
  folder.write("out.atoms", "old");
  ok("for i in $(seq 30); do cat test.atoms; done > many.atoms; cat many.atoms bad.atoms bad.atoms "
     "> d.atoms");
  const std::size_t line = count_line_feeds(text_of("many.atoms")) + 3;
  EXPECT_THAT(
      messages(1, "kumiko infer m.kumiko --data d.atoms bad.atoms -o out.atoms --threads 8"),
      ::testing::StartsWith("d.atoms:" + std::to_string(line) + ": error"));
  EXPECT_EQ(text_of("out.atoms"), "old");
}

TEST_F(Recipes, OutputNeverOverwritesAnInput) {
  ok("mkdir in; cp test.atoms in; ln -s test.atoms link");
  const std::string before = ok("cat *.pml *.atoms m.kumiko in/test.atoms");
  for (const char* command :
       {"infer m.kumiko --data test.atoms -o ./test.atoms",
        "infer m.kumiko --data test.atoms -o link",
        "infer m.kumiko --data - -o test.atoms < test.atoms",
        "infer m.kumiko --data test.atoms -o m.kumiko", "infer m.kumiko --data test.atoms -o .",
        "infer m.kumiko --data in -o in", "train global.pml --data train.atoms -o local.pml",
        "train m.kumiko --data train.atoms -o m.kumiko", "weights m.kumiko -o m.kumiko"}) {
    EXPECT_THAT(messages(2, std::string("kumiko ") + command), HasSubstr("overwrite"));
  }
  EXPECT_TRUE(ok("cat *.pml *.atoms m.kumiko in/test.atoms") == before);
}

TEST_F(Recipes, BadUsageEndsWithStatusTwo) {
  for (const char* arguments :
       {"", "frob", "infer m.kumiko", "infer m.kumiko --data test.atoms --solver best",
        "infer m.kumiko --data test.atoms --to knp", "infer m.kumiko --data local.pml",
        "infer m.kumiko --data test.atoms --threads 0",
        "infer local.pml m.kumiko --data test.atoms",
        "train local.pml --data train.atoms -o x.kumiko --epochs 1.5",
        "infer m.kumiko --data test.atoms --time-limit nan"}) {
    EXPECT_THAT(messages(2, std::string("kumiko ") + arguments), HasSubstr("error: "));
  }
  EXPECT_THAT(ok("kumiko train --help"), HasSubstr("--dev-ids FILE"));
}

TEST_F(Picking, AnswersComeInEachFormat) {
  EXPECT_EQ(ok("kumiko infer m.pml --data d.atoms"),
            ">> a\n>rated\n1 0.5\n2 2\n\n>pick\n2\n\n>> b\n>rated\n1 -1\n2 -3\n\n>pick\n1\n\n");
  EXPECT_EQ(ok("kumiko infer m.pml --data d.atoms --to text --solver glpk --inference ground-all"),
            "a: optimal, score 2\n  pick(2)\nb: optimal, score -1\n  pick(1)\n");
  EXPECT_EQ(ok("kumiko infer m.pml --data d.atoms -o o.jsonl; head -1 o.jsonl"),
            R"({"id":"a","status":"optimal","score":2.0,"atoms":{"pick":[[2]]}})"
            "\n");
  EXPECT_THAT(messages(0, "kumiko infer m.pml --data d.atoms --profile"),
              HasSubstr("one (m.pml:3)"));
}

TEST_F(Picking, AnInfeasibleWorldIsNamedAndTheRestAreWritten) {
  folder.write("e.atoms", ">> empty\n>rated\n");
  EXPECT_THAT(messages(1, "kumiko infer m.pml --data e.atoms d.atoms -o o.atoms"),
              HasSubstr("e.atoms:1: error: world 'empty' is infeasible"));
  EXPECT_EQ(text_of("o.atoms"), ">> empty\n>rated\n\n" + ok("kumiko infer m.pml --data d.atoms"));
}

TEST_F(Picking, WithAddsTablesByName) {
  folder.write("w.atoms", ">> b\n>rated\n3 9\n");
  EXPECT_THAT(ok("kumiko infer m.pml --data d.atoms --with w.atoms --to text"),
              HasSubstr("b: optimal, score 9\n  pick(3)"));
  folder.write("a.id", "a\n");
  ok("kumiko infer m.pml --data d.atoms --with w.atoms --ids a.id");
  folder.write("w.atoms", ">> a\n>> c\n");
  EXPECT_THAT(messages(1, "kumiko infer m.pml --data d.atoms --with w.atoms -o o.atoms"),
              HasSubstr("w.atoms:2: error: the data has no world called 'c'"));
  EXPECT_FALSE(exists("o.atoms"));
}

TEST_F(Picking, GlobalAtomsNeedNoDeclarationAndStayInTheModel) {
  folder.write("ban.pml", "factor: if banned(i) & rated(i,_): !pick(i);");
  folder.write("g.atoms", ">banned\n2\n");
  folder.write("t.atoms", ">>\n>rated\n1 1\n>pick\n1\n");
  ok("kumiko train m.pml ban.pml --global g.atoms --data t.atoms -o m.kumiko");
  EXPECT_THAT(ok("kumiko infer m.kumiko --data d.atoms"), Not(HasSubstr(">pick\n2")));
}

TEST_F(Picking, APredicateThatNothingSuppliesIsAnError) {
  folder.write("typo.pml", "factor: if ratde(i,_) & rated(i,_): pick(i);");
  EXPECT_THAT(messages(1, "kumiko infer m.pml typo.pml --data d.atoms"),
              HasSubstr("typo.pml:1:12: error: 'ratde' is not declared, and the data has no table "
                        "for it; did you mean 'rated'?"));
  EXPECT_THAT(messages(0, "kumiko check m.pml typo.pml"), HasSubstr("typo.pml:1:12: warning"));
  EXPECT_THAT(messages(1, "kumiko check m.pml typo.pml --data d.atoms"), HasSubstr("error"));
}

TEST_F(Picking, AnUnknownTableGetsOneNote) {
  ok("sed -i 's/^>rated/>spare\\n1\\n&/' d.atoms");
  EXPECT_EQ(messages(0, "kumiko infer m.pml --data d.atoms"),
            "d.atoms:2: note: the formulas have no 'spare', so this table is not used\n");
}

TEST_F(Picking, AFolderGivesAFolderWhateverTheWorldsAreCalled) {
  folder.write("in/deep/x.atoms", ">> ../../escape\n>rated\n1 1\n");
  folder.write("in/.hidden/y.atoms", "rubbish");
  folder.write("in/README", "rubbish");
  ok("gzip -c d.atoms > in/d.atoms.gz");
  EXPECT_EQ(
      ok("kumiko infer m.pml --data in -o out && find . -name '*escape*'; find out -type f | sort"),
      "out/d.atoms\nout/deep/x.atoms\n");
}

TEST_F(Picking, EvalCountsAtomsOfWorldsMatchedByName) {
  folder.write("gold.atoms", ">> a\n>n\n1\n>p\n1 X\n2 X\n3 X\n>> b\n>p\n1 Y\n>> c\n>p\n1 Z\n");
  folder.write("sys.atoms", ">> b\n>p\n1 \"Y\"\n>> a\n>n\n1\n>p\n1 X\n1 X\n2 Y\n");
  const std::string eval = "kumiko eval --gold gold.atoms --system sys.atoms";
  EXPECT_THAT(
      ok(eval + " | tr -s ' '"),
      HasSubstr(
          "only with --hidden: n\nlabel correct system gold P R F\np 2 3 4 66.7 50.0 57.1\n"));
  EXPECT_EQ(f_of(ok(eval + " --hidden n"), "n "), 100);
  EXPECT_THAT(ok(eval + " --json"), HasSubstr(R"("R": 50.0)"));
  folder.write("ids", "a\nc\n");
  EXPECT_THAT(messages(1, eval + " --ids ids"), HasSubstr("ids:2: error: 'c' is not in sys.atoms"));
  EXPECT_THAT(messages(1, "kumiko eval --gold sys.atoms --system gold.atoms"),
              HasSubstr("has no 'c'"));
}

TEST_F(Picking, UnnamedWorldsKeepTheirNumbersWhenPicked) {
  folder.write("ids", "2\n");
  EXPECT_THAT(ok("sed 's/^>>.*/>>/' d.atoms | kumiko infer m.pml --data - --ids ids"),
              ::testing::StartsWith(">> 2\n>rated\n1 -1\n"));
}

}  // namespace
}  // namespace kumiko::testing
