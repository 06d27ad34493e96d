// format1.kumiko was trained by kumiko 0.1.0, and every later release must open it whole. Never
// train it again, or change what is expected of it here.
//
// It has two formula files, one including the other; open and closed types; a global table with
// constants, Ints and Doubles; weights with and without arguments and signs; and was trained with
// `--given proper --without never`.

#include "engine/model_file/bytes.h"
#include "engine/model_file/sections.h"
#include "tests/cli/shell.h"

namespace kumiko::testing {
namespace {

class StoredModel : public Shell {
 protected:
  void SetUp() override { copy_in("tests/cli/format1.kumiko", "m.kumiko"); }
};

TEST_F(StoredModel, Format1KeepsItsWeights) {
  EXPECT_EQ(ok("kumiko weights m.kumiko"), R"(>bias
0.5030602883355176

>repeat
Noun -0.8183158584534732
その他 -0.09136304062909567

>w_word
"cats" Noun 0.8740170380078637
"cats" Verb -0.6428571428571428
"cats" その他 -0.23115989515072086
"nap" Noun -0.23115989515072086
"nap" Verb 0.8740170380078637
"nap" その他 -0.6428571428571428
"" Noun -0.23115989515072086
"" Verb -0.6428571428571428
"" その他 0.8740170380078637
"走る" Noun -0.5871559633027523
"走る" Verb 0.678519003931848
"走る" その他 -0.09136304062909567
"naps" Noun 0.678519003931848
"naps" Verb -0.5871559633027523
"naps" その他 -0.09136304062909567

>w_listed
-300 0.339259501965924
7 0.7339449541284404

)");
}

// The scores are sums of the weights above. Alone, 走る gains half of w_listed(-300) as a verb.
TEST_F(StoredModel, Format1KeepsItsAnswers) {
  folder.write("d.atoms",
               ">> a\n>word\n0 cats\n1 nap\n2 \"\"\n>proper\n"
               ">> b\n>word\n0 \"走る\"\n1 naps\n>proper\n0\n"
               ">> c\n>word\n0 \"走る\"\n>proper\n");
  const std::string infer = "kumiko infer m.kumiko --data d.atoms --to text";
  EXPECT_EQ(ok(infer + " --given proper"), R"(a: optimal, score 3.12511
  tag(0, "Noun")
  tag(1, "Verb")
  tag(2, "その他")
b: optimal, score 0.279168
  tag(0, "Noun")
  tag(1, "Noun")
  proper(0)
c: optimal, score 0.848149
  tag(0, "Verb")
)");
  EXPECT_THAT(messages(2, infer), HasSubstr("trained with --given proper"));
}

TEST_F(StoredModel, AForgedSettingCannotIncludeALocalFile) {
  const std::string bytes = text_of("m.kumiko");
  std::vector<model_file::Section> sections = model_file::unpack(bytes, "m.kumiko");
  model_file::Writer settings;
  settings.text("without");
  settings.text("never; include \"" + folder.write("private", "a secret\n") + '"');
  std::ranges::find(sections, "settings", &model_file::Section::name)->bytes = settings.bytes;
  folder.write("forged.kumiko", model_file::pack(sections));
  EXPECT_THAT(messages(1, "kumiko check forged.kumiko"), Not(HasSubstr("secret")));
}

using TextWeights = Shell;

TEST_F(TextWeights, ThoseOfAnotherReleaseDoNotPassForAShippedModels) {
  copy_in("tests/models/fixtures", "");
  const std::string rest = " --weights joint-1.weights.gz --data text.knp";
  EXPECT_THAT(messages(1, "kumiko infer joint" + rest), HasSubstr("name the trained model"));
}

}  // namespace
}  // namespace kumiko::testing
