// Marginals, margins, runners-up and the likelihood against enumeration, and the learner that uses
// them.

#include "engine/learn/likelihood.h"

#include <gmock/gmock.h>
#include <tbb/global_control.h>
#include <tbb/task_arena.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "engine/learn/labels.h"
#include "tests/engine/reference/checker.h"
#include "tests/engine/reference/dice.h"
#include "tests/engine/reference/example.h"
#include "tests/engine/reference/random_example.h"
#include "tests/support.h"

namespace kumiko::reference {
namespace {

using ::testing::HasSubstr;

constexpr double kClose = 1e-6;
constexpr std::size_t kMostAtoms = 11;

struct Scored {
  Assignment values;
  double score;
};

std::vector<Scored> all_answers(const Checker& checker) {
  std::vector<Scored> answers;
  checker.for_each_feasible([&](const Assignment& values, double score) {
    answers.push_back({values, score});
  });
  std::ranges::stable_sort(answers, std::greater{}, &Scored::score);
  return answers;
}

std::vector<Scored> stage_answers(const Checker& checker, const Assignment& earlier,
                                  std::size_t atom) {
  std::vector<Scored> answers;
  checker.for_each_in_stage(earlier, atom, [&](const Assignment& values, double score) {
    answers.push_back({values, score});
  });
  std::ranges::stable_sort(answers, std::greater{}, &Scored::score);
  return answers;
}

bool starts_stage(const std::vector<HiddenAtom>& atoms, std::size_t i) {
  return i == 0 || atoms[i].stage != atoms[i - 1].stage;
}

// Of the answers that pass the test, which are sorted.
double log_sum(const std::vector<Scored>& answers, const std::function<bool(const Scored&)>& test) {
  const auto first = std::ranges::find_if(answers, test);
  if (first == answers.end()) return -HUGE_VAL;
  double sum = 0;
  for (const Scored& answer : answers)
    sum += test(answer) ? std::exp(answer.score - first->score) : 0;
  return first->score + std::log(sum);
}

double log_sum(const std::vector<Scored>& answers) {
  return log_sum(answers, [](const Scored&) { return true; });
}

std::size_t row_of(const Table& table, Tuple atom) {
  std::size_t row = 0;
  while (row < table.size() && !std::ranges::equal(table[row], atom)) ++row;
  return row;
}

double marginal_of(const Answer& answer, PredicateId predicate, Tuple atom) {
  const Marginals& marginals = answer.marginals.at(predicate);
  return marginals.probabilities.at(row_of(marginals.atoms, atom));
}

Answer solve(const Example& example, const InferenceOptions& options) {
  Answer answer;
  Inference(example.model, options).solve(example.worlds[0], answer);
  return answer;
}

// Items such as " name(1) name(2)".
std::string numbered(const std::string& name, int count) {
  std::string items;
  for (int i = 1; i <= count; ++i) items += " " + name + "(" + std::to_string(i) + ")";
  return items;
}

void for_each_random_example(std::uint64_t count, const std::function<void(Example&)>& check) {
  if (const char* const more = std::getenv("KUMIKO_PROGRAMS")) count = std::stoull(more);
  for (std::uint64_t seed = 1; seed <= count && !::testing::Test::HasFailure(); ++seed) {
    const ExampleText text = random_example(seed);
    std::optional<Example> example;
    if (testing::error_of([&] { example.emplace(text.formulas(), text.data()); }) != "no error") {
      continue;
    }
    SCOPED_TRACE("seed " + std::to_string(seed) + "\n" + text.formulas() + "\n" + text.data());
    check(*example);
  }
}

void expect_confidences(const Checker& checker, const Answer& answer) {
  const Assignment best = checker.assignment_of(answer.atoms).value();
  const std::vector<HiddenAtom>& atoms = checker.atoms();
  std::vector<Scored> answers;
  for (std::size_t i = 0; i < atoms.size(); ++i) {
    if (starts_stage(atoms, i)) answers = stage_answers(checker, best, i);
    const HiddenAtom& atom = atoms[i];
    const auto has_atom = [&](const Scored& each) { return each.values[i] != 0; };
    if (!answer.marginals.empty()) {
      EXPECT_NEAR(marginal_of(answer, atom.predicate, atom.arguments),
                  std::exp(log_sum(answers, has_atom) - log_sum(answers)), kClose);
    }
    if (best[i] == 0) continue;
    const double margin =
        answer.margins[atom.predicate].at(row_of(answer.atoms[atom.predicate], atom.arguments));
    const auto rival = std::ranges::find_if_not(answers, has_atom);
    if (rival == answers.end()) {
      EXPECT_EQ(margin, HUGE_VAL);
    } else {
      EXPECT_NEAR(margin, answers[0].score - rival->score, kClose);
    }
  }
}

void expect_runners_up(const Checker& checker, const Answer& answer, std::size_t count) {
  const std::vector<Scored> answers = all_answers(checker);
  ASSERT_EQ(answer.runners_up.size() + 1, std::min(count, answers.size()));
  std::set<Assignment> seen = {checker.assignment_of(answer.atoms).value()};
  for (const RunnerUp& other : answer.runners_up) {
    const Assignment values = checker.assignment_of(other.atoms).value();
    ASSERT_TRUE(checker.is_feasible(values));
    EXPECT_NEAR(other.score, checker.score(values), kClose);
    if (answer.status == Status::optimal) {
      EXPECT_NEAR(other.score, answers[seen.size()].score, kClose);
    }
    EXPECT_TRUE(seen.insert(values).second);
  }
}

// Returns how many worlds it checked.
int check_inference(const Example& example, const InferenceOptions& options) {
  const Inference inference(example.model, options);
  Answer answer;
  int checked = 0;
  for (const World& world : example.worlds) {
    const Checker checker(example.model, world);
    if (checker.atoms().empty() || checker.atoms().size() > kMostAtoms) continue;
    inference.solve(world, answer);
    if (!has_answer(answer.status)) continue;
    expect_confidences(checker, answer);
    expect_runners_up(checker, answer, options.best);
    ++checked;
  }
  return checked;
}

TEST(Confidence, RandomProgramsAgreeWithEnumeration) {
  int checked = 0;
  for_each_random_example(600, [&](const Example& example) {
    checked += check_inference(example, {.marginals = true, .margins = true, .best = 3});
    // Here formulas are held back for cutting planes.
    checked += check_inference(example, {.margins = true, .best = 20});
    // And here no part is solved quickly.
    check_inference(example,
                    {.solver = {.choice = SolverChoice::glpk}, .margins = true, .best = 3});
  });
  EXPECT_GT(checked, 800);
}

constexpr std::string_view kFrames = R"(
  type Case: Ga, Wo, Ni;
  predicate frame: Int;  predicate role: Int x Case;  latent: frame;  hidden: role;
  domain frame(f) if sense(f);
  domain role(a,r) if candidate(a);
  factor: |f: frame(f)| == 1;
  factor: for Case r: |a: role(a,r)| <= 1;
  factor: for Int a if candidate(a): |r: role(a,r)| <= 1;
  factor: if sense(f) & candidate(a) add [frame(f) & role(a,r)] * (double(f) / 50) * fit(r);
  factor: if sense(f) add [frame(f) & exists a: role(a,r)] * filled(r);
)";

TEST(Marginals, FiftyFramesAndFiftyCandidatesMatchTheClosedForm) {
  const Example example(kFrames, numbered("sense", 50) + numbered("candidate", 50) +
                                     " fit(Ga)=1 fit(Wo)=-2 fit(Ni)=0.5 filled(Ga)=-3"
                                     " filled(Wo)=-3 filled(Ni)=-3");
  const Answer answer = solve(example, {.marginals = true});
  double total = 0;
  double with_ga = 0;
  for (int frame = 1; frame <= 50; ++frame) {
    const auto worth = [&](double fit) { return std::exp(fit * frame / 50 - 3); };
    const double ga = worth(1);
    const double wo = worth(-2);
    const double ni = worth(0.5);
    const auto others = [&](double left) { return 1 + left * (wo + ni + (left - 1) * wo * ni); };
    with_ga += ga * others(49);
    total += others(50) + 50 * ga * others(49);
  }
  const PredicateId role = example.model.program.find_predicate("role").value();
  EXPECT_NEAR(marginal_of(answer, role, std::vector<Value>{7, 0}), with_ga / total, 1e-12);
}

constexpr std::string_view kSwitches = "predicate on: Int; hidden: on; domain on(i) if node(i);";

// Each node agrees with its parent with the same odds, and the root is on.
void expect_decay(const std::string& parent, int size, int node, int depth) {
  const Example example(std::string(kSwitches) + "factor: if node(i) & node(j) & j == " + parent +
                            " add [on(i) <=> on(j)] * 9;",
                        numbered("node", size) + " +on(1)");
  const PredicateId on = example.model.program.find_predicate("on").value();
  EXPECT_NEAR(marginal_of(solve(example, {.marginals = true}), on, std::vector<Value>{node}),
              (1 + std::pow(std::tanh(4.5), depth)) / 2, 1e-9);
}

TEST(Marginals, ALongChainNeitherOverflowsNorGrows) { expect_decay("i - 1", 20'000, 5001, 5000); }
TEST(Marginals, AHubHasAnyNumberOfSpokes) { expect_decay("min(i - 1, 2)", 1000, 777, 2); }

TEST(Marginals, ExtremeScoresStayExact) {
  const Example example(std::string(kSwitches) + R"(
      factor: |i: on(i)| == 1;
      factor: if node(i) add [on(i)] * (double(i) - 5000);)",
                        numbered("node", 2));
  const PredicateId on = example.model.program.find_predicate("on").value();
  EXPECT_NEAR(marginal_of(solve(example, {.marginals = true}), on, std::vector<Value>{1}),
              1 / (1 + std::exp(1)), 1e-9);
}

TEST(Marginals, ExclusionsWrittenInPairsAreAGroup) {
  const Example example(R"(
      type Case: Ga, Wo, Ni;  predicate role: Int x Case;  hidden: role;
      domain role(a,r) if node(a);
      factor: if node(a) & node(b) & a < b: role(a,r) => !role(b,r);
      factor: for Int a, Case r, Case s if node(a) & r != s: role(a,r) => !role(a,s);)",
                        numbered("node", 100));
  EXPECT_NEAR(solve(example, {.marginals = true}).marginals[0].probabilities.at(0),
              (1 + 2 * 99 + 99 * 98) / (1 + 3 * 100 + 3 * 100 * 99 + 100.0 * 99 * 98), 1e-12);
}

TEST(Marginals, SpanningTreesFollowCayley) {
  const Example example(R"(
      predicate link: Int x Int;  hidden: link;
      domain link(h,m) if node(h) & node(m) & m > 1 & h != m;
      factor: for Int m if node(m) & m > 1: |h: link(h,m)| == 1;
      factor: link acyclic;)",
                        numbered("node", 6));
  const PredicateId link = example.model.program.find_predicate("link").value();
  EXPECT_NEAR(marginal_of(solve(example, {.marginals = true}), link, std::vector<Value>{1, 2}),
              2.0 / 6, 1e-12);
}

const std::string& dense_formulas() {
  static const std::string text = std::string(kSwitches) + R"(
      factor chain: if node(i) & node(i + 1) add [on(i) & on(i + 1)] * 1;
      factor dense: if node(i) & node(j) & i < j add [on(i) & on(j)] * (double(i + j) / 100);
      factor limit: |i: on(i)| >= 2;)";
  return text;
}

TEST(Marginals, TheFormulaThatPutsThemOutOfReachIsNamed) {
  const Example example(dense_formulas(), numbered("node", 40));
  const std::string error = testing::error_of([&] { solve(example, {.marginals = true}); });
  EXPECT_THAT(error, HasSubstr("factor dense"));
  EXPECT_THAT(error, HasSubstr("sampling is not offered"));
}

constexpr std::string_view kTwoStages = R"(
  predicate on: Int;  hidden: on;
  factor: add [on(1)] * 1;
  factor: add [on(1) & on(2)] * -3;
  factor: add [on(2)] * 2.5;
  stage on(2) at 1;)";

TEST(Confidence, AStageIgnoresLaterOnesAndReadsEarlierOnes) {
  const Example example(kTwoStages, "");
  const Answer answer = solve(example, {.marginals = true, .margins = true, .best = 9});
  EXPECT_NEAR(answer.marginals[0].probabilities.at(0), 1 / (1 + std::exp(-1)), 1e-12);
  EXPECT_NEAR(answer.marginals[0].probabilities.at(1), 1 / (1 + std::exp(0.5)), 1e-12);
  EXPECT_EQ(answer.margins[0], std::vector{1.0});
  std::vector<std::string> others;
  for (const RunnerUp& other : answer.runners_up) {
    others.push_back(example.spell({.atoms = other.atoms}));
  }
  // Their regrets are 0.5, 1 and 3.5.
  EXPECT_THAT(others, ::testing::ElementsAre("on(1) on(2)", "on(2)", ""));
}

// The likelihood of an example's worlds, at random weights.
class Probe {
 public:
  Probe(Example& example, LatentValues latent)
      : set_(example.model, prepared_worlds(example),
             {.inference = {.mode = InferenceMode::ground_all}}),
        weights_(example.model.weights),
        likelihood_(set_, std::vector<Position>(example.worlds.size()), latent) {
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

TEST(Lbfgs, PointsToMiraWhereAWorldIsTooLarge) {
  Example example(dense_formulas(), numbered("node", 40) + numbered("on", 2));
  const std::string error = testing::error_of([&] { learn(example, lbfgs()); });
  EXPECT_THAT(error, HasSubstr("factor dense"));
  EXPECT_THAT(error, HasSubstr("--learner mira"));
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
    EXPECT_LE(calls, 20);
  }
}

std::string tuning_error(const std::string& weight, const TrainingHooks& hooks) {
  Example example(std::string(kSwitches) + "factor: if node(i) add [on(i)] * own(i);",
                  numbered("node", 100) + " on(1)");
  try {
    learn(example, {.tune = weight}, hooks);
  } catch (const UsageError& error) {
    return error.what();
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
