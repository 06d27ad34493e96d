// Weights from 1e-9 to 1e9 in one model, against enumeration in exact arithmetic.

#include <cmath>

#include "tests/engine/random_programs.h"
#include "tests/engine/reference/dice.h"
#include "tests/engine/reference/judge.h"

namespace kumiko::reference {
namespace {

constexpr double kHalfTheLeastWeight = 5e-10;
constexpr std::size_t kMostAtoms = 12;

// In fixed point, with 60 bits after it.
double exact_lead(const Checker& checker, const Assignment& first, const Assignment& second) {
  __int128 total = 0;
  for (const double term : checker.terms(first)) total += static_cast<__int128>(term * 0x1p60);
  for (const double term : checker.terms(second)) total -= static_cast<__int128>(term * 0x1p60);
  return static_cast<double>(total) / 0x1p60;
}

std::optional<Assignment> exact_best(const Checker& checker) {
  constexpr double kRoughly = 0.01;
  std::optional<Assignment> best;
  double highest = -HUGE_VAL;
  checker.for_each_feasible([&](const Assignment& assignment, double score) {
    highest = std::max(highest, score);
    if (score < highest - kRoughly) return;
    if (!best || exact_lead(checker, assignment, *best) > 0) best = assignment;
  });
  return best;
}

// Round weights in a few tiers tie often, and weights of any size never leave a gap.
void spread_weights(Dice& dice, Weights& weights) {
  const bool is_round = dice.percent(60);
  const int stride = dice.pick(std::vector{1, 3, 9, 18});
  for (double& weight : weights.values) {
    const double digits = is_round ? dice.between(1, 2) : dice.between(1000, 9999) / 1001.0;
    const double size = digits * std::pow(10, stride * dice.between(0, 18 / stride) - 9);
    if (weight != 0) weight = std::copysign(size, weight);
  }
}

struct Tally {
  int answers = 0;
  int proven = 0;
};

void expect_truthful(const Example& example, const Checker& checker, Tally& tally) {
  const std::optional<Assignment> best = exact_best(checker);
  Answer answer;
  for (const Setting& setting : all_settings()) {
    SCOPED_TRACE(setting.name);
    Inference(example.model, setting.options).solve(example.worlds[0], answer);
    ASSERT_EQ(has_answer(answer.status), best.has_value());
    if (!best) continue;
    const Assignment found = checker.assignment_of(answer.atoms).value();
    ASSERT_TRUE(checker.is_feasible(found));
    const double shortfall = exact_lead(checker, *best, found);
    ++tally.answers;
    if (answer.status == Status::optimal) {
      ++tally.proven;
      ASSERT_LT(shortfall, kHalfTheLeastWeight);
    } else {
      ASSERT_GE(answer.bound - answer.score + 1e-4, shortfall);
    }
  }
}

TEST(LargeScores, AnAnswerIsTheTrueOptimumOrNotCalledOptimal) {
  Tally tally;
  for_each_random_example(500, [&](Example& example) {
    Dice dice(example.model.weights.values.size() + example.model.program.factors.size());
    spread_weights(dice, example.model.weights);
    const Checker checker(example.model, example.worlds[0]);
    if (example.model.program.stages.empty() && checker.atoms().size() <= kMostAtoms) {
      expect_truthful(example, checker, tally);
    }
  });
  std::cout << tally.proven << " of " << tally.answers << " answers are proven\n";
  EXPECT_GT(tally.proven, 0.95 * tally.answers);
}

const std::string kChain = R"(
  type Tag: A, B;
  predicate node: Int;  predicate size: Int x Tag x Double;  predicate tag: Int x Tag;  hidden: tag;
  factor: if node(i): |Tag t: tag(i,t)| == 1;
  factor: if size(i,t,x) add [tag(i,t)] * x;
  factor: if node(i) & node(i+1) add [tag(i,t) & tag(i+1,t)] * 1e-9;
)";

// The tiny rewards for agreeing carry the choice at node 0 along the chain.
void expect_all_b(const std::string& size, const std::string& first) {
  constexpr int kLength = 40;
  std::string data = "node(0) " + first;
  for (int i = 1; i < kLength; ++i) {
    const std::string node = std::to_string(i);
    data += concatenate({" node(", node, ") size(", node, ",A,", size, ")"});
    data += concatenate({" size(", node, ",B,", size, ")"});
  }
  const Example example(kChain, data);
  Answer answer;
  Inference(example.model).solve(example.worlds[0], answer);
  EXPECT_EQ(answer.status, Status::optimal) << size;
  EXPECT_EQ(example.spell(answer).find('A'), std::string::npos) << size;
}

TEST(LargeScores, TinyWeightsBreakTiesAmongHugeOnes) {
  expect_all_b("1e9", "size(0,B,1e-9)");
  expect_all_b("-1e9", "size(0,A,1e9) size(0,B,1e9) size(0,B,1e-9)");
  expect_all_b("0", "size(0,A,-1e9)");
  expect_all_b("0", "size(0,A,123456789.123) size(0,B,123456790.456)");
}

}  // namespace
}  // namespace kumiko::reference
