// `training:` statements and what overrides them, and the options that choose what is learned from.

#include "tests/cli/shell.h"

namespace kumiko::testing {
namespace {

class TrainingDefaults : public Shell {
 protected:
  void SetUp() override {
    copy_in("examples/recipes", "");
    folder.write("own.pml", "training: learner = lbfgs, l2 = 3, max_passes = 7, epochs = 2;\n");
  }

  std::string weights_of(const std::string& arguments) {
    ok("kumiko train local.pml " + arguments + " --data train.atoms -o m.kumiko");
    return ok("kumiko weights m.kumiko");
  }
};

TEST_F(TrainingDefaults, HoldUnlessAnOptionOrALaterStatementSaysOtherwise) {
  EXPECT_EQ(weights_of("own.pml"), weights_of("--learner lbfgs --l2 3 --max-passes 7"));
  EXPECT_EQ(weights_of("own.pml --l2 1"), weights_of("--learner lbfgs --max-passes 7"));
  EXPECT_EQ(weights_of("own.pml --learner mira"), weights_of("--epochs 2"));
  EXPECT_EQ(weights_of("own.pml --epochs 5"), weights_of(""));
  folder.write("later.pml", "training: learner = perceptron, no_loss_augmented = true;\n");
  EXPECT_EQ(weights_of("own.pml later.pml"),
            weights_of("--learner perceptron --no-loss-augmented --epochs 2"));
}

TEST_F(TrainingDefaults, AreEachModelsOwnInAComparison) {
  ok("kumiko compare local.pml local.pml+own.pml --data train.atoms --test test.atoms --save s");
  EXPECT_EQ(ok("kumiko weights s/local-pml.kumiko"), weights_of(""));
  EXPECT_EQ(ok("kumiko weights s/local-pml+own-pml.kumiko"), weights_of("own.pml"));
}

TEST_F(TrainingDefaults, AreCheckedWhereTheyStand) {
  folder.write("bad.pml", "training: epoch = 3,\n  l2 = 0;\n");
  const std::string said = messages(1, "kumiko check local.pml bad.pml");
  EXPECT_THAT(said, HasSubstr("bad.pml:1:11: error: there is no option"));
  EXPECT_THAT(said, HasSubstr("did you mean 'epochs'"));
  EXPECT_THAT(said, HasSubstr("bad.pml:2:3: error: --l2 needs a number above 0"));
}

TEST_F(TrainingDefaults, UnlabelledDataTeachesWhatAConstraintKnows) {
  folder.write("m.pml", R"(predicate word: Int x Word;  predicate sure: Int;  predicate on: Int;
                           hidden: on;
                           factor: if word(i,x) add [on(i)] * w(x);
                           factor: if sure(i): on(i);)");
  folder.write("l.atoms", ">word\n0 old\n>sure\n>on\n");
  // Its label, which says that nothing is on, must not be read.
  folder.write("u.atoms", ">word\n0 new\n>sure\n0\n>on\n");
  for (const std::string learner : {"mira", "lbfgs"}) {
    EXPECT_THAT(ok("kumiko train m.pml --data l.atoms --unlabelled u.atoms -o m.kumiko --learner " +
                   learner),
                HasSubstr("unlabelled worlds: 1"));
    EXPECT_THAT(ok("kumiko weights m.kumiko"), ::testing::ContainsRegex("new\"?[ \t]+[0-9]"));
  }
  EXPECT_THAT(messages(2, "kumiko train m.pml --data l.atoms --unlabelled-rounds 2 -o m.kumiko"),
              HasSubstr("needs --unlabelled"));
}

TEST_F(TrainingDefaults, AWorldOfNoWeightIsLeftOutHoweverItsFileWasSaved) {
  folder.write("few.id", "train-1\ntrain-2\ntrain-3\n");
  folder.write("two.id", "train-1\ntrain-2\n");
  const std::string expected = weights_of("--ids two.id");
  for (const char* text : {"train-3 0\n", "\xEF\xBB\xBF\"train-3\",0\r\n\r\n", "train-3;0.0\n"}) {
    folder.write("w.txt", text);
    EXPECT_EQ(weights_of("--ids few.id --world-weights w.txt"), expected) << text;
  }
  const std::string command =
      "kumiko train local.pml --data train.atoms --world-weights w.txt -o x";
  for (const char* text : {"id,weight\n", "train-3;0,5\n", "train-3 -1\n", "2\n"}) {
    folder.write("w.txt", text);
    EXPECT_THAT(messages(1, command), HasSubstr("w.txt:1: error: each line needs")) << text;
  }
}

TEST_F(TrainingDefaults, PruningKeepsSoManyWeightsAndShowsWhatThatCosts) {
  const std::string said =
      ok("kumiko train local.pml --data train.atoms --dev test.atoms --max-weights 10 -o m.kumiko");
  EXPECT_THAT(said, HasSubstr("  weights: 10\n"));
  EXPECT_THAT(said, HasSubstr("dev F before pruning"));
}

}  // namespace
}  // namespace kumiko::testing
