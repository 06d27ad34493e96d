// Marginals, margins and runners-up, against enumeration and closed forms.

#include <gmock/gmock.h>

#include <set>

#include "engine/solve/inference.h"
#include "tests/engine/random_programs.h"
#include "tests/engine/reference/dice.h"
#include "tests/engine/sums.h"

namespace kumiko::reference {
namespace {

using ::testing::HasSubstr;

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

// A switch can go off alone, at the cost of two links, or together with all that follow it.
TEST(Margins, ALongChainMatchesTheClosedForm) {
  constexpr int kLength = 20'000;
  const Example example(std::string(kSwitches) + R"(
      factor: if node(i) add [on(i)] * 1;
      factor: if node(i) & node(j) & j == i - 1 add [on(i) <=> on(j)] * 9;)",
                        numbered("node", kLength));
  const PredicateId on = example.model.program.find_predicate("on").value();
  const std::vector<double> margins = solve(example, {.margins = true}).margins.at(on);
  ASSERT_EQ(margins.size(), kLength);
  for (int i = 0; i < kLength; ++i) {
    ASSERT_NEAR(margins[i], std::min({1 + 18, i + 1 + 9, kLength - i + 9}), 1e-6) << i;
  }
}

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

constexpr std::string_view kTrees = R"(
    predicate link: Int x Int;  hidden: link;
    domain link(h,m) if node(h) & node(m) & m > 1 & h != m;
    factor: link acyclic;)";
constexpr std::string_view kOneHead = "factor: for Int m if node(m) & m > 1: |h: link(h,m)| == 1;";

TEST(Marginals, SpanningTreesFollowCayley) {
  const Example example(std::string(kTrees) + std::string(kOneHead), numbered("node", 60));
  const PredicateId link = example.model.program.find_predicate("link").value();
  EXPECT_NEAR(marginal_of(solve(example, {.marginals = true}), link, std::vector<Value>{1, 2}),
              2.0 / 60, 1e-12);
}

// The scores favour cycles, at sizes that plain arithmetic can hold and cannot.
TEST(Marginals, TreesOfEveryKindAgreeWithEnumeration) {
  const std::string one_head(kOneHead);
  for (const std::string& kind :
       {one_head, one_head + "factor: |m: link(1,m)| == 1;", one_head + "factor: link(2,3);",
        one_head + "factor: |m: link(1,m)| <= 1; factor: !link(1,2) & !link(3,4);",
        one_head + "predicate on: Int; hidden: on; factor: add [on(2) & link(3,2)] * 2;",
        std::string("factor: for Int m if node(m): |h: link(h,m)| <= 1;"),
        std::string("factor: for Int h if node(h): |m: link(h,m)| <= 1;")}) {
    for (const std::string scale : {"0.3", "2000"}) {
      SCOPED_TRACE(kind + scale);
      const Example example(std::string(kTrees) + kind +
                                "factor: if node(h) & node(m) add [link(h,m)] * "
                                "(double(min(h, 2)) * " +
                                scale + " + double(h * m) / 7);",
                            numbered("node", 4));
      EXPECT_EQ(check_inference(example, {.marginals = true, .margins = true}), 1);
    }
  }
}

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

}  // namespace
}  // namespace kumiko::reference
