#include "engine/model_file/model_file.h"

#include <gmock/gmock.h>

#include <cmath>
#include <random>

#include "engine/model_file/bytes.h"
#include "engine/model_file/sections.h"
#include "formulas/compile.h"
#include "tests/support.h"

namespace kumiko {
namespace {

using testing::error_of;
using ::testing::HasSubstr;

constexpr const char* kFormulas = R"(
  type Word: ...;  type Tag: Noun, Verb;
  predicate word: Int x Word;  predicate rate: Word x Double;  predicate tag: Int x Tag;
  hidden: tag;  global: rate;
  weight w: Int x Word x Tag -> Double;  weight bias: Double;
  factor: if word(i,s) & rate(s,_) add [tag(i,t)] * w(i,s,t);
  factor: if word(i,_) add [tag(i,Noun)] * bias;
)";

const ModelRecord kRecord{.task = "some task",
                          .given = {"a", "b"},
                          .without = {"c"},
                          .task_data = {{"counts", 7, std::string("\0\1", 2)}},
                          .history = {{"epochs", "3"}}};

Program compile_text(const std::string& text, Sources sources = {}) {
  add_source_text(sources, "/some/folder/m.pml", text);
  return compile(sources).checked();
}

Value word(Model& model, std::string_view text) {
  return *model.vocabulary.intern(*model.program.find_type("Word"), text);
}

std::string trained_bytes() {
  Model model(compile_text(kFormulas));
  word(model, "unused");
  model.weights.set(0, std::vector<Value>{-3, word(model, "犬"), 0}, 0.25);
  model.weights.set(0, std::vector<Value>{-3, word(model, "犬"), 1}, 0);
  model.weights.set(0, std::vector<Value>{INT32_MAX, word(model, ""), 1}, -1e-9);
  model.weights.set(1, {}, 2);
  Facts& rate = model.globals[*model.program.find_predicate("rate")];
  rate.atoms.add({word(model, "犬"), from_real(0.5)});
  rate.listed = true;
  return encode_model(model, kRecord);
}

std::string error_in(const std::string& bytes, const std::string& formulas = kFormulas) {
  return error_of([&] {
    ModelFile file(bytes, "m.kumiko");
    Model model(compile_text(formulas));
    file.restore(model);
  });
}

std::string with_section(const model_file::Section& section) {
  const std::string bytes = trained_bytes();
  std::vector<model_file::Section> sections = model_file::unpack(bytes, "m.kumiko");
  sections.push_back(section);
  return model_file::pack(sections);
}

TEST(ModelFile, RoundTripsByteForByte) {
  ModelFile file(trained_bytes(), "m.kumiko");
  EXPECT_EQ(file.record(), kRecord);
  Model model(compile(file.sources()).checked());
  file.restore(model);
  EXPECT_EQ(model.weights.get(0, std::vector<Value>{-3, word(model, "犬"), 0}), 0.25);
  EXPECT_EQ(model.weights.get(0, std::vector<Value>{-3, word(model, "犬"), 1}), 0);
  EXPECT_EQ(model.weights.get(0, std::vector<Value>{INT32_MAX, word(model, ""), 0}), std::nullopt);
  EXPECT_EQ(model.weights.get(1, {}), 2);
  EXPECT_TRUE(encode_model(model, kRecord) == trained_bytes());
}

TEST(ModelFile, ManyWeightsRoundTrip) {
  Model model(compile_text(kFormulas));
  std::mt19937 random(1);
  for (int i = 0; i < 2000; ++i) {
    const std::vector<Value> arguments{i % 7 - 3, word(model, std::to_string(random() % 200)),
                                       i % 2};
    model.weights.set(0, arguments, i);
  }
  ModelFile file(encode_model(model, {}), "m.kumiko");
  Model restored(compile(file.sources()).checked());
  file.restore(restored);
  EXPECT_TRUE(restored.weights.values == model.weights.values);
  EXPECT_TRUE(restored.weights.listed == model.weights.listed);
}

TEST(Weights, KeepKeysOfEverySizeWhileUnlistedOnesAreDropped) {
  Model model(compile_text(kFormulas));
  std::vector<std::vector<Value>> listed;
  for (int bits = 0; bits < 63; ++bits) {
    const Value number = (bits % 2 == 0 ? 1 : -1) * (Value{1} << bits);
    model.weights.add_block(0, std::vector<Value>{number, 1});
    model.weights.set(0, listed.emplace_back(std::vector<Value>{number, 0, 1}), bits + 1);
  }
  model.weights.drop_unlisted();
  EXPECT_EQ(model.weights.values.size(), kMaxBlockWidth + 2 * listed.size());
  std::vector<std::vector<Value>> found;
  model.weights.for_each(0, [&](Tuple arguments, double value) {
    found.emplace_back(arguments.begin(), arguments.end());
    EXPECT_EQ(value, found.size());
    EXPECT_EQ(model.weights.get(0, arguments), value);
  });
  EXPECT_EQ(found, listed);
}

TEST(ModelFile, HoldsNoFolderNames) {
  EXPECT_EQ(trained_bytes().find("folder"), std::string::npos);
}

TEST(ModelFile, WeightsFollowTheirNamesWhenFormulasAreAdded) {
  ModelFile file(trained_bytes(), "m.kumiko");
  Model model(compile_text(R"(type Tag: Adverb;
                              factor: if word(i,"猫") add [tag(i,Adverb)] * cat();)",
                           file.sources()));
  file.restore(model);
  EXPECT_EQ(model.weights.get(0, std::vector<Value>{-3, word(model, "犬"), 0}), 0.25);
  EXPECT_EQ(model.weights.get(0, std::vector<Value>{-3, word(model, "犬"), 2}), std::nullopt);
  const Table& rate = model.globals[*model.program.find_predicate("rate")].atoms;
  EXPECT_TRUE(rate.contains(std::vector<Value>{word(model, "犬"), from_real(0.5)}));
}

TEST(ModelFile, RefusesFormulasThatNoLongerFit) {
  EXPECT_THAT(error_in(trained_bytes(), "hidden: a; factor: if b(1) add [a(1)] * w(1);"),
              HasSubstr("no longer fit the trained 'w'"));
}

TEST(ModelFile, RefusesEveryCutAndEveryFlippedByte) {
  const std::string bytes = trained_bytes();
  for (std::size_t at = 1; at < bytes.size(); ++at) {
    EXPECT_THAT(error_of([&] { ModelFile(bytes.substr(0, at), "m"); }), HasSubstr("cut short"));
    std::string flipped = bytes;
    flipped[at] ^= 0x10;
    EXPECT_NE(error_of([&] { ModelFile(flipped, "m"); }), "no error");
  }
  EXPECT_THAT(error_in("hidden: a;"), HasSubstr("m.kumiko: error: this is not a trained model"));
}

TEST(ModelFile, RefusesWhatIsNewerUnlessItMayBeSkipped) {
  std::string newer = trained_bytes();
  newer[model_file::kMagic.size()] = 2;
  EXPECT_THAT(error_in(newer), HasSubstr("from a newer kumiko: it has format 2"));
  EXPECT_THAT(error_in(with_section({.name = "later"})), HasSubstr("the section 'later'"));
  EXPECT_THAT(error_in(with_section({.name = "weights", .version = 2})), HasSubstr("version 2"));
  EXPECT_EQ(error_in(with_section({.name = "later", .essential = false})), "no error");
}

// A table called `name` with no columns, which claims `rows` rows and holds `bytes`.
std::string table(std::string_view name, std::uint64_t rows, std::string_view bytes) {
  model_file::Writer out;
  out.text(name);
  for (const std::uint64_t number : {std::uint64_t{0}, rows, rows}) out.number(number);
  out.text(bytes);
  return out.bytes;
}

TEST(ModelFile, RefusesForgedNumbers) {
  const auto error_with = [](std::uint64_t rows, double value) {
    model_file::Writer row;
    row.number(0);
    row.fixed(std::bit_cast<std::uint64_t>(value));
    return error_in(with_section({.name = "weights", .bytes = table("bias", rows, row.bytes)}));
  };
  EXPECT_EQ(error_with(1, 0.5), "no error");
  EXPECT_THAT(error_with(1, NAN), HasSubstr("damaged: a number is not finite"));
  EXPECT_THAT(error_with(1, -HUGE_VAL), HasSubstr("damaged: a number is not finite"));
  EXPECT_THAT(error_with(2, 0.5), HasSubstr("damaged: a table is cut short"));
  EXPECT_THAT(error_with(std::uint64_t{1} << 40, 0.5), HasSubstr("damaged: a number is out of"));
}

TEST(ModelFile, SurvivesChangesUnderAMatchingChecksum) {
  const std::string bytes = trained_bytes();
  const Program program = compile_text(kFormulas);
  std::mt19937 random(1);
  int refused = 0;
  for (int trial = 0; trial < 3000; ++trial) {
    std::vector<model_file::Section> sections = model_file::unpack(bytes, "m");
    model_file::Section& section = sections[random() % sections.size()];
    std::string changed(section.bytes);
    changed[random() % changed.size()] = static_cast<char>(random());
    section.bytes = changed;
    Model model(program);
    const auto load = [&] { ModelFile(model_file::pack(sections), "m").restore(model); };
    if (error_of(load) != "no error") ++refused;
  }
  EXPECT_GT(refused, 300);
}

}  // namespace
}  // namespace kumiko
