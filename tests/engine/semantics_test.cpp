// One example for each rule of the language, worked out without a program. Each holds the engine,
// under every setting, and the plain checker to the same answer.

#include <gmock/gmock.h>

#include <algorithm>
#include <cmath>

#include "tests/engine/reference/dice.h"
#include "tests/engine/reference/example.h"
#include "tests/engine/reference/judge.h"
#include "tests/support.h"

namespace kumiko::reference {
namespace {

using ::testing::AllOf;
using ::testing::HasSubstr;

const std::string kSignature = R"(
  type Role: Ga, Wo;
  predicate node: Int;  predicate mark: Int;  predicate edge: Int x Int;
  predicate word: Int x Word;  predicate size: Int x Double;
  predicate cost: Word x Double;  global: cost;
  predicate on: Int;  predicate top: Int;  predicate link: Int x Int;
  predicate tag: Int x Role;  predicate use: Word;
  hidden: on, top, link, tag, use;
)";

struct Best {
  std::string atoms;
  double score = 0;
};

// The last world's answers, each of which the plain checker has to accept.
std::vector<Answer> answers(const Example& example) {
  const Checker checker(example.model, example.worlds.back());
  const Judge judge(checker, example.model.program);
  std::vector<Answer> all;
  for (const Setting& setting : all_settings()) {
    const Inference inference(example.model, setting.options);
    Answer answer;
    for (const World& world : example.worlds) inference.solve(world, answer);
    EXPECT_EQ(judge.fault(answer, setting.options), "") << "with " << setting.name;
    if (setting.options.absolute_scores) all.push_back(answer);
  }
  return all;
}

void expect_best(const std::string& formulas, const std::string& data, const Best& best) {
  SCOPED_TRACE(formulas + "\ndata: " + data);
  const Example example(kSignature + formulas, data);
  for (const Answer& answer : answers(example)) {
    ASSERT_TRUE(has_answer(answer.status));
    ASSERT_EQ(example.spell(answer, example.worlds.size() - 1), best.atoms);
    ASSERT_NEAR(answer.score, best.score, 1e-9);
  }
}

void expect_infeasible(const std::string& formulas, const std::string& data) {
  SCOPED_TRACE(formulas + "\ndata: " + data);
  const Example example(kSignature + formulas, data);
  for (const Answer& answer : answers(example)) {
    EXPECT_EQ(answer.status, Status::infeasible);
    EXPECT_EQ(example.spell(answer), "");
  }
}

// Expects the condition to hold for just these values of i.
void expect_values(const std::string& condition, const std::string& data,
                   const std::vector<int>& values, const std::string& defines = "") {
  std::vector<std::string> atoms;
  atoms.reserve(values.size());
  for (const int value : values) atoms.push_back("on(" + std::to_string(value) + ")");
  std::ranges::sort(atoms);
  expect_best(defines + "factor: for Int i if " + condition + " add [on(i)] * 1;", data,
              {join(atoms, " "), static_cast<double>(values.size())});
}

void expect_term(const std::string& term, double value, const std::string& data = "") {
  expect_best("factor: on(0); factor: for Double x if x == 1.0 * (" + term + ") add [on(0)] * x;",
              data, {"on(0)", value});
}

// Expects a truth table over on(0), on(1), on(2), from all false to all true with on(2) changing
// fastest; both as a hard formula and as one with a weight of either sign.
void expect_truth_table(const std::string& formula, const std::string& table) {
  for (std::size_t row = 0; row < table.size(); ++row) {
    std::string forced = "factor: ";
    std::vector<std::string> atoms;
    for (int i = 0; i < 3; ++i) {
      const std::string atom = "on(" + std::to_string(i) + ")";
      const bool is_true = (row >> (2 - i)) % 2 == 1;
      forced += (is_true ? "" : "!") + atom + (i < 2 ? " & " : ";");
      if (is_true) atoms.push_back(atom);
    }
    const double truth = table[row] == '1' ? 1 : 0;
    const std::string weighted = concatenate({forced, "factor: add [", formula, "] * w();"});
    expect_best(weighted, "w()=2", {join(atoms, " "), 2 * truth});
    expect_best(weighted, "w()=-2", {join(atoms, " "), -2 * truth});
    const std::string hard = concatenate({forced, "factor: ", formula, ";"});
    if (truth == 1) expect_best(hard, "", {join(atoms, " "), 0});
    if (truth == 0) expect_infeasible(hard, "");
  }
}

std::string error_in_solving(const std::string& formulas, const std::string& data) {
  const Example example(kSignature + formulas, data);
  Answer answer;
  return testing::error_of([&] { Inference(example.model).solve(example.worlds[0], answer); });
}

const std::string kScoreOn = "factor: if node(i) add [on(i)] * won(i);";
const std::string kScoreTop = "factor: if node(i) add [top(i)] * wtop(i);";
const std::string kScoreLink = "factor: if edge(i,j) add [link(i,j)] * wlink(i,j);";
const std::string kScoreTag = "factor: if node(i) add [tag(i,r)] * wtag(i,r);";

TEST(Score, SumsTheWeightsOfTrueGroundings) {
  expect_best(R"(weight w: Word x Role -> Double;
                 factor: for Int i, Word s, Role r if word(i,s) add [tag(i,r)] * w(s,r);)",
              "word(1,dog) word(2,cat) w(dog,Ga)=2 w(dog,Wo)=-1 w(cat,Ga)=-3 w(cat,Wo)=0.5",
              {"tag(1,Ga) tag(2,Wo)", 2.5});
}

TEST(Score, AnUnlistedWeightIsZeroAndAnUnseenConstantIsLegal) {
  expect_best("factor: if word(i,s) add [on(i)] * w(s); factor: if word(i,_): on(i);",
              "word(1,dog) word(2,unseen) w(dog)=2", {"on(1) on(2)", 2});
}

TEST(Score, CountsEachDistinctBindingOfTheForVariables) {
  const std::string data = "edge(1,2) edge(1,3) w()=1";
  const std::string rest = " if edge(i,j) add [on(i) & top(i)] * w();";
  expect_best("factor: for Int i, Int j" + rest, data, {"on(1) top(1)", 2});
  expect_best("factor: for Int i" + rest, data, {"on(1) top(1)", 1});
  expect_best("factor:" + rest, data, {"on(1) top(1)", 2});
  expect_best("factor: if edge(i,_) add [on(i) & top(i)] * w();", data, {"on(1) top(1)", 1});
}

TEST(Score, ABindingThatMeetsTwoAlternativesCountsOnce) {
  expect_best("factor: if node(i) || mark(i) add [on(i)] * 1;", "node(1) mark(1) mark(2)",
              {"on(1) on(2)", 2});
}

TEST(Score, ABareAtomCountsOnceForEachLearnedWeightAndScale) {
  const std::string data = "edge(1,2) edge(1,3) edge(1,4) w()=1";
  const std::string bare = "factor: if edge(i,j) add [on(i)] * w();";
  expect_best(bare, data, {"on(1)", 1});
  expect_best(bare + bare, data, {"on(1)", 2});
  expect_best("factor: if edge(i,j) add [on(i)] * min(j, 3) * w();", data, {"on(1)", 2 + 3});
  expect_best("factor: if edge(i,j) add [!on(i)] * w();", data, {"", 3});
  expect_best("factor: if edge(i,j) add [on(i)] * 1.5;", "edge(1,2) edge(1,3)", {"on(1)", 3});
}

TEST(Score, GroundingsThatTheFactsMakeTrueCount) {
  expect_best("factor: if node(i) add [mark(i) => on(i)] * 2; factor: add [on(i)] * -3;",
              "node(1) node(2) node(3) mark(3)", {"", 4});
}

TEST(Score, TheSignIsEachBindingsOwn) {
  expect_best(kScoreOn + "factor: if edge(i,j) & size(j,x) add [on(i) & on(j)] * x * w();",
              "node(0) node(1) node(2) edge(0,1) edge(0,2) size(1,2) size(2,-2) "
              "w()=-2 won(0)=2 won(1)=1 won(2)=-1",
              {"on(0) on(2)", 2 - 1 + 4});
}

TEST(Score, WeightsMayBeSignedSingleOrShared) {
  expect_best(R"(weight gain: Double+;  weight fee: Int -> Double-;
                 factor: if node(i) add [on(i)] * gain;
                 factor: if mark(i) add [on(i)] * gain;
                 factor: if node(i) add [on(i)] * fee(i);)",
              "node(1) node(2) mark(2) gain()=2 fee(1)=-3 fee(2)=-3", {"on(2)", 1});
}

TEST(Conditions, WhatIsNotListedIsFalse) {
  expect_values("node(i) & !mark(i)", "node(1) node(2) mark(2)", {1});
}

TEST(Conditions, AWildcardStaysInsideANegation) {
  expect_values("node(i) & !edge(i,_)", "node(1) node(2) edge(1,5) edge(5,2)", {2});
}

TEST(Conditions, Comparisons) {
  const std::string data = "node(1) node(2) node(3)";
  expect_values("node(i) & i < 2", data, {1});
  expect_values("node(i) & i <= 2", data, {1, 2});
  expect_values("node(i) & i == 2", data, {2});
  expect_values("node(i) & i != 2", data, {1, 3});
  expect_values("node(i) & !(i != 2)", data, {2});
  expect_values("node(i) & i >= 2", data, {2, 3});
  expect_values("node(i) & i > 2", data, {3});
  expect_values("size(i,x) & x < -1", "size(1,-2.5) size(2,-0.5) size(3,1)", {1});
}

TEST(Conditions, AnEquationBinds) {
  expect_values("i == k + 1 & k == 10 * j & node(j)", "node(-1) node(2)", {-9, 21});
}

TEST(Conditions, ARepeatedVariableMustMatchItself) {
  expect_values("edge(i,i)", "edge(1,1) edge(1,2) edge(2,3)", {1});
}

TEST(Conditions, TheRestOfLogic) {
  const std::string data = "node(1) node(2) node(3) mark(2) mark(4) edge(1,2) edge(1,3) edge(2,4)";
  expect_values("node(i) & (mark(i) => edge(i,3))", data, {1, 3});
  expect_values("node(i) & (mark(i) <=> edge(i,_))", data, {2, 3});
  expect_values("node(i) & exists j: edge(i,j) & !mark(j)", data, {1});
  expect_values("node(i) & forall j: edge(i,j) => mark(j)", data, {2, 3});
  expect_values("node(i) & |j: edge(i,j)| == 1", data, {2});
}

TEST(Conditions, QuotedConstantsHoldAnyText) {
  expect_values(R"(word(i,"犬") || word(i,Dog))", "word(1,犬) word(2,猫) word(3,Dog)", {1, 3});
}

TEST(Conditions, GlobalTablesServeEveryWorld) {
  expect_best("factor: if word(i,s) & cost(s,x) add [on(i)] * x;",
              "cost(dog,1.5) cost(cat,-1) word(9,dog) >> word(1,dog) word(2,cat) word(3,owl)",
              {"on(1)", 1.5});
}

TEST(Conditions, AListedZeroIsDefined) {
  expect_values("word(i,s) & undefined(w(s))",
                "word(1,dog) word(2,cat) word(3,owl) w(dog)=0 w(cat)=1", {3},
                "weight w: Word -> Double;");
}

TEST(Terms, Arithmetic) {
  expect_term("2 + 3 * 4 - 5 - 1", 8);
  expect_term("7 / 2", 3.5);
  expect_term("min(2, 5) + 10 * max(2, 5) + 100 * abs(2 - 5)", 352);
  expect_term("min(3, inf) + double(2)", 5);
  expect_term("pow(2, 3) + log(10) + exp(1)", 8 + std::log(10) + std::exp(1));
}

TEST(Terms, BinsGiveTheFirstBoundThatIsLargeEnough) {
  const std::vector<std::pair<int, int>> bins = {{0, 0}, {1, 1},   {2, 2},  {5, 2},
                                                 {6, 3}, {-3, -2}, {-9, -3}};
  for (const auto& [value, bin] : bins) {
    expect_values("node(v) & i == bins(0, 1, 5, v)", "node(" + std::to_string(value) + ")", {bin});
  }
}

TEST(Terms, AggregatesRangeOverDistinctValues) {
  const std::string data = "edge(1,2) edge(1,3) edge(4,3) size(1,0.5) size(2,0.5) size(3,-2)";
  expect_term("|j: edge(_,j)|", 2, data);
  expect_term("|i, j: edge(i,j)|", 3, data);
  expect_term("sum(j: edge(_,j), j * j)", 13, data);
  expect_term("sum(i, y: size(i,y), y)", -1, data);
  expect_term("max(y: size(_,y), y) - min(y: size(_,y), y)", 2.5, data);
  expect_term("sum(j: node(j), j) + |j: node(j)|", 0, data);
}

TEST(Terms, AnEmptyMaximumFailsTheCondition) {
  expect_values("node(i) & !(max(j: mark(j), j) != i)", "node(1) node(2)", {1, 2});
  expect_values("node(i) & max(j: edge(i,j), j) < 9", "node(1) node(2) edge(1,5)", {1});
  expect_values("node(i) & !(max(j: edge(i,j), j) != i)",
                "node(1) node(2) node(3) edge(1,5) edge(3,3)", {2, 3});
}

TEST(Terms, AValueThatIsNotFiniteIsAnErrorWithItsFormulaAndBinding) {
  for (const char* scale : {"(1 / x)", "log(x)", "log(x - 1)", "exp(1000 - 999 * x)"}) {
    EXPECT_THAT(
        error_in_solving(concatenate({"factor: if size(i,x) add [on(i)] * ", scale, " * w();"}),
                         "size(3,2) size(47,0) w()=1"),
        AllOf(HasSubstr("example.pml:9"), HasSubstr("finite"), HasSubstr("47")))
        << scale;
  }
}

TEST(Terms, AValueThatIsNotFiniteIsAnErrorInAGlobalFormulaToo) {
  EXPECT_THAT(
      error_in_solving("factor: if size(i,x) add [on(i) & top(i)] * (1 / x);", "size(47,0)"),
      AllOf(HasSubstr("finite"), HasSubstr("47")));
}

TEST(Terms, AConditionGuardsADivisionWhereverItStands) {
  for (const char* condition :
       {"size(i,x) & x != 0 & 1 / x > 0", "1 / x > 0 & size(i,x) & x != 0"}) {
    expect_best(concatenate({"factor: if ", condition, " add [on(i)] * (1 / x);"}),
                "size(1,0) size(2,4)", {"on(2)", 0.25});
  }
}

TEST(Formulas, Connectives) {
  expect_truth_table("on(0) & !on(1)", "00001100");
  expect_truth_table("on(0) || on(1)", "00111111");
  expect_truth_table("on(0) => on(1)", "11110011");
  expect_truth_table("on(0) <=> on(1)", "11000011");
}

TEST(Formulas, Precedence) {
  expect_truth_table("!on(0) & on(1) || on(2)", "01110101");
  expect_truth_table("on(0) || on(1) & on(2)", "00011111");
  expect_truth_table("on(0) || on(1) => on(2)", "11010101");
  expect_truth_table("on(0) <=> on(1) => on(2)", "00101101");
  expect_truth_table("exists i: on(i) & i > 0 => on(0)", "11111111");
}

TEST(Formulas, QuantifiersAndCounts) {
  expect_truth_table("exists i: on(i)", "01111111");
  expect_truth_table("forall i: on(i)", "00000001");
  expect_truth_table("|Int i: on(i)| <= 1", "11101000");
  expect_truth_table("|Int i: on(i)| >= 2", "00010111");
  expect_truth_table("|i: on(i)| == 1", "01101000");
  expect_truth_table("on(0) => |i: !on(i)| == 1", "11110110");
}

TEST(Formulas, AHardImplicationCanMakeALosingAtomTrue) {
  expect_best(kScoreOn + kScoreTop + "factor: top(i) => on(i);", "node(1) wtop(1)=5 won(1)=-1",
              {"on(1) top(1)", 4});
}

TEST(Formulas, ARewardedConjunctionCanMakeLosingAtomsTrue) {
  expect_best(kScoreOn + "factor: if edge(i,j) add [on(i) & on(j)] * 3;",
              "node(1) node(2) node(3) edge(1,2) edge(2,3) won(1)=-1 won(2)=-1 won(3)=-4",
              {"on(1) on(2)", 1});
}

TEST(Formulas, OneLabelAndOneFiller) {
  expect_best(kScoreTag + R"(factor: for Int i if node(i): |Role r: tag(i,r)| <= 1;
                             factor: for Role r: |Int i: tag(i,r)| <= 1;)",
              "node(1) node(2) wtag(1,Ga)=5 wtag(1,Wo)=4 wtag(2,Ga)=3 wtag(2,Wo)=1",
              {"tag(1,Wo) tag(2,Ga)", 7});
}

TEST(Formulas, AcyclicDropsTheCheapestEdgeOfACycleAndEverySelfLoop) {
  expect_best(kScoreLink + "factor: link acyclic;",
              "edge(1,2) edge(2,3) edge(3,1) edge(4,4) "
              "wlink(1,2)=3 wlink(2,3)=1 wlink(3,1)=2 wlink(4,4)=9",
              {"link(1,2) link(3,1)", 5});
}

TEST(Formulas, ContradictoryHardFormulasAreInfeasible) {
  expect_infeasible("factor: if node(i): on(i); factor: |i: on(i)| <= 1;", "node(1) node(2)");
}

TEST(Formulas, AnInfiniteWeightMakesAFormulaHard) {
  expect_best(kScoreOn + "factor: add [on(1)] * inf; factor: add [on(2)] * -inf;",
              "node(1) node(2) won(1)=-1 won(2)=5", {"on(1)", -1});
}

TEST(Formulas, HintsNeverChangeTheBestScore) {
  for (const char* head : {"factor", "factor one[ground-all]", "factor[3]"}) {
    expect_best(concatenate({kScoreOn, head, ": |i: on(i)| <= 1;"}),
                "node(1) node(2) won(1)=1 won(2)=2", {"on(2)", 2});
  }
}

TEST(Existence, AnAtomThatNoFactorNamesIsFalse) {
  expect_infeasible(kScoreOn + "factor: exists i: mark(i) & on(i);", "node(1) mark(2)");
}

TEST(Existence, AnAtomExistsThoughItsWeightIsNotListed) {
  expect_best(kScoreOn + "factor: exists i: on(i);", "node(1)", {"on(1)", 0});
}

TEST(Existence, AFreeIntTakesItsValuesFromAtomsAndCreatesOthers) {
  expect_best("factor: top(j) => tag(j,Ga); factor: link(i,j) => top(j);" + kScoreLink,
              "edge(1,7) wlink(1,7)=1", {"link(1,7) tag(7,Ga) top(7)", 1});
}

TEST(Existence, FreeIntsCreateAtomsUntilNoneIsNew) {
  expect_best("factor: link(i,j) => link(j,i);" + kScoreLink, "edge(1,2) wlink(1,2)=1",
              {"link(1,2) link(2,1)", 1});
}

TEST(Existence, AQuantifiedIntCreatesNoAtom) {
  expect_best(kScoreOn + "factor: on(j) => exists i: link(i,j);" + kScoreLink,
              "node(1) node(2) edge(5,2) won(1)=3 won(2)=3 wlink(5,2)=-1", {"link(5,2) on(2)", 2});
}

TEST(Existence, AQuantifiedIntHasTheSameValuesForEachQuantifiedConstant) {
  expect_best(R"(predicate pick: Role;  hidden: pick;  domain tag(i,Wo) if node(i);
                 factor: add [pick(r)] * 1;
                 factor: forall Role r, i: pick(r) => tag(i,r);)",
              "node(1)", {"pick(Wo) tag(1,Wo)", 1});
}

TEST(Existence, AQuantifiedConstantCreatesAtoms) {
  expect_best("factor: if node(i): |Role r: tag(i,r)| >= 2;", "node(1)",
              {"tag(1,Ga) tag(1,Wo)", 0});
}

TEST(Existence, AnOpenTypeHoldsNoConstantOfAnotherWorld) {
  expect_best(R"(type Word: ... Listed;  weight w: Word -> Double;
                 factor: for Word s add [use(s)] * 1;
                 factor: if word(_,"named") add [use("named")] * 0;)",
              "w(weighed)=0 cost(priced,1) word(1,earlier) >> word(1,own)",
              {"use(Listed) use(named) use(own) use(priced) use(weighed)", 5});
}

TEST(Domains, ExactlyTheirAtomsExistAndRulesUnite) {
  expect_best(R"(domain on(i) if mark(i);  domain on(i + 10) if mark(i);
                 factor: add [on(i)] * 1;  factor: if node(i) add [on(i)] * 5;)",
              "mark(1) node(1) node(2)", {"on(1) on(11)", 7});
}

TEST(Domains, AllowArithmeticOnAFreeInt) {
  expect_best(
      "domain on(i) if node(i); factor: on(i) => on(i + 1); factor: add [on(i)] * 1;"
      "factor: if mark(i) add [!on(i)] * 0.5;",
      "node(1) node(2) mark(1)", {"", 0.5});
}

TEST(Defines, RulesUniteAndHeadsHoldTerms) {
  expect_values("near(i)", "mark(5)", {4, 6},
                "define near(i - 1) if mark(i); define near(i + 1) if mark(i);");
}

TEST(Defines, RecursionIsCompleteBeforeItsNegationIsRead) {
  expect_values("cut(i)", "node(2) node(4) node(5) mark(1) edge(1,2) edge(2,3) edge(3,4) edge(4,2)",
                {5}, R"(define cut(i) if node(i) & !reached(i);
                        define reached(j) if reached(i) & edge(i,j);
                        define reached(i) if mark(i);)");
}

TEST(Variants, WithoutRemovesAllOfThatNameReadSoFar) {
  expect_best(R"(factor old: if node(i) add [on(i)] * 1;  factor old: if node(i): top(i);
                 domain old: on(i) if mark(i);
                 without old;
                 factor old: if node(i) add [on(i)] * 4;)",
              "node(1)", {"on(1)", 4});
}

TEST(Variants, DeclaringAClosedTypeAgainAddsConstants) {
  expect_best("factor: if node(i) add [tag(i,r)] * 1; type Role: Ni;", "node(1)",
              {"tag(1,Ga) tag(1,Ni) tag(1,Wo)", 3});
}

TEST(FixedAtoms, TheRestAreSolvedAroundThem) {
  const std::string formulas = kScoreOn + "factor: |i: on(i)| <= 1;";
  const std::string data = "node(1) node(2) won(1)=1 won(2)=2 ";
  expect_best(formulas, data + "-on(2)", {"on(1)", 1});
  expect_best(formulas, data + "+on(1)", {"on(1)", 1});
  expect_best(formulas, data + "+on(9)", {"on(9)", 0});
  expect_best(formulas, data + "=on()", {"", 0});
  expect_infeasible(formulas, data + "+on(1) +on(2)");
}

TEST(Labels, InferenceReadsNeitherGoldAtomsNorGoldFormulas) {
  expect_best(kScoreOn + "gold: if mark(i): on(i);",
              "node(1) node(2) mark(1) on(1) on(3) "
              "won(1)=-1 won(2)=1",
              {"on(2)", 1});
}

TEST(Labels, TheLossCountsBrokenGroundingsOfGoldFormulas) {
  const Example example(
      kSignature + kScoreOn + "gold: on(i) => mark(i); gold: if mark(i): on(i) * 2;",
      "node(1) node(2) mark(1) mark(3)");
  const Checker checker(example.model, example.worlds[0]);
  ASSERT_EQ(checker.atoms().size(), 2);
  EXPECT_EQ(checker.loss({1, 0}), 2);
  EXPECT_EQ(checker.loss({0, 1}), 5);
}

TEST(Stages, AnEarlierStageIgnoresLaterFormulas) {
  const std::string joint = kScoreOn + kScoreTop + "factor: top(i) => on(i);";
  const std::string data = "node(1) won(1)=-1 wtop(1)=5";
  expect_best(joint + "stage top(i) at 1 if node(i);", data, {"", 0});
  expect_best(joint + "stage top(i) at -1 if node(i);", data, {"on(1) top(1)", 4});
}

TEST(Stages, MayComeFromTheDataAndTheLargestWins) {
  const std::string formulas =
      kScoreOn + "factor: if edge(i,j): !(on(i) & on(j)); stage on(i) at i if node(i);";
  const std::string data = "node(1) node(2) edge(1,2) won(1)=1 won(2)=5";
  expect_best(formulas, data, {"on(1)", 1});
  expect_best(formulas + "stage on(1) at 3 if node(1);", data, {"on(2)", 5});
}

TEST(Stages, AnEarlierChoiceCanLeaveALaterStageInfeasible) {
  expect_infeasible(
      kScoreOn + "factor: top(i) => on(i); factor: top(1); stage top(i) at 1 if node(i);",
      "node(1) won(1)=-1");
}

TEST(Stages, AFixedAtomIsAConstantInEveryStage) {
  expect_best(kScoreOn + "factor: top(i) => on(i); stage top(i) at 1;", "node(1) won(1)=-1 +top(1)",
              {"on(1) top(1)", -1});
}

TEST(Stages, AcyclicHoldsInEachOfThem) {
  expect_best(kScoreLink + "factor: link acyclic; stage link(i,j) at 1 if mark(i);",
              "edge(0,1) edge(1,0) edge(2,0) mark(2) wlink(0,1)=2 wlink(1,0)=1 wlink(2,0)=4",
              {"link(0,1) link(2,0)", 6});
}

TEST(Sets, AndRangesBindOrTest) {
  expect_values("i in {7, -1..1, 3..2}", "", {-1, 0, 1, 7});
  expect_values("edge(j,k) & i in j+1..k", "edge(1,3) edge(2,4) edge(9,5)", {2, 3, 4});
  expect_values("node(i) & !(2 * i in 2..4)", "node(0) node(1) node(2) node(3)", {0, 3});
  expect_values("i in 1..max(j: mark(j), j)", "", {});
  expect_values("i == |j: j in 1..3 & !mark(j)|", "mark(2)", {2});
  expect_best("factor: if node(i) add [on(i)] * i; factor: |i: on(i)| in 1..2;",
              "node(1) node(2) node(3)", {"on(2) on(3)", 5});
}

TEST(Lookups, HoldForSomeValueAndFailWithoutOne) {
  const std::string data =
      "node(1) node(2) node(3) node(4) word(1,A) word(2,B) word(3,A) word(3,B)";
  expect_values("word(i) == A", data, {1, 3});
  expect_values("node(i) & word(i) != A", data, {2, 3});
  expect_values("node(i) & !(word(i) == A)", data, {2, 4});
  expect_values("word(i) == A & word(i) == B", data, {});
  expect_values("node(i) & (word(i) == B || word(i - 3) == A)", data, {2, 3, 4});
  expect_values("i == sum(j: node(j), edge(j))", data + " edge(1,10) edge(1,20) edge(2,10)", {40});
}

TEST(Lookups, InAHiddenAtomAreComputedWithTheCondition) {
  expect_best("factor: if node(i): on(edge(i));", "node(1) node(2) edge(1,5)", {"on(5)", 0});
  expect_best("factor: if node(i) add [on(i)] * -i; factor: exists j: mark(j) & on(edge(j));",
              "node(1) node(2) node(3) mark(7) mark(8) edge(7,2) edge(8,3)", {"on(2)", -2});
  expect_best("factor: if node(i) add [tag(i,r)] * w(i,r); factor: tag(1) == tag(2);",
              "node(1) node(2) w(1,Ga)=1 w(1,Wo)=-1 w(2,Ga)=-2 w(2,Wo)=-3",
              {"tag(1,Ga) tag(2,Ga)", -1});
}

TEST(TextFunctions, ReadAndMakeConstantsOfTheModelAndOfAWorld) {
  const std::string data = "cost(The,1) word(1,The) word(2,THE) word(3,Éclair) word(4,xGa)";
  expect_values("lower(word(i)) == \"the\"", data, {1, 2});
  expect_values("word(i) matches \"\\p{Lu}\\p{Ll}+\" & length(word(i)) > 3", data, {3});
  expect_values("node(i) & !(match(word(i), \"x(.*)\") == Ga)", data + " node(3) node(4)", {3});
  expect_values("length(match(word(i), \"x(.*)\")) == 2", data, {4});
  expect_values("node(i) & !(match(word(i), \"x(.*)\") matches \"G.\")", data + " node(3) node(4)",
                {3});
  expect_best(
      "features for on(i) { w: suffix(lower(word(i)), 2); } factor: if word(i,_) add [on(i)] * -1;",
      data + " w(he)=3 w(ir)=2", {"on(1) on(2) on(3)", 5});
  expect_best("factor: use(lower(word(3))); factor: if word(i,w): tag(i,suffix(w,2));", data,
              {"tag(4,Ga) use(éclair)", 0});
}

TEST(TextFunctions, CannotFeedEachOtherWithoutLimit) {
  EXPECT_THAT(testing::error_of([] {
                return Example(kSignature + "factor: if word(_,w): use(match(w, \".(.*)\"));",
                               "word(1," + std::string(100000, 'a') + ")")
                    .worlds.size();
              }),
              HasSubstr("applied to their own results"));
}

TEST(Order, OfLiteralsChangesNothing) {
  std::vector<std::string> literals = {"!mark(k)", "edge(j,k)", "i == j + 1", "k < i"};
  do {
    expect_values(join(literals, " & "), "edge(1,0) edge(2,9) edge(3,2) edge(4,3) mark(2)", {2, 5});
  } while (std::ranges::next_permutation(literals).found);
}

TEST(Order, OfFormulasChangesNothing) {
  std::vector<std::string> formulas = {"factor: add [top(i)] * -1;", kScoreLink,
                                       "factor: link(i,j) => on(j);", "factor: on(i) => top(i);"};
  std::ranges::sort(formulas);
  do {
    expect_best(join(formulas, "\n"), "edge(1,2) edge(1,3) wlink(1,2)=3 wlink(1,3)=0.5",
                {"link(1,2) on(2) top(2)", 2});
  } while (std::ranges::next_permutation(formulas).found);
}

}  // namespace
}  // namespace kumiko::reference
