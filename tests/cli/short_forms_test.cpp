// Features and functions on text, from training to a stored model; and `check --expand`.

#include "tests/cli/shell.h"

namespace kumiko::testing {
namespace {

class ShortForms : public Shell {
 protected:
  void SetUp() override {
    folder.write("m.pml", R"(hidden: verb;
features endings for verb(i) if word(i,w) { suffix(lower(w), 2); shape(w); }
)");
    std::string data;
    for (int i = 0; i < 300; ++i) {
      const std::string stem = "w" + std::to_string(i);
      data +=
          ">>\n>word\n0 \"" + stem + "ÉS\"\n1 \"" + stem + std::to_string(i % 7) + "\"\n>verb\n0\n";
    }
    folder.write("train.atoms", data);
    folder.write("new.atoms", ">> new\n>word\n0 \"=12\"\n1 \"=Donnés\"\n");
  }
};

TEST_F(ShortForms, MadeTextIsStoredAndTheSameOnAnyThreads) {
  ok("kumiko train m.pml --data train.atoms --threads 1 -o one.kumiko");
  ok("kumiko train m.pml --data train.atoms --threads 4 -o four.kumiko");
  ok("cmp one.kumiko four.kumiko");
  EXPECT_THAT(ok("kumiko weights one.kumiko"), HasSubstr(">verb_endings_suffixLowerW2\n\"és\" "));
  EXPECT_THAT(ok("kumiko infer one.kumiko --data new.atoms --to text"), HasSubstr("verb(1)"));
  EXPECT_THAT(ok("kumiko explain one.kumiko --data new.atoms --atom 'verb(1)'"),
              HasSubstr("lower(w) = \"=donnés\""));
  EXPECT_THAT(
      ok("kumiko infer one.kumiko --without verb_endings_suffixLowerW2 --data new.atoms --to text"),
      HasSubstr("score 0\n"));
}

TEST_F(ShortForms, CheckKnowsWhichTextFunctionsMake) {
  folder.write("more.pml", R"(features for verb(i) { if shape(word(i)) in {"a0", "a9"}; })");
  const std::string said = messages(0, "kumiko check m.pml more.pml --data train.atoms");
  EXPECT_THAT(said, HasSubstr("more.pml:1:52: warning: this constant is nowhere"));
  EXPECT_THAT(said, Not(HasSubstr("more.pml:1:46:")));
}

TEST_F(ShortForms, AnExpandedModelTrainsToTheSameWeights) {
  const std::string data =
      " --data " KUMIKO_SOURCE_DIR "/examples/sample-corpus/knp --learner mira --epochs 1";
  for (const std::string model : {"pas-global --without tags,hasDep", "joint", "case-frame-plus"}) {
    ok("kumiko check --expand " + model + " > whole.pml");
    ok("kumiko train " + model + data + " -o parts.kumiko");
    ok("kumiko train whole.pml" + data + " -o whole.kumiko");
    EXPECT_TRUE(ok("kumiko weights whole.kumiko") == ok("kumiko weights parts.kumiko")) << model;
    EXPECT_THAT(ok("kumiko check --expand parts.kumiko"), Not(HasSubstr("\ninclude")));
  }
}

}  // namespace
}  // namespace kumiko::testing
