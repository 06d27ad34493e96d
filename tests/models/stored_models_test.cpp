// Models that a release trained must open whole, and answer as they did then. The fixtures
// stand for users' files: when a test here fails, mend the program and leave them as they are.

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "corpus_io/fields.h"
#include "tests/cli/shell.h"

namespace kumiko::testing {
namespace {

using ::testing::DoubleNear;
using ::testing::IsEmpty;
using ::testing::Pointwise;

// Each row of some tables after the names of its world and table, whatever the order, the quotes
// and the last digits.
std::set<std::string> rows_of(std::string_view text) {
  std::set<std::string> rows;
  std::string_view world;
  std::string_view table;
  while (!text.empty()) {
    std::string_view line = take_line(text);
    if (line.starts_with('>')) (line.starts_with(">>") ? world : table) = line;
    if (line.empty() || line.starts_with('>')) continue;
    std::string row = fmt::format("{} {}", world, table);
    while (!line.empty()) {
      const std::string_view field = take_word(line);
      const std::optional<double> number = to_number<double>(field);
      row += number ? fmt::format(" {:.7g}", *number) : fmt::format(" {}", field);
    }
    std::erase(row, '"');
    rows.insert(row);
  }
  return rows;
}

class StoredModels : public Shell {
 protected:
  StoredModels() { copy_in("tests/models/fixtures", "."); }

  // `data` is what the model's stored facts and answers are for.
  void expect_as_stored(const std::string& name, const std::string& data) {
    expect_rows(fmt::format("kumiko weights {}.kumiko", name), name + ".weights.gz");
    expect_rows(fmt::format("kumiko infer {}.kumiko {} --to atoms", name, data),
                name + ".atoms.gz");
  }

  void expect_numbers(const std::string& command, const std::string& key,
                      const std::vector<double>& expected) {
    const std::string json = ok(command + " --to jsonl");
    const std::string mark = '"' + key + "\":";
    std::vector<double> numbers;
    for (std::size_t at = json.find(mark);
         at != std::string::npos && numbers.size() < expected.size();
         at = json.find(mark, at + 1)) {
      numbers.push_back(std::stod(json.substr(at + mark.size())));
    }
    EXPECT_THAT(numbers, Pointwise(DoubleNear(1e-6), expected)) << key;
  }

  void expect_rows(const std::string& command, const std::string& file) {
    const std::set<std::string> expected = rows_of(read_text(folder.path(file)));
    ASSERT_GT(expected.size(), 50);
    std::vector<std::string> differing;
    std::ranges::set_symmetric_difference(rows_of(ok(command)), expected,
                                          std::back_inserter(differing));
    EXPECT_THAT(differing, IsEmpty()) << command;
  }
};

// It uses every Japanese fact, and holds a JUMAN dictionary, noun classes, case frames with senses,
// marker counts and filler counts.
TEST_F(StoredModels, CaseFrameOfFormat1) {
  const std::string data = "--data text.knp --given coref";
  expect_as_stored("case-frame-1", data);
  expect_numbers("kumiko infer case-frame-1.kumiko " + data, "score",
                 {16.639593, 8.450797, 15.498785, 15.695289, 3.623562});
  EXPECT_THAT(ok("kumiko frames show 切る --frames case-frame-1.kumiko"), HasSubstr("電話:15"));
}

TEST_F(StoredModels, ReadEndingsAsTheirReleaseDid) {
  const std::string data = " --data endings.knp --given coref";
  expect_rows("kumiko infer case-frame-1.kumiko --to atoms" + data, "endings-1.atoms.gz");
  ok("kumiko train case-frame-1.kumiko --data text.knp --given coref --epochs 1 -o more.kumiko");
  EXPECT_EQ(ok("kumiko atoms more.kumiko" + data), ok("kumiko atoms case-frame-1.kumiko" + data));
}

// It holds a word list, a calibration and a `--without`.
TEST_F(StoredModels, JointOfFormat1) {
  expect_as_stored("joint-1", "--data text.knp");
  const std::string infer = "kumiko infer joint-1.kumiko --data text.knp";
  expect_numbers(infer, "score", {32.62538, 24.406577, 46.897706, 35.920153, 10.155297});
  expect_numbers(infer + " --min-confidence 0", "confidence",
                 {0.775427, 0.691126, 0.903429, 0.800602, 0.893836, 0.810599, 0.935987});
}

// It holds the places of roles.
TEST_F(StoredModels, EnglishRolesOfFormat1) {
  expect_as_stored("srl-1", "--data text.conllu");
  expect_numbers("kumiko infer srl-1.kumiko --data text.conllu", "score",
                 {6.475416, 5.985912, 8.661094});
}

TEST_F(StoredModels, PlainTextModelsWithFramesOfFormat2) {
  EXPECT_EQ(ok("kumiko analyse text.txt --model setup-1 --to jsonl"),
            read_text(folder.path("setup-1.jsonl.gz")));
  for (const char* file : {"large.frames", "arguments.kumiko"}) {
    EXPECT_THAT(ok(fmt::format("kumiko frames show 買う --frames setup-1/{}", file)),
                HasSubstr("切符:1"));
  }
}

TEST_F(StoredModels, KeepTheirLexiconInFurtherTraining) {
  ok("kumiko train case-frame-1.kumiko --data text.knp --given coref --epochs 1 -o more.kumiko");
  EXPECT_EQ(ok("kumiko atoms more.kumiko --data text.knp --given coref"),
            ok("kumiko atoms case-frame-1.kumiko --data text.knp --given coref"));
}

}  // namespace
}  // namespace kumiko::testing
