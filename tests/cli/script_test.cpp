#include "tests/cli/shell.h"

namespace kumiko::testing {
namespace {

class Script : public Shell {
 protected:
  void SetUp() override {
    folder.write("app/types-open.pml", "type Word: ...; type Tag: ...;\n");
    folder.write("app/model.pml", R"(
      predicate word: Int x Word; predicate tag: Int x Tag; predicate rare: Word;
      observed: word; hidden: tag; global: rare;
      weight w: Word x Tag -> Double;
      factor: for Int i, Word s, Tag t if word(i,s) & !rare(s) add [tag(i,t)] * w(s,t);
      factor: for Int i if word(i,_): |Tag t: tag(i,t)| <= 1;
    )");
    folder.write("app/global.atoms", ">rare\n\"emu\"\n");
    folder.write("app/train.atoms",
                 ">>\n>word\n0 \"cats\"\n1 \"nap\"\n>tag\n0 N\n1 V\n"
                 ">>\n>word\n0 \"cats\"\n1 \"emu\"\n>tag\n0 N\n1 N\n");
    folder.write("app/test.atoms",
                 ">>\n>word\n0 \"nap\"\n>tag\n0 V\n"
                 ">>\n>word\n0 \"owls\"\n1 \"cats\"\n>tag\n0 N\n1 N\n");
  }

  // Runs the statements after the model, from outside the script's folder.
  Outcome script(const std::string& statements, const std::string& arguments = "") {
    folder.write("app/s.pml", "include \"types-open.pml\"; include \"model.pml\";\n" + statements);
    return run("kumiko run app/s.pml " + arguments);
  }
  std::string shown(const std::string& statements, const std::string& arguments = "") {
    const Outcome outcome = script(statements, arguments);
    EXPECT_EQ(outcome.status, 0) << outcome.err;
    return outcome.out;
  }
  std::string refusal(const std::string& statements) {
    const Outcome outcome = script(statements);
    EXPECT_EQ(outcome.status, 1) << statements;
    return outcome.err;
  }
};

const std::string kCollect = R"(load global from "global.atoms"; load corpus from "train.atoms";
                                collect;)";
const std::string kTrain = kCollect + R"(save corpus to instances "i"; learn for 3 epochs;)";

TEST_F(Script, ThreeScriptsPassTheirWorkOnInFiles) {
  shown(kCollect + R"(save weights to dump "clean"; types to "types.pml";
                      save corpus to instances "instances";)");
  EXPECT_THAT(text_of("app/types.pml"), HasSubstr("type Tag: ... \"N\", \"V\";"));
  const std::string start = "include $1; include \"model.pml\"; load global from \"global.atoms\";";
  folder.write("app/train.pml", start + R"(load weights from dump "clean";
    load instances from dump "instances"; learn for $2 epochs; save weights to dump "learned";)");
  folder.write("app/test.pml", start + R"(load weights from dump "learned";
    load corpus from $2; test to "system.atoms";)");
  ok("kumiko run app/train.pml types.pml 3");
  EXPECT_EQ(f_of(ok("kumiko run app/test.pml types.pml test.atoms"), "tag"), 80);
  EXPECT_THAT(text_of("app/system.atoms"), HasSubstr(">tag\n1 \"N\"\n"));
  EXPECT_THAT(messages(1, "kumiko run app/test.pml types.pml"), HasSubstr("no argument $2"));
}

TEST_F(Script, OnlyCollectedWeightsAreLearned) {
  EXPECT_EQ(shown(kCollect + "print weights;"), ">w\n\"cats\" \"N\" 0\n\"nap\" \"V\" 0\n\n");
  EXPECT_EQ(
      shown("set collector.cutoff = 1; set collector.init = -2.0;" + kCollect + "print weights.w;"),
      ">w\n\"cats\" \"N\" -2\n\n");
  EXPECT_EQ(shown("set collector.cutoff.w = 1;" + kTrain + "print weights.nonzero;"), "1\n");
  EXPECT_THAT(shown("set collector.all.w = true;" + kCollect + "print weights;"),
              HasSubstr("\"cats\" \"V\""));
}

TEST_F(Script, StepsThroughWorlds) {
  const std::string second =
      kTrain + R"(load corpus from "test.atoms"; save corpus to ram; next 2;)";
  EXPECT_EQ(shown(second + "print atoms.tag;"), ">tag\n0 \"N\"\n1 \"N\"\n\n");
  EXPECT_EQ(shown(second + "solve; print atoms.tag;"), ">tag\n1 \"N\"\n\n");
  EXPECT_NEAR(f_of(shown(second + "solve; print eval;"), "tag"), 66.7, 0.1);
  EXPECT_THAT(shown(second + "next -2; solve; print atoms;"), HasSubstr("0 \"V\""));
  EXPECT_THAT(refusal(second + "next;"), HasSubstr("the corpus has only 2 worlds"));
}

TEST_F(Script, RangesAndRestrictionsNarrowTheScores) {
  const std::string start = kTrain + R"(load corpus from "test.atoms";)";
  EXPECT_EQ(f_of(shown(start + "save corpus (0-1) to ram; test to ram;"), "tag"), 100);
  EXPECT_EQ(f_of(shown(start + "set evalrestrict.tag(0,\"N\") = true; test to ram;"), "tag"), 100);
}

TEST_F(Script, APenaltyMayComputeWithAFreeInt) {
  folder.write("app/text.weights", ">w\n\"owls\" N 1\n\"cats\" N 2\n>again\nN -1.5\n");
  EXPECT_EQ(shown(R"(weight again: Tag -> Double-;
                     factor: for Int i, Tag t add [tag(i-1,t) & tag(i,t)] * again(t);
                     load weights from "text.weights"; load corpus from "test.atoms";
                     save corpus to ram; next 2; solve; print atoms.tag;)"),
            ">tag\n1 \"N\"\n\n");
}

TEST_F(Script, SettingsAreNotedOrRefusedBeforeAnythingRuns) {
  EXPECT_THAT(script("set solver.model.initIntegers = true; print history;").err,
              HasSubstr("do nothing here: solver.model.initIntegers"));
  const std::string statements = R"(types to "t.pml"; set learner.average = false;)";
  EXPECT_THAT(refusal(statements), HasSubstr("s.pml:2:19: error: this value of 'learner.average'"));
  EXPECT_FALSE(exists("app/t.pml"));
  shown(statements, "--ignore learner.average");
  EXPECT_THAT(refusal("set lerner.update = \"mira\";"), HasSubstr("no setting 'lerner.update'"));
  EXPECT_THAT(refusal("load corpus from conll06 \"x\";"), HasSubstr("is not supported"));
}

TEST_F(Script, SaysWhatIsMissingOrWouldBeLost) {
  EXPECT_THAT(refusal("collect;"), HasSubstr("no corpus is loaded"));
  EXPECT_THAT(refusal(kCollect + "learn for 1 epochs;"), HasSubstr("there are no instances"));
  EXPECT_THAT(refusal("load corpus from \"lost\"; collect;"), HasSubstr("app/lost"));
  EXPECT_THAT(refusal(kCollect + "factor: !tag(0,N);"), HasSubstr("comes before the factor"));
  folder.write("app/binary", std::string("\0\0\0\1", 4));
  EXPECT_THAT(refusal("load weights from dump \"binary\";"), HasSubstr("not one of kumiko's"));
  const std::string corpus = text_of("app/train.atoms");
  refusal(kCollect + "test to \"train.atoms\";");
  EXPECT_EQ(text_of("app/train.atoms"), corpus);
}

}  // namespace
}  // namespace kumiko::testing
