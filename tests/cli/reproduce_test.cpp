// Experiments that users write, and the figures that the README gives.

#include <nlohmann/json.hpp>
#include <regex>

#include "tests/cli/shell.h"

namespace kumiko::testing {
namespace {

using nlohmann::json;

class OwnExperiment : public Shell {
 protected:
  void SetUp() override { copy_in("examples/recipes", "in"); }

  json tables(const std::string& text, const std::string& options = "") {
    folder.write("in/e.toml", text);
    return json::parse(ok("kumiko reproduce in/e.toml --json " + options))["tables"];
  }
  std::string refusal(const std::string& text) {
    folder.write("in/e.toml", text);
    return messages(1, "kumiko reproduce in/e.toml");
  }

  const std::string data = "data = 'train.atoms'\ntest = 'test.atoms'\n";
  const std::string two = "[[system]]\nmodel = 'local.pml'\n[[system]]\nmodel = 'global.pml'\n";
};

TEST_F(OwnExperiment, GivesWhatCompareGives) {
  const json compared =
      json::parse(ok("cd in; kumiko compare local.pml global.pml --data "
                     "train.atoms --test test.atoms --epochs 2 --seeds 2 --json"))["tables"]
          .back();
  const std::string text = data + "epochs = 2\nseeds = 2\n" + two;
  EXPECT_EQ(tables(text).back(), compared);

  const json rows = tables(text +
                           "[[table]]\npaper.'local.pml'.F = 70\npaper.'global.pml'.F = 72.5\n"
                           "paper.theirs.F = 60\n")[1]["rows"];
  ASSERT_EQ(rows.size(), 3);
  for (const char* figure : {"P", "R", "F", "difference", "95% from", "to", "p"}) {
    EXPECT_EQ(rows[1][figure], compared["rows"][1][figure]) << figure;
  }
  EXPECT_EQ(rows[1]["paper difference"], 2.5);
  EXPECT_EQ(rows[2]["paper F"], 60);
  EXPECT_TRUE(rows[2]["F"].is_null());
}

TEST_F(OwnExperiment, ASystemStartsFromAnotherAsTrainingGoesOn) {
  ok("cd in; kumiko train global.pml --data train.atoms --without hasFood --epochs 1 -o a.kumiko; "
     "kumiko train a.kumiko --without next --data train.atoms --epochs 1 -o b.kumiko");
  const json rows = tables(data + R"(without = 'hasFood'
system = [{ model = 'global.pml' }, { from = 'global.pml without hasFood', without = 'next' }, { model = 'b.kumiko' }]
table = [{ show = 'counts' }])",
                           "--epochs 1")[1]["rows"];
  for (const char* count : {"correct", "found"}) EXPECT_EQ(rows[1][count], rows[2][count]);
}

TEST_F(OwnExperiment, DevLeavesTheTestDataUnread) {
  folder.write("in/dev.id", "train-19\ntrain-20\n");
  folder.write("in/test.atoms", "not atoms\n");
  const json all =
      tables(data + "dev-ids = 'dev.id'\n" + two + "[[table]]\nshow = ['F', 'dev']\n", "--dev");
  EXPECT_EQ(all[0]["notes"]["development worlds"], 2);
  EXPECT_EQ(all[0]["notes"]["training worlds"], 18);
  EXPECT_EQ(all[1]["rows"][1]["F"], all[1]["rows"][1]["dev F"]);
}

TEST_F(OwnExperiment, MistakesHaveTheirLine) {
  const std::vector<std::pair<std::string, std::string>> mistakes = {
      {"epoch = 2\n" + two,
       "e.toml:3:1: error: there is no key 'epoch' here; did you mean 'epochs'?"},
      {"epochs = 0\n" + two, "e.toml:3:1: error: --epochs needs a whole number"},
      {"epochs = [1, 2]\n" + two, "e.toml:3:1: error: 'epochs' takes one value"},
      {"epochs = \n", "e.toml:3:"},
      {"", "e.toml: error: an experiment needs a [[system]]"},
      {"keep-predicates = 'active'\n" + two, "e.toml:3:1: error: this is only for Japanese"},
      {"[on.knq]\n" + two, "e.toml:3:5: error: there is no format 'knq'"},
      {"hidden = 'filed'\n" + two, "e.toml:3:"},
      {two + "against = 'locl.pml'\n", "e.toml:7:1: error: no system 'locl.pml'"},
      {two + "l2 = 3\n", "e.toml:5:1: error: --l2 needs --learner lbfgs"},
      {two + "calibrate = true\n", "e.toml:5:"},
      {two + "frames-share = 0.5\n", "e.toml:5:"},
      {two + "[[system]]\nfrom = 'local.pml'\nname = 'x'\nframes = 'f'\n",
       "e.toml:7:1: error: a system with 'from' keeps"},
      {two + "without = 'nothing'\n", "e.toml:5:"},
      {two + "[[system]]\nmodel = 'gone.pml'\n", "e.toml:7:1: note: in the system gone.pml"},
      {two + "[[table]]\nmeasures = 'feld'\n", "e.toml:8:1: error: there is no measure 'feld'"},
      {two + "[[table]]\npaper.x.F = [1, 2]\n", "e.toml:8:9: error: expected 1 number"},
      {two + "[[table]]\nsystems = 'local.pml'\nweights = 'w0'\n",
       "e.toml:9:1: error: the model has no"},
  };
  for (const auto& [text, message] : mistakes)
    EXPECT_THAT(refusal(data + text), HasSubstr(message));
  EXPECT_THAT(refusal("data = 'gone.atoms'\n" + two), HasSubstr("e.toml:1:1: error: "));
  std::string deep;
  for (int i = 0; i < 16'000; ++i) deep += "a.";
  EXPECT_THAT(refusal(deep + "a = 1\n"), HasSubstr("nested too deeply"));
}

using ShippedExperiment = Shell;

TEST_F(ShippedExperiment, CohesionFindsTheCoreferenceThatJointLeaves) {
  copy_in("examples/sample-corpus", "in");
  ok("cd in; mkdir id; head -n -3 train.id > id/train.id; tail -n 3 train.id > id/dev.id; cp "
     "test.id id");
  const json tables = json::parse(ok("kumiko reproduce cohesion --corpus in --json"))["tables"];
  std::map<std::string, double> f;
  for (const json& row : tables.back()["rows"]) {
    if (row["measure"] == "coreference") f[row["system"]] = row["F"];
  }
  EXPECT_GT(f.at("cohesion"), 80);
  EXPECT_GT(f.at("decided apart"), 80);
  EXPECT_EQ(f.at("joint"), 0);
}

class Readme : public Shell {
 protected:
  // The two figures that `pattern` marks in one of the project's pages.
  static std::vector<std::string> stated(const std::string& page, const std::string& pattern) {
    const std::string text = read_text(source_path(page));
    std::smatch found;
    if (!std::regex_search(text, found, std::regex(pattern))) return {"not found in " + page};
    return {found[1], found[2]};
  }

  const std::vector<std::string> figures =
      stated("README.md", R"(F ([\d.]+) on case analysis and ([\d.]+) on zero)");
};

TEST_F(Readme, OtherPagesGiveTheSameAccuracy) {
  EXPECT_EQ(stated("README.ja.md", R"(格解析 ([\d.]+)、ゼロ照応解析 ([\d.]+))"), figures);
  EXPECT_EQ(stated("docs/results.md", R"(\*\*`joint`\*\* \| \*\*([\d.]+)\*\*[^*]*\*\*([\d.]+))"),
            figures);
}

TEST_F(Readme, JointReachesTheStatedAccuracy) {
  SKIP_WITHOUT_SHARED("corpora/kwdlc");
  ASSERT_EQ(figures.size(), 2) << figures[0];
  ok("ln -s '" + shared_path("corpora/kwdlc").native() + "'/* .");
  ok("kumiko train joint --data knp --ids id/split_for_pas/train.id -o m.kumiko");
  ok("kumiko infer m.kumiko --data knp --ids id/split_for_pas/test.id -o out");
  const json rows =
      json::parse(ok("kumiko eval --gold knp --system out --json"))["tables"][0]["rows"];
  std::map<std::string, double> f;
  for (const json& row : rows) {
    if (row["label"] == "all") f[row["category"]] = row["F"];
  }
  EXPECT_NEAR(f["dep"], std::stod(figures[0]), 0.05);
  EXPECT_NEAR(f["zero"], std::stod(figures[1]), 0.05);
}

}  // namespace
}  // namespace kumiko::testing
