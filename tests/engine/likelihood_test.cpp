// The likelihood against enumeration, and the learner that uses it.

#include "engine/learn/likelihood.h"

#include <gmock/gmock.h>
#include <tbb/global_control.h>
#include <tbb/task_arena.h>

#include <algorithm>
#include <cmath>

#include "engine/learn/chain.h"
#include "engine/learn/labels.h"
#include "engine/learn/range_search.h"
#include "tests/engine/random_programs.h"
#include "tests/engine/reference/dice.h"
#include "tests/engine/sums.h"

namespace kumiko::reference {
namespace {

using ::testing::HasSubstr;

// The likelihood of an example's worlds, at random weights.
class Probe {
 public:
  Probe(Example& example, LatentValues latent)
      : set_(example.model, prepared_worlds(example),
             {.inference = {.mode = InferenceMode::ground_all}}),
        weights_(example.model.weights),
        likelihood_(set_, latent) {
    Dice dice(weights_.values.size());
    for (WeightId id = 0; id < example.model.program.weights.size(); ++id) {
      weights_.for_each_slot(id, [&](std::size_t slot) {
        if (set_.is_frozen(slot)) return;
        weights_.values[slot] = dice.between(-200, 200) / 97.0;
        weights_.listed[slot] = 1;
        slots_.push_back(slot);
      });
    }
    likelihood_.choose_targets(weights_.values);
  }

  double value() {
    std::vector<double> unused;
    return likelihood_.evaluate(weights_.values, unused);
  }

  [[nodiscard]] bool is_exact() const { return likelihood_.forms().pseudo == 0; }

  void expect_finite_differences() {
    constexpr double kStep = 1e-5;
    std::vector<double> gradient;
    likelihood_.evaluate(weights_.values, gradient);
    for (const std::size_t slot : slots_) {
      const double kept = std::exchange(weights_.values[slot], weights_.values[slot] + kStep);
      const double above = value();
      weights_.values[slot] = kept - kStep;
      EXPECT_NEAR(gradient[slot], (above - value()) / (2 * kStep), 1e-4);
      weights_.values[slot] = kept;
    }
  }

  static std::vector<World> prepared_worlds(Example& example) {
    for (World& world : example.worlds) world.move_constants_to(example.model.vocabulary);
    return example.worlds;
  }

 private:
  TrainingSet set_;
  Weights& weights_;
  Likelihood likelihood_;
  std::vector<std::size_t> slots_;
};

// False if a world is too large to enumerate.
bool label_at_random(Example& example) {
  Dice dice(example.model.program.factors.size());
  for (World& world : example.worlds) {
    const std::vector<HiddenAtom> atoms = Checker(example.model, world).atoms();
    if (atoms.size() > kMostAtoms) return false;
    for (PredicateId id = 0; id < example.model.program.predicates.size(); ++id) {
      if (example.model.program.predicates[id].is_unknown()) world[id].listed = true;
    }
    for (const HiddenAtom& atom : atoms) {
      if (dice.percent(35)) world[atom.predicate].atoms.add(atom.arguments);
    }
    world.finish();
  }
  return true;
}

double loss_of(const Checker& checker, const World& world, const std::vector<bool>& tabled,
               const Assignment& values) {
  double loss = checker.loss(values);
  for (std::size_t i = 0; i < values.size(); ++i) {
    const HiddenAtom& atom = checker.atoms()[i];
    const bool is_gold = world[atom.predicate].atoms.contains(atom.arguments);
    if (tabled[atom.predicate] && is_gold != (values[i] != 0)) ++loss;
  }
  return loss;
}

// Nothing if the value depends on which of several targets a later stage reads.
std::optional<double> enumerated_value(const Example& example, LatentValues latent) {
  const std::vector<bool> tabled = find_tabled_predicates(example.model.program, example.worlds);
  double value = 0;
  for (const World& world : example.worlds) {
    const Checker checker(example.model, world);
    const auto loss = [&](const Scored& answer) {
      return loss_of(checker, world, tabled, answer.values);
    };
    const auto ties_with = [&](const Scored& best) {
      return [&, least = loss(best)](const Scored& each) { return loss(each) < least + kClose; };
    };
    const std::vector<Scored> whole = all_answers(checker);
    if (whole.empty()) continue;
    const Scored target = std::ranges::min(whole, {}, loss);
    const bool is_staged = !example.model.program.stages.empty();
    if (is_staged && std::ranges::count_if(whole, ties_with(target)) > 1) return std::nullopt;
    for (std::size_t i = 0; i < checker.atoms().size(); ++i) {
      if (!starts_stage(checker.atoms(), i)) continue;
      const std::vector<Scored> answers = stage_answers(checker, target.values, i);
      const Scored best = std::ranges::min(answers, {}, loss);
      value += log_sum(answers) -
               (latent == LatentValues::sum ? log_sum(answers, ties_with(best)) : best.score);
    }
  }
  return value;
}

// Returns whether the value could be checked too.
bool check_likelihood(Example& example, LatentValues latent) {
  Probe probe(example, latent);
  probe.expect_finite_differences();
  const std::optional<double> expected = enumerated_value(example, latent);
  if (!expected) return false;
  EXPECT_NEAR(probe.value(), *expected, kClose);
  return true;
}

TEST(Likelihood, RandomProgramsAgreeWithEnumerationAndFiniteDifferences) {
  int staged = 0;
  int checked = 0;
  for_each_random_example(600, [&](Example& example) {
    const Program& program = example.model.program;
    if (std::ranges::any_of(program.predicates, &Predicate::auxiliary)) return;
    if (!label_at_random(example)) return;
    if (!check_likelihood(example, checked % 3 == 0 ? LatentValues::best : LatentValues::sum))
      return;
    ++checked;
    if (!program.stages.empty()) ++staged;
  });
  EXPECT_GT(staged, 15);
  EXPECT_GT(checked, 240);
}

constexpr std::string_view kPartialLabels = R"(
  predicate accepted: Int x Case;  predicate required: Case;
  gold: role(a,r) => accepted(a,r);
  gold: required(r) => exists a: role(a,r);
  factor: if near(a) add [role(a,r)] * close(r);
  factor: if candidate(a) add [role(a,r)] * bias();
)";

// Subjects are near and objects far. In some worlds two subjects are right, or none is at hand.
std::string frame_worlds(int count) {
  Dice dice(1);
  std::string data;
  for (int world = 0; world < count; ++world) {
    const std::string near = dice.pick({"1", "2"});
    data += (world == 0 ? "" : " >>") + numbered("sense", 2) + numbered("candidate", 3);
    data += " near(" + near + ") required(Ga)";
    if (dice.percent(90)) data += " accepted(" + near + ",Ga)";
    if (dice.percent(20)) data += " accepted(3,Ga)";
    if (dice.percent(40)) data += " required(Wo) accepted(3,Wo)";
  }
  return data;
}

std::string frame_formulas(std::string_view more = "") {
  return std::string(kFrames).append(kPartialLabels).append(more);
}

TEST(Likelihood, SumsOverLatentValuesAndAcceptedAnswers) {
  for (const LatentValues latent : {LatentValues::sum, LatentValues::best}) {
    Example example(frame_formulas(), frame_worlds(12));
    check_likelihood(example, latent);
    Example staged(frame_formulas("stage role(a,r) at 1;"), frame_worlds(12));
    check_likelihood(staged, latent);
  }
}

TEST(Likelihood, ALaterStageReadsTheGoldAtoms) {
  Example example(kTwoStages, "on(2)");
  EXPECT_NEAR(Probe(example, LatentValues::sum).value(),
              std::log1p(std::exp(1)) + std::log1p(std::exp(-2.5)), 1e-12);
}

TrainingReport learn(Example& example, const TrainingOptions& options,
                     const TrainingHooks& hooks = {}) {
  return train(example.model, Probe::prepared_worlds(example), options, hooks);
}

double weight_of(const Example& example, std::string_view name, std::vector<Value> arguments = {}) {
  return example.model.weights.get(example.model.program.find_weight(name).value(), arguments)
      .value_or(0);
}

TrainingOptions lbfgs(LikelihoodOptions likelihood = {}) {
  return {.learner = Learner::lbfgs, .likelihood = likelihood};
}

// Three of four switches are on, and one of the two marked ones.
Example coins(std::string_view declarations = "") {
  return {std::string(kSwitches).append(declarations).append(R"(
              factor: if node(i) add [on(i)] * bias();
              factor: if mark(i) add [on(i)] * marked();)"),
          numbered("node", 8) + numbered("on", 6) + " mark(6) mark(7)"};
}

TEST(Lbfgs, FindsTheLogOdds) {
  Example example = coins();
  learn(example, lbfgs({.l2 = 0, .tolerance = 1e-12}));
  EXPECT_NEAR(weight_of(example, "bias"), std::log(5), 1e-5);
  EXPECT_NEAR(weight_of(example, "marked"), -std::log(5), 1e-5);
}

TEST(Lbfgs, KeepsSignsAndPaysThePenalty) {
  Example example = coins("weight marked: Double+;");
  learn(example, lbfgs({.l2 = 2, .tolerance = 1e-12}));
  const double bias = weight_of(example, "bias");
  EXPECT_EQ(weight_of(example, "marked"), 0);
  EXPECT_NEAR(6 - 8 / (1 + std::exp(-bias)), 2 * 2 * bias, 1e-5);
}

TEST(Lbfgs, LeavesRareWeightsAlone) {
  Example example = coins();
  TrainingOptions options = lbfgs({.l2 = 0, .tolerance = 1e-12, .starts = 2});
  options.min_count = 3;
  learn(example, options);
  EXPECT_EQ(weight_of(example, "marked"), 0);
  EXPECT_NEAR(weight_of(example, "bias"), std::log(3), 1e-5);
}

TEST(Lbfgs, KeepsTheEpochThatIsBestOnDev) {
  Example example(frame_formulas(), frame_worlds(30));
  std::vector<std::vector<double>> seen;
  const auto falling = [&] {
    seen.push_back(example.model.weights.values);
    return -static_cast<double>(seen.size());
  };
  const TrainingReport report =
      learn(example, lbfgs({.l2 = 1e-4, .tolerance = 1e-14}), {.dev_score = falling});
  ASSERT_GT(seen.size(), 1);
  EXPECT_EQ(report.kept_dev_call, 0);
  EXPECT_EQ(example.model.weights.values, seen[0]);
}

TEST(Lbfgs, TheLikeliestStartWinsAndItsLatentValuesAreSettled) {
  Example example(frame_formulas(), frame_worlds(30));
  const TrainingReport report =
      learn(example, lbfgs({.tolerance = 1e-10, .latent = LatentValues::best, .starts = 4}));
  const double least = std::ranges::min(report.epochs, {}, &EpochReport::loss).loss;
  double penalty = 0;
  for (const double weight : example.model.weights.values) penalty += weight * weight;
  EXPECT_NEAR(enumerated_value(example, LatentValues::best).value_or(0) + penalty, least, kClose);
  EXPECT_GT(weight_of(example, "close", {0}), 1);
}

TEST(Lbfgs, WeightsDoNotDependOnTheNumberOfThreads) {
  const tbb::global_control allow(tbb::global_control::max_allowed_parallelism, 8);
  for (const LatentValues latent : {LatentValues::sum, LatentValues::best}) {
    std::set<std::vector<double>> results;
    for (const int threads : {1, 2, 8}) {
      Example example(frame_formulas("stage role(a,\"Ni\") at 1;"), frame_worlds(300));
      tbb::task_arena(threads).execute(
          [&] { learn(example, lbfgs({.latent = latent, .starts = 2})); });
      results.insert(example.model.weights.values);
    }
    EXPECT_EQ(results.size(), 1);
  }
}

TEST(Likelihood, AChainAgreesWithEnumeration) {
  for (const std::string scale : {"1", "300"}) {  // The second is too much for plain arithmetic.
    Example example(R"(
        type Tag: A, B, C;  predicate tag: Int x Tag;  hidden: tag;
        domain tag(i,t) if node(i);
        factor: if node(i): |t: tag(i,t)| == 1;
        factor: if node(i) add [tag(i,t)] * own(i,t);
        factor: if node(i) add [tag(i,A)] * 0.7;
        factor: if mark(i) & node(i-1) add [tag(i,s) & tag(i-1,t)] * marked(s,t);
        factor: if node(i) & node(i+1) add [tag(i,s) & tag(i+1,t)] * next(s,t) * )" +
                        scale + ";",
                    numbered("node", 4) + " mark(4) tag(1,A) tag(2,C) tag(3,C) tag(4,B)");
    const TrainingSet set(example.model, Probe::prepared_worlds(example), lbfgs());
    EXPECT_TRUE(Chain::of(set.examples[0]));
    EXPECT_TRUE(check_likelihood(example, LatentValues::sum));
  }
}

constexpr std::string_view kAllPairs = R"(
  factor: if node(i) add [on(i)] * bias();
  factor: if mark(i) add [on(i)] * marked();
  factor: if node(i) & node(j) & i < j add [on(i) & on(j)] * both() * (double(i * j) / 9000);)";

TEST(PseudoLikelihood, HasItsOwnGradientWithGatesCountsStagesAndLatentAtoms) {
  for (const std::string_view more :
       {"", "factor: |i: on(i)| >= 2;", "stage on(i) at min(1, max(0, i - 50));",
        "factor: if node(i) & node(i+2) add [on(i) <=> on(i+1) & !on(i+2)] * nested();",
        "gold: if node(i) & i < 45: on(i) <=> i < 10;",
        "predicate y: Int; latent: y; factor: if node(i) add [on(i) & y(min(i, 5))] * cause();"}) {
    Example example(std::string(kSwitches).append(kAllPairs).append(more),
                    numbered("node", 60) + numbered("on", 9) + " mark(3) mark(30)");
    Probe probe(example, LatentValues::sum);
    EXPECT_FALSE(probe.is_exact()) << more;
    EXPECT_GT(probe.value(), 0) << more;
    probe.expect_finite_differences();
  }
}

TEST(PseudoLikelihood, RecoversTheWeightsThatAWorldWasDrawnWith) {
  constexpr int kNodes = 6000;
  constexpr double kBias = -1;
  constexpr double kBoth = 0.4;
  std::mt19937 random(1);
  std::string data = numbered("node", kNodes);
  std::vector<std::set<int>> neighbours(kNodes + 1);
  for (int link = 0; link < 2 * kNodes; ++link) {
    const int i = static_cast<int>(random() % kNodes) + 1;
    const int j = static_cast<int>(random() % kNodes) + 1;
    if (i == j || !neighbours[i].insert(j).second) continue;
    neighbours[j].insert(i);
    data += " tie(" + std::to_string(i) + "," + std::to_string(j) + ")";
  }
  std::vector<int> on(kNodes + 1);
  for (int step = 0; step < 50 * kNodes; ++step) {
    double score = kBias;
    for (const int j : neighbours[step % kNodes + 1]) score += kBoth * on[j];
    on[step % kNodes + 1] = std::ldexp(random(), -32) * (1 + std::exp(-score)) < 1 ? 1 : 0;
  }
  for (int i = 1; i <= kNodes; ++i) data += on[i] != 0 ? " on(" + std::to_string(i) + ")" : "";
  Example example(std::string(kSwitches) + R"(predicate tie: Int x Int;
      factor: if node(i) add [on(i)] * bias();
      factor: if tie(i,j) add [on(i) & on(j)] * both();)",
                  data);
  const TrainingReport report = learn(example, {.adapts_learner = true});
  EXPECT_EQ(report.learner, Learner::lbfgs);
  EXPECT_EQ(report.forms.pseudo, 1);
  EXPECT_NEAR(weight_of(example, "bias"), kBias, 0.15);
  EXPECT_NEAR(weight_of(example, "both"), kBoth, 0.08);
}

// No change of a few atoms is lawful here, and the larger world is too large to ground.
TEST(PseudoLikelihood, LearnsUnderTransitivity) {
  for (const int nodes : {24, 150}) {
    std::string data;
    for (int i = 1; i <= nodes; ++i) {
      data += " kind(" + std::to_string(i) + "," + std::to_string(i % 4) + ")";
      for (int j = 1; j <= nodes; ++j) {
        if (i % 4 == j % 4) data += " same(" + std::to_string(i) + "," + std::to_string(j) + ")";
      }
    }
    Example example(R"(predicate kind: Int x Int;  predicate same: Int x Int;  hidden: same;
        factor: if kind(i,c) & kind(j,d) add [same(i,j)] * apart(min(1, abs(c - d)));
        factor: same(i,j) & same(j,k) => same(i,k);)",
                    data);
    EXPECT_EQ(learn(example, lbfgs()).forms.pseudo, 1);
    EXPECT_GT(weight_of(example, "apart", {0}), 1);
    EXPECT_LT(weight_of(example, "apart", {1}), -1);
  }
}

// Only the ties tell what the mark means, since no labelled node has it.
TEST(PseudoLikelihood, LearnsFromTheUnlabelledPartOfAWorld) {
  std::string data = numbered("node", 70);
  for (int i = 61; i <= 70; ++i) data += " mark(" + std::to_string(i) + ")";
  Example example(std::string(kSwitches) + R"(
      factor: if node(i) & node(j) & i < j add [on(i) & on(j)] * (double(i * j) / 9000);
      factor: if mark(i) add [on(i)] * marked();
      factor: if node(i) & !mark(i) add [on(i)] * bias();
      gold: if node(i) & !mark(i): on(i);)",
                  data);
  learn(example, lbfgs());
  EXPECT_GT(weight_of(example, "marked"), 0.5);
}

TEST(WorldWeights, CountAsCopies) {
  const std::string formulas = std::string(kSwitches) + "factor: if node(i) add [on(i)] * bias();";
  Example example(formulas, "node(1) on(1) >> node(1) >> node(1) node(2)");
  const std::vector<WorldRole> roles{{.weight = 3}, {.weight = 0.5}, {.weight = 0}};
  train(example.model, Probe::prepared_worlds(example), lbfgs({.l2 = 0, .tolerance = 1e-12}), {},
        roles);
  EXPECT_NEAR(weight_of(example, "bias"), std::log(6), 1e-5);
}

TEST(Tuning, MovesOneWeightToTheBestDevScoreAfterAnyLearner) {
  for (const Learner learner : {Learner::mira, Learner::perceptron, Learner::lbfgs}) {
    Example plain = coins();
    learn(plain, {.learner = learner, .epochs = 1});
    Example example = coins();
    std::size_t calls = 0;
    const auto peak = [&] {
      ++calls;
      return -std::abs(weight_of(example, "bias") + 2);
    };
    const TrainingReport report =
        learn(example, {.learner = learner, .epochs = 1, .tune = "bias"}, {.dev_score = peak});
    EXPECT_NEAR(weight_of(example, "bias"), -2, 0.2);
    EXPECT_EQ(weight_of(example, "marked"), weight_of(plain, "marked"));
    EXPECT_EQ(report.tuned.at(0).before, weight_of(plain, "bias"));
    EXPECT_EQ(report.kept_dev_call, calls - 1);
    EXPECT_LE(calls, 140);
  }
}

TEST(Tuning, FindsTheHighestOfManyPeaksFarFromTheStart) {
  for (const double top : {-9.0, -2.5, 0.7, 4.0, 11.0}) {
    // A small peak at the start, level ground, and a jagged hill.
    const auto score = [&](double value) {
      const double hill = std::max(0.0, 1 - std::abs(value / top - 1) * 2);
      return (std::abs(value) < 0.05 ? 0.2 : 0) + hill * (1 + 0.05 * std::sin(40 * value));
    };
    EXPECT_GT(score(search_range(0, 0.03, Sign::any, score)), 0.95) << top;
  }
  EXPECT_EQ(search_range(1, 0.1, Sign::any, [](double) { return 0; }), 1);
  EXPECT_EQ(search_range(1, 0.1, Sign::non_negative, [](double value) { return -value; }), 0);
}

std::string tuning_error(const std::string& weight, const TrainingHooks& hooks) {
  Example example(std::string(kSwitches) + "factor: if node(i) add [on(i)] * own(i);",
                  numbered("node", 100) + " on(1)");
  try {
    learn(example, {.tune = weight}, hooks);
  } catch (const UsageError& error) {
    return to_text(error.diagnostics(), testing::as_flag);
  }
  return "no error";
}

TEST(Tuning, RefusesWhatItCannotDo) {
  const TrainingHooks hooks{.dev_score = [] { return 0.0; }};
  EXPECT_THAT(tuning_error("own", {}), HasSubstr("needs --dev"));
  EXPECT_THAT(tuning_error("owns", hooks), HasSubstr("did you mean 'own'"));
  EXPECT_THAT(tuning_error("own", hooks), HasSubstr("'own' has 100 entries"));
}

}  // namespace
}  // namespace kumiko::reference
