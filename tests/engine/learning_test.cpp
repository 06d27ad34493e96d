// The online learners, on worlds small enough to work out by hand.

#include <gmock/gmock.h>

#include <cmath>
#include <numbers>

#include "engine/learn/training.h"
#include "tests/engine/reference/example.h"
#include "tests/support.h"

namespace kumiko::reference {
namespace {

using ::testing::HasSubstr;

struct Trained : Example {
  Trained(std::string_view formulas, std::string_view data, const TrainingOptions& options = {},
          const TrainingHooks& hooks = {})
      : Example(formulas, data) {
    for (World& world : worlds) world.move_constants_to(model.vocabulary);
    report = train(model, worlds, options, hooks);
  }

  [[nodiscard]] std::optional<double> weight(std::string_view name,
                                             const std::vector<Value>& arguments = {}) const {
    return model.weights.get(*model.program.find_weight(name), arguments);
  }
  [[nodiscard]] std::string answer(std::size_t world = 0) const {
    Answer found;
    Inference(model).solve(worlds[world], found);
    return spell(found, world);
  }

  TrainingReport report;
};

const std::string kSwitches = "predicate on: Int; hidden: on; predicate mark: Int x Int;\n";
const std::string kByMark = kSwitches + "factor: if mark(i,m) add [on(i)] * w(m);\n";

TEST(OnlineLearning, MiraTakesTheLeastStepThatSeparatesByTheLoss) {
  // Both atoms are wrong, a loss of 2, and the features differ by (1, -1): the step is 2 / 2.
  const Trained trained(kByMark, "mark(0,7) mark(1,8) on(0)", {.epochs = 1, .max_step = 9});
  EXPECT_EQ(trained.weight("w", {7}), 1);
  EXPECT_EQ(trained.weight("w", {8}), -1);
  // Here they differ by 2 in one weight: the step is 2 / 4, unless it is capped.
  const std::string twice = "mark(0,7) mark(1,7) on(0) on(1)";
  EXPECT_EQ(Trained(kByMark, twice, {.epochs = 1}).weight("w", {7}), 1);
  EXPECT_EQ(Trained(kByMark, twice, {.epochs = 1, .max_step = 0.25}).weight("w", {7}), 0.5);
}

TEST(OnlineLearning, ThePerceptronAveragesOverAllSteps) {
  // In either order, one weight is 1 for both steps and the other for the second only.
  const Trained trained(kByMark, "mark(0,7) on(0) >> mark(0,8) on(0)",
                        {.learner = Learner::perceptron, .epochs = 1});
  EXPECT_EQ(*trained.weight("w", {7}) + *trained.weight("w", {8}), 1.5);
}

TEST(OnlineLearning, AdaGradFollowsTheOddsOfTheLabels) {
  // Three of four atoms with the mark 7 are true, and one of four with 8. Without noise, both
  // weights would hover around 0.
  const Trained trained(
      kByMark,
      "mark(0,7) mark(1,8) on(0) >> mark(0,7) mark(1,8) on(0) >> "
      "mark(0,7) mark(1,8) on(0) >> mark(0,7) mark(1,8) on(1)",
      {.learner = Learner::adagrad, .epochs = 2500, .loss_augmented = false, .max_step = 0.1});
  // A score plus centred Gumbel noise is positive with the probability 1 - exp(-exp(score - γ)).
  const auto score_for = [](double p) { return std::log(-std::log(1 - p)) + std::numbers::egamma; };
  EXPECT_NEAR(*trained.weight("w", {7}), score_for(0.75), 0.1);
  EXPECT_NEAR(*trained.weight("w", {8}), score_for(0.25), 0.1);
}

TEST(OnlineLearning, SignedWeightsKeepTheirSign) {
  const Trained trained("weight w: Int -> Double+;" + kByMark, "mark(0,7) mark(1,8) on(0)");
  EXPECT_GT(trained.weight("w", {7}), 0);
  EXPECT_EQ(trained.weight("w", {8}).value_or(0), 0);
}

TEST(OnlineLearning, RareWeightsAndThoseOffGoldCanBeLeftOut) {
  const std::string data = "mark(0,7) mark(1,8) mark(2,8) on(0)";
  const Trained frequent(kByMark, data, {.min_count = 2});
  EXPECT_FALSE(frequent.weight("w", {7}));
  EXPECT_LT(frequent.weight("w", {8}).value_or(0), 0);
  const Trained gold(kByMark, data, {.collect = Collect::gold});
  EXPECT_GT(gold.weight("w", {7}), 0);
  EXPECT_FALSE(gold.weight("w", {8}));
  EXPECT_TRUE(Trained(kByMark + "set collector.all.w = true;", data, {.collect = Collect::gold})
                  .weight("w", {8}));
}

TEST(OnlineLearning, ATestedWeightIsListedOnlyWhereItFiresOnGold) {
  const Trained trained(kByMark + "factor: if mark(i,m) & undefined(w(m)) add [on(i)] * unseen();",
                        "mark(0,7) mark(1,8) on(0)");
  EXPECT_FALSE(trained.weight("w", {8}));
  EXPECT_LT(trained.weight("unseen").value_or(0), 0);
}

TEST(OnlineLearning, CountsGoldThatDoesNotFitAndStillLearns) {
  const Trained trained(kByMark + "factor one: |i: on(i)| <= 1;",
                        "mark(0,7) mark(1,7) mark(2,8) on(0) on(1) on(5) >> mark(0,7) on(0)");
  EXPECT_THAT(trained.report.gold.broken, ::testing::ElementsAre(0, 1));
  EXPECT_EQ(
      trained.report.gold.predicates[*trained.model.program.find_predicate("on")].outside_domain,
      1);
  EXPECT_EQ(trained.answer(1), "on(0)");
}

TEST(OnlineLearning, AHiddenPredicateNeedsATable) {
  EXPECT_THAT(testing::error_of([] { return Trained(kByMark, "mark(0,7)").report; }),
              HasSubstr("latent: on;"));
}

TEST(OnlineLearning, AuxiliaryAtomsAreCompletedFromImplications) {
  const std::string formulas = kSwitches + R"(predicate lit: Int; hidden: lit; auxiliary: lit;
      factor: if mark(i,m) add [lit(i)] * w(m);  factor: if mark(i,_): on(i) => lit(i);
      factor: if mark(i,_) add [on(i)] * 0.001;)";
  const Trained trained(formulas, "mark(0,7) mark(1,8) on(0)");
  EXPECT_THAT(trained.report.gold.broken, ::testing::Each(0));
  EXPECT_EQ(trained.answer(), "lit(0) on(0)");
}

TEST(OnlineLearning, LatentAtomsTakeTheValuesThatExplainTheGold) {
  const std::string formulas = kSwitches + R"(predicate cause: Int; latent: cause;
      factor: if mark(i,m) add [cause(i)] * w(m);  factor: if mark(i,_): cause(i) <=> on(i);)";
  EXPECT_EQ(Trained(formulas, "mark(0,7) mark(1,8) on(0)").answer(), "cause(0) on(0)");
}

TEST(OnlineLearning, AnyOfSeveralAcceptedAnswersWillDo) {
  const std::string formulas = kByMark + "factor: |i: on(i)| == 1;  gold: on(i) => accepted(i);";
  const Trained trained(
      formulas,
      "mark(0,7) mark(1,8) mark(2,9) accepted(1) accepted(2) >> mark(0,8) mark(1,9) accepted(1)");
  EXPECT_EQ(trained.answer(0), "on(2)");
  EXPECT_EQ(trained.report.epochs.back().updates, 0);
}

TEST(OnlineLearning, ALaterStageReadsTheGoldOfEarlierOnes) {
  const std::string formulas = kSwitches + R"(stage on(i) at i if mark(i,_);
      factor: if mark(0,m) add [on(0)] * first(m);
      factor: if mark(i,_) & i > 0 add [on(i-1) <=> on(i)] * same();)";
  const Trained trained(formulas,
                        "mark(0,7) mark(1,0) mark(2,0) on(0) on(1) on(2) >> mark(0,8) mark(1,0)");
  EXPECT_EQ(trained.answer(0), "on(0) on(1) on(2)");
  EXPECT_EQ(trained.answer(1), "");
}

TEST(OnlineLearning, HeldBackFormulasAreLearnedAsIfGrounded) {
  const std::string formulas = R"(predicate same: Int x Int; hidden: same; weight cost: Double+;
      factor: if node(a) & node(b) & a < b add [same(a,b)] * w(b - a);
      factor: if node(a) & node(b) & node(c) & a < b & b < c add [same(a,b) & same(b,c) => same(a,c)] * cost;
      factor: if node(a) & node(b) & b == a + 1 add [same(a,b)] * 5;)";
  std::string data = "same(0,1) ";
  for (int node = 0; node < 30; ++node) data += "node(" + std::to_string(node) + ") ";
  // Without loss augmentation the first answer is the chain of neighbours, and has no tie.
  const std::string cost = formulas + "factor: if node(a) & node(b) & a < b add [same(a,b)] * -1;";
  TrainingOptions options{.learner = Learner::perceptron, .epochs = 1, .loss_augmented = false};
  const Trained held_back(cost, data, options);
  options.inference.mode = InferenceMode::ground_all;
  EXPECT_EQ(held_back.weight("cost"), 28);
  EXPECT_EQ(Trained(cost, data, options).weight("cost"), 28);
}

TEST(OnlineLearning, TheBestEpochOnDevIsKept) {
  const std::string data = "mark(0,7) mark(1,7) mark(1,8) on(0) >> mark(0,9) on(0)";
  int calls = 0;
  const Trained kept(kByMark, data, {.epochs = 4},
                     {.dev_score = [&] { return ++calls == 2 ? 1 : 0; }});
  EXPECT_EQ(kept.report.kept_epoch, 2);
  EXPECT_EQ(kept.weight("w", {8}), Trained(kByMark, data, {.epochs = 2}).weight("w", {8}));
  EXPECT_NE(kept.weight("w", {8}), Trained(kByMark, data, {.epochs = 4}).weight("w", {8}));
}

}  // namespace
}  // namespace kumiko::reference
