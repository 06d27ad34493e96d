// What is past a limit is refused with the statement that caused it.

#include <glpk.h>
#include <gmock/gmock.h>

#include <algorithm>
#include <cmath>

#include "engine/learn/training.h"
#include "tests/engine/reference/dice.h"
#include "tests/engine/reference/example.h"
#include "tests/support.h"

namespace kumiko::reference {
namespace {

using ::testing::AllOf;
using ::testing::HasSubstr;

// On one line, so that the formulas under test are on the second.
const std::string kLimitsSignature =
    "predicate node: Int; predicate size: Int x Double; predicate on: Int; hidden: on;\n";

std::string nodes(int count) { return numbered("node", count); }

// Each `#` becomes the copy's number.
std::string repeated(const std::string& text, int copies) {
  std::string all;
  for (int copy = 0; copy < copies; ++copy) {
    for (const char letter : text)
      all += letter == '#' ? std::to_string(copy) : std::string{letter};
  }
  return all;
}

void expect_refusal(const std::string& formulas, const std::string& data, const char* reason) {
  const Example example(kLimitsSignature + formulas, data);
  Answer answer;
  EXPECT_THAT(testing::error_of([&] { Inference(example.model).solve(example.worlds[0], answer); }),
              AllOf(HasSubstr("example.pml:2"), HasSubstr(reason)));
}

TEST(Limits, OfGroundings) {
  expect_refusal("factor: if node(a) & node(b) add [on(a) & on(b)] * 1;", nodes(6000), "36000000");
}

TEST(Limits, OfLiteralsThatOneGroundingMultiplies) {
  expect_refusal(
      "domain on(a) if node(a); factor: (exists a: node(a) & on(a)) | (forall b: node(b) => "
      "!on(b));",
      nodes(13'000), "literals");
}

TEST(Limits, OfARecursionThatAddsAFactARound) {
  expect_refusal("define n(i) if node(i); define n(i+1) if n(i); factor: if n(i) add [on(i)] * 1;",
                 nodes(1), "does not end");
}

TEST(Limits, OfARecursionWhoseRoundsGrowLonger) {
  expect_refusal(
      "define n(i) if node(i); define n(i+1) if n(i) & n(i-1); factor: if n(i) add [on(i)] * 1;",
      nodes(2), "does not end");
}

TEST(Limits, OfNestedAggregates) {
  expect_refusal("factor: if node(a) & a <" + repeated(" max(x#: node(x#) & x# <", 25) + " 1" +
                     repeated(", 1)", 25) + " add [on(a)] * 1;",
                 nodes(1), "too deeply nested");
}

TEST(Limits, OfNestedCounts) {
  expect_refusal("domain on(a) if node(a); factor:" + repeated(" |x#: on(x#) &", 30) + " on(0)" +
                     repeated("| == 1", 30) + ";",
                 nodes(1), "too deeply nested");
}

TEST(Limits, OfTheWaysToBindFreeInts) {
  expect_refusal("predicate top: Int; hidden: top; factor: " + repeated("on(x#) & top(x#) & ", 20) +
                     "on(0) => on(1);",
                 nodes(1), "too many ways");
}

TEST(Limits, OfAScale) {
  expect_refusal("factor: if size(i,x) add [on(i)] * x * w();", "size(1,1e101)", "1e100");
}

TEST(Limits, NoScaleOrStartGivesWeightsThatAreNotFinite) {
  for (const Learner learner : {Learner::mira, Learner::perceptron, Learner::lbfgs}) {
    for (const std::string scale : {"1e-300", "1e-160", "1e50", "1e100", "1e308"}) {
      for (const std::string start : {"0", "1e100", "-1e308"}) {
        SCOPED_TRACE(concatenate({scale, " ", start}));
        Example example(kLimitsSignature + "factor: if size(i,x) add [on(i)] * x * w();",
                        concatenate({"w()=", start, " size(1,", scale, ") size(2,1) on(1)"}));
        try {
          train(example.model, std::move(example.worlds), {.learner = learner});
        } catch (const InputError&) {
          continue;
        }
        EXPECT_TRUE(std::isfinite(example.model.weights.get(0, {}).value_or(0)));
      }
    }
  }
}

TEST(Limits, AFailureInsideGlpkLeavesAnUnprovenAnswerAndAWorkingSolver) {
  const Example example(kLimitsSignature + R"(factor: if node(a) add [on(a)] * 1;
                                        factor: if node(a) & node(a+1): !on(a) | !on(a+1);)",
                        nodes(5000));
  const Inference inference(example.model,
                            {.solver = {.choice = SolverChoice::glpk, .work_limit = 1e9}});
  Answer answer;
  glp_mem_limit(1);
  inference.solve(example.worlds[0], answer);
  EXPECT_EQ(answer.status, Status::limit_reached);
  EXPECT_GE(answer.bound, 2500);
  inference.solve(example.worlds[0], answer);
  EXPECT_EQ(answer.status, Status::optimal);
  EXPECT_EQ(answer.score, 2500);
}

}  // namespace
}  // namespace kumiko::reference
