// Random taggers, solved by blocks and by enumeration.

#include "engine/solve/dense/block_chain.h"

#include <fmt/core.h>

#include "tests/engine/random_programs.h"
#include "tests/engine/reference/dice.h"
#include "tests/engine/reference/judge.h"

namespace kumiko::reference {
namespace {

constexpr int kTaggedWords = 4;

constexpr std::string_view kTagger = R"(
    type Tag: A, B, C;  type Mood: Up, Down;
    predicate node: Int;  predicate mark: Int;  predicate near: Int x Int;
    predicate size: Int x Double;  predicate may: Int x Tag;
    predicate tag: Int x Tag;  predicate mood: Int x Mood;  predicate flag: Int;
    hidden: tag, mood, flag;
    weight own: Int x Tag -> Double;  weight next: Tag x Tag -> Double;
    weight at: Int x Tag x Tag -> Double;  weight last: Tag x Tag x Int -> Double;
    weight felt: Tag x Mood -> Double;
    factor: if mark(i) add [tag(i,t)] * own(i,t) * 0.5;
    factor: if node(i) add [tag(i,t)] * own(i,t);
)";

constexpr std::string_view kTagChoices[] = {
    "factor: if node(i): |t: tag(i,t)| == 1;",
    "factor: if node(i): |t: tag(i,t)| == 1; domain tag(i,t) if may(i,t);",
    "factor: if node(i): |t: tag(i,t)| <= 1; factor: if mark(i): |t: tag(i,t)| >= 1;",
    "factor: if node(i) & !mark(i): |t: tag(i,t)| == 1;",
};

constexpr std::string_view kTagLinks[] = {
    "factor: if node(i) & node(i+1) add [tag(i,s) & tag(i+1,t)] * next(s,t);",
    "factor: if node(i) & node(i-1) add [tag(i,s) & tag(i-1,t)] * next(t,s) * -0.7;",
    "factor: if mark(i) & node(i+1) add [tag(i,s) & tag(i+1,t)] * at(i,t,s);",
    "factor: if node(i) & node(i+1) add [tag(i,s) & tag(i+1,t)] * last(s,t,i);",
    "factor: if size(i,x) add [tag(i,s) & tag(i+1,t)] * next(s,t) * x;",
    "factor: if near(i,j) add [tag(i,s) & tag(j,t)] * next(s,t);",
    "factor: if mark(i) add [tag(i,s) & tag(i+1,t)] * own(i,s);",
    "factor: if mark(i) add [tag(i,s) & tag(i+1,t)] * 0.3;",
    "factor: |m: mood(0,m)| == 1; factor: add [tag(0,t) & mood(0,m)] * felt(t,m);",
};

constexpr std::string_view kOtherTagRules[] = {
    "",
    "",
    "factor: if node(i): tag(i,C) => tag(i-1,B) || tag(i-1,C);",
    "factor: |i: tag(i,A)| <= 1;",
    "factor: if size(i,x) & i < 2 add [flag(i)] * x;",
    "factor: if node(i) & node(j) & i < j add [tag(i,t) & tag(j,t)] * -0.4;",
    "factor: if node(i) add [!tag(i,B)] * 0.6;",
    "factor: if mark(i) add [tag(i,A)] * 5000;",
    "factor: if node(i) add [tag(i,t) & tag(i+1,t)] * own(i,t);",
};

template <std::size_t kSize>
std::string one_rule_of(const std::string_view (&rules)[kSize], Dice& dice) {
  return std::string(rules[dice.below(kSize)]) + "\n";
}

std::string random_tagger_data(Dice& dice) {
  const auto real = [&] { return dice.between(-2000, 2000) / 1000.0; };
  std::string data;
  for (const char s : std::string_view("ABC")) {
    data += fmt::format("felt({},Up)={} felt({},Down)={} ", s, real(), s, real());
    for (int i = 0; i < kTaggedWords; ++i) data += fmt::format("own({},{})={} ", i, s, real());
    for (const char t : std::string_view("ABC")) {
      data += fmt::format("next({},{})={} ", s, t, real());
      data += fmt::format("at({},{},{})={} ", dice.below(kTaggedWords), s, t, real());
      data += fmt::format("last({},{},{})={} ", s, t, dice.below(kTaggedWords), real());
    }
  }
  for (int world = 0; world < 3; ++world) {
    if (world > 0) data += ">> ";
    if (dice.below(10) == 0) data += dice.below(2) == 0 ? "+tag(1,B) " : "-tag(1,B) ";
    for (int i = 0; i < kTaggedWords; ++i) {
      if (dice.below(8) == 0) continue;
      data += fmt::format("node({}) size({},{}) ", i, i, dice.below(2) == 0 ? 1 : real());
      if (dice.below(3) == 0) data += fmt::format("mark({}) ", i);
      if (dice.below(2) == 0) data += fmt::format("near({},{}) ", i, dice.below(kTaggedWords));
      for (const char t : std::string_view("ABC")) {
        if (dice.below(4) > 0) data += fmt::format("may({},{}) ", i, t);
      }
    }
  }
  return data;
}

TEST(BlockChain, RandomTaggersAgreeWithEnumeration) {
  const auto [first, count] = Seeds(300);
  std::size_t worlds = 0;
  std::size_t by_blocks = 0;
  Answer answer;
  for (std::uint64_t seed = first; seed < first + count && !HasFailure(); ++seed) {
    Dice dice(seed);
    std::string formulas = std::string(kTagger) + one_rule_of(kTagChoices, dice);
    for (int links = dice.between(0, 2); links >= 0; --links)
      formulas += one_rule_of(kTagLinks, dice);
    formulas += one_rule_of(kOtherTagRules, dice);
    const std::string data = random_tagger_data(dice);
    const Example example(formulas, data);
    const Inference inference(example.model);
    const CompiledModel compiled(example.model, {});
    Grounder grounder(compiled);
    BlockChain chain(compiled);
    for (const World& world : example.worlds) {
      const Checker checker(example.model, world);
      inference.solve(world, answer);
      EXPECT_EQ(Judge(checker, example.model.program).fault(answer, {}), "") << formulas << data;
      ++worlds;
      by_blocks += chain.solve(world, grounder) != nullptr ? 1 : 0;
    }
  }
  EXPECT_GT(by_blocks, worlds / 4);
  EXPECT_LT(by_blocks, worlds * 3 / 4);
}

// Rows of many vectors, and more words than enumeration can take.
TEST(BlockChain, WideTaggersScoreAsWhenGroundedWhole) {
  Answer by_blocks;
  Answer whole;
  for (int tags = 2; tags < 60; tags += 5) {
    Dice dice(tags);
    const auto real = [&] { return dice.between(-2000, 2000) / 1000.0; };
    std::string formulas = "type Tag: T0";
    for (int t = 1; t < tags; ++t) formulas += fmt::format(", T{}", t);
    formulas += R"(;
        predicate node: Int;  predicate mark: Int;  predicate tag: Int x Tag;  hidden: tag;
        weight own: Int x Tag -> Double;  weight next: Tag x Tag -> Double;
        factor: if node(i) add [tag(i,t)] * own(i,t);)";
    formulas += fmt::format("{} {} {}", kTagChoices[2], kTagLinks[0], kTagLinks[1]);
    std::string data;
    for (int i = 0; i < 12; ++i) {
      data += fmt::format("node({0}) {1}({0}) ", i, dice.percent(50) ? "mark" : "node");
      for (int t = 0; t < tags; ++t) data += fmt::format("own({},T{})={} ", i, t, real() - 2);
    }
    for (int cell = 0; cell < tags * tags; ++cell) {
      data += fmt::format("next(T{},T{})={} ", cell / tags, cell % tags, real());
    }
    const Example example(formulas, data);
    const CompiledModel compiled(example.model, {});
    Grounder grounder(compiled);
    ASSERT_NE(BlockChain(compiled).solve(example.worlds[0], grounder), nullptr) << tags;
    Inference(example.model).solve(example.worlds[0], by_blocks);
    Inference(example.model, {.mode = InferenceMode::ground_all}).solve(example.worlds[0], whole);
    EXPECT_NEAR(by_blocks.score, whole.score, 1e-9) << tags;
    EXPECT_EQ(by_blocks.atoms, whole.atoms) << tags;
  }
}

TEST(BlockChain, AWordThatNeedsNoTagGetsNoneForNothing) {
  const Example example(fmt::format("{} {} {}", kTagger, kTagChoices[2], kTagLinks[0]),
                        "next(A,B)=1 node(0) node(1) node(5)");
  Answer answer;
  Inference(example.model).solve(example.worlds[0], answer);
  std::size_t true_atoms = 0;
  for (const Table& atoms : answer.atoms) true_atoms += atoms.size();
  EXPECT_EQ(true_atoms, 2U);
}

}  // namespace
}  // namespace kumiko::reference
