// Sampled probabilities and samples, against enumeration and closed forms.

#include <gtest/gtest.h>
#include <tbb/global_control.h>

#include <map>

#include "engine/solve/inference.h"
#include "tests/engine/random_programs.h"
#include "tests/engine/reference/dice.h"
#include "tests/engine/sums.h"

namespace kumiko::reference {
namespace {

struct Estimate {
  double probability;
  double error;
};

Estimate estimate_of(const Answer& answer, PredicateId predicate, Tuple atom) {
  const auto& [atoms, probabilities, errors] = answer.marginals.at(predicate);
  std::size_t row = 0;
  while (row < atoms.size() && !std::ranges::equal(atoms[row], atom)) ++row;
  return {probabilities.at(row), errors.empty() ? 0 : errors[row]};
}

Answer answer_of(const Example& example, const InferenceOptions& options) {
  Answer answer;
  Inference(example.model, options).solve(example.worlds[0], answer);
  return answer;
}

// How far sampled probabilities are from the true ones, in their own standard errors.
struct Misses {
  void add(Estimate estimate, double truth) {
    const double miss = std::abs(estimate.probability - truth);
    if (estimate.error == 0) {
      EXPECT_LT(miss, kClose);
      return;
    }
    ++count;
    for (std::size_t times = 0; times < beyond.size(); ++times) {
      beyond[times] += miss > static_cast<double>(times) * estimate.error ? 1 : 0;
    }
    if (miss < 7 * estimate.error) return;
    ++strays;
    EXPECT_LT(miss, largest_stray) << "the true value is " << truth;
  }
  // A normal error is beyond one, two and three of them in 32, 4.6 and 0.27 of 100 cases.
  void expect_honest() const {
    std::printf("%.0f sampled; beyond 1, 2 and 3 errors: %.4f, %.4f, %.4f\n", count,
                beyond[1] / count, beyond[2] / count, beyond[3] / count);
    for (const auto& [times, share] : {std::pair(1, 0.317), {2, 0.0455}, {3, 0.0027}}) {
      EXPECT_LT(beyond[times], share * count + 3 * std::sqrt(share * count)) << times;
    }
    EXPECT_GT(beyond[1], 0.05 * count) << "the errors are needlessly large";
  }

  double largest_stray = 0;
  double count = 0;
  double strays = 0;  // Beyond seven errors.
  std::array<double, 4> beyond{};
};

void compare_with_enumeration(const Example& example, const InferenceOptions& options,
                              Misses& misses, std::size_t most_atoms = kMostAtoms) {
  const Inference inference(example.model, options);
  Answer answer;
  for (const World& world : example.worlds) {
    const Checker checker(example.model, world);
    const std::vector<HiddenAtom>& atoms = checker.atoms();
    if (atoms.empty() || atoms.size() > most_atoms) continue;
    inference.solve(world, answer);
    if (!has_answer(answer.status)) continue;
    const Assignment best = checker.assignment_of(answer.atoms).value();
    std::vector<Scored> answers;
    for (std::size_t i = 0; i < atoms.size(); ++i) {
      if (starts_stage(atoms, i)) answers = stage_answers(checker, best, i);
      const double with_atom =
          log_sum(answers, [&](const Scored& each) { return each.values[i] != 0; });
      misses.add(estimate_of(answer, atoms[i].predicate, atoms[i].arguments),
                 std::exp(with_atom - log_sum(answers)));
    }
    ASSERT_EQ(answer.samples.size(), options.samples);
    if (answer.summation.value().precision == Precision::exact &&
        answer.status == Status::optimal) {
      EXPECT_NEAR(answer.summation->log_partition, log_sum(all_answers(checker)), kClose);
    }
    for (const RunnerUp& sample : answer.samples) {
      const Assignment values = checker.assignment_of(sample.atoms).value();
      ASSERT_TRUE(checker.is_feasible(values));
      EXPECT_NEAR(sample.score, checker.score(values), kClose);
    }
  }
}

// Short chains now and then miss a rare state, and so understate their error. Longer ones must not.
TEST(Sampling, RandomProgramsMissAsOftenAsTheirErrorsPromise) {
  Misses misses{.largest_stray = 1};
  std::uint64_t seed = 0;
  for_each_random_example(600, [&](const Example& example) {
    compare_with_enumeration(example, {.marginals = true, .samples = 3}, misses);
    InferenceOptions options{
        .marginals = true, .samples = 9, .sampling = {.seed = ++seed, .is_forced = true}};
    const double strays_before = misses.strays;
    compare_with_enumeration(example, options, misses);
    if (misses.strays == strays_before) return;
    Misses of_longer_chains{.largest_stray = 0.01};
    options.sampling.standard_error = 0.0003;
    compare_with_enumeration(example, options, of_longer_chains);
  });
  std::printf("%.0f beyond 7 errors\n", misses.strays);
  EXPECT_LT(misses.strays, misses.count / 1000);
  EXPECT_GT(misses.count, 1000);
  misses.expect_honest();
}

TEST(Sampling, FormulasThatAreNeverGroundedStillCount) {
  Misses misses;
  std::uint64_t seed = 0;
  for_each_random_example(400, [&](const Example& example) {
    const SamplingOptions sampling{.seed = ++seed, .standard_error = 0.02, .most_groundings = 0};
    compare_with_enumeration(example, {.marginals = true, .samples = 3, .sampling = sampling},
                             misses);
  });
  EXPECT_GT(misses.count, 100);
  misses.expect_honest();
}

constexpr std::string_view kPairs = "predicate link: Int x Int; hidden: link;";
constexpr std::string_view kOrderedPartition = R"(
    domain link(a,b) if node(a) & node(b) & a < b;
    factor: if node(a) & node(b) & node(c) & a < b & b < c: link(a,b) & link(b,c) => link(a,c);
    factor: if node(a) & node(b) & node(c) & a < b & b < c: link(a,b) & link(a,c) => link(b,c);
    factor: if node(a) & node(b) & node(c) & a < b & b < c: link(a,c) & link(b,c) => link(a,b);)";
constexpr std::string_view kTransitive = R"(
    domain link(a,b) if node(a) & node(b);
    factor: if node(a) & node(b) & node(c): link(a,b) & link(b,c) => link(a,c);)";
constexpr std::string_view kTotalOrder = R"(
    domain link(a,b) if node(a) & node(b) & a != b;
    factor: if node(a) & node(b) & node(c) & a != c: link(a,b) & link(b,c) => link(a,c);
    factor: if node(a) & node(b) & a < b: link(a,b) <=> !link(b,a);)";
constexpr std::string_view kSymmetric = "factor: if node(a) & node(b): link(a,b) => link(b,a);";
constexpr std::string_view kPermutation = R"(
    domain link(a,b) if node(a) & node(b);
    factor: if node(a): |b: link(a,b)| == 1;
    factor: if node(b): |a: link(a,b)| == 1;)";
constexpr std::string_view kOneTree = R"(
    domain link(h,m) if node(h) & node(m) & m > 1 & h != m;
    factor: for Int m if node(m) & m > 1: |h: link(h,m)| == 1;
    factor: |m: link(1,m)| == 1;
    factor: link acyclic;)";
constexpr std::string_view kUneven =
    "factor: if node(a) & node(b) add [link(a,b)] * (double(a * b - 2 * b) / 4 - 0.7);";

template <class... Parts>
std::string joined(const Parts&... parts) {
  return (std::string(parts) + ...);
}

TEST(Sampling, StructuresThatNoSingleChangeCanLeaveAgreeWithEnumeration) {
  const std::string partition = joined(kPairs, kOrderedPartition, kUneven);
  const std::vector<std::pair<std::string, std::string>> worlds = {
      {partition, numbered("node", 6)},
      {partition, numbered("node", 6) + " +link(1,4) -link(2,3)"},
      {partition + "factor: add [link(1,2) & link(3,4)] * 2; factor: |a: link(a,5)| <= 2;",
       numbered("node", 5)},
      {partition + "predicate on: Int; hidden: on; domain on(a) if node(a);"
                   "factor: if node(a) & node(b) & a < b: link(a,b) <=> (on(a) <=> on(b));",
       numbered("node", 4)},
      {joined(kPairs, kTransitive, kSymmetric, kUneven), numbered("node", 4)},
      {joined(kPairs, kTransitive, kUneven), numbered("node", 4)},
      {joined(kPairs, kPermutation, kUneven), numbered("node", 4)},
      {joined(kPairs, kTotalOrder, kUneven), numbered("node", 4)},
      {joined(kPairs, kTotalOrder, kUneven, "factor: add [link(1,2) & link(4,3)] * 1.5;"),
       numbered("node", 4) + " +link(3,1)"},
      {joined(kPairs, kOneTree, kUneven), numbered("node", 5)},
      {joined(kPairs, kUneven, "domain link(a,b) if node(a) & node(b); factor: link acyclic;"),
       numbered("node", 4)},
      {joined(kPairs, kUneven,
              "domain link(a,b) if node(a) & node(b);"
              "factor: if node(a): |b: link(a,b)| == 2; factor: if node(b): |a: link(a,b)| == 2;"),
       numbered("node", 4)}};
  Misses misses;
  for (const auto& [formulas, data] : worlds) {
    SCOPED_TRACE(formulas);
    const Example example(formulas, data);
    compare_with_enumeration(example, {.marginals = true, .samples = 20}, misses, 16);
    for (std::uint64_t seed = 1; seed <= 2; ++seed) {
      const SamplingOptions sampling{.seed = seed, .standard_error = 0.007, .is_forced = true};
      compare_with_enumeration(example, {.marginals = true, .samples = 20, .sampling = sampling},
                               misses, 16);
    }
  }
  misses.expect_honest();
}

TEST(Sampling, TreesWithLabelledArcsAreSummedExactly) {
  const std::string arcs = R"(
      type Label: Subject, Object;
      predicate arc: Int x Int x Label;  hidden: arc;
      domain arc(h,m,l) if node(h) & node(m) & m > 1 & h != m;
      factor: if node(h) & node(m) add [arc(h,m,Subject)] * (double(h * m - 2 * m) / (40 + h * h));
      factor: if node(h) & node(m) add [arc(h,m,Object)] * (1 / double(h + 2 * m));
      factor: for Int m if node(m) & m > 1: |h, l: arc(h,m,l)| == 1;)";
  const std::string links = joined(kPairs, R"(
      domain link(h,m) if node(h) & node(m) & m > 1 & h != m;
      factor: if node(h) & node(m): link(h,m) <=> exists l: arc(h,m,l);
      factor: link acyclic;)");
  const std::string one_head = "factor: for Int m if node(m) & m > 1: |h: link(h,m)| == 1;";
  // The same trees without labels, where an arc weighs as much as its two labels together.
  const std::string plain = joined(kPairs, R"(
      domain link(h,m) if node(h) & node(m) & m > 1 & h != m;
      factor: if node(h) & node(m) add [link(h,m)] *
        log(exp(double(h * m - 2 * m) / (40 + h * h)) + exp(1 / double(h + 2 * m)));
      factor: link acyclic;)",
                                   one_head);
  std::vector<double> log_totals;
  for (const std::string& formulas : {plain, plain + "factor: |m: link(1,m)| == 1;"}) {
    const Answer answer = answer_of(Example(formulas, numbered("node", 14)), {.marginals = true});
    log_totals.push_back(answer.summation.value().log_partition);
  }
  std::size_t spelling = 0;
  for (const std::string& formulas :
       {joined(arcs, "factor: arc acyclic;"),
        joined(arcs, "factor: arc acyclic; factor: |m, l: arc(1,m,l)| == 1;"),
        joined(arcs, links, one_head),
        joined(arcs, links, one_head, "factor: |m: link(1,m)| == 1;"), joined(arcs, links),
        joined(arcs, links, "factor: |m: link(1,m)| == 1;")}) {
    SCOPED_TRACE(formulas);
    Misses misses;
    compare_with_enumeration(Example(formulas, numbered("node", 3)),
                             {.marginals = true, .samples = 5}, misses, 12);
    EXPECT_EQ(misses.count, 0);
    const Answer large = answer_of(Example(formulas, numbered("node", 14)), {.marginals = true});
    EXPECT_EQ(large.summation.value().precision, Precision::exact);
    // Every second spelling has just one arc from the root.
    EXPECT_NEAR(large.summation->log_partition, log_totals[spelling++ % 2], kClose);
  }
}

TEST(Sampling, WholeAnswersComeAsOftenAsTheModelSays) {
  constexpr int kSamples = 4000;
  // The second has scores for cycles that defeat Wilson's walks.
  for (const std::string& formulas :
       {joined(kPairs, kOneTree, kUneven),
        joined(kPairs, kOneTree, kUneven,
               "factor: add [link(3,4)] * 9; factor: add [link(4,3)] * 9;"),
        joined(kPairs, kPermutation, kUneven)}) {
    const Example example(formulas, numbered("node", 4));
    const Checker checker(example.model, example.worlds[0]);
    const std::vector<Scored> answers = all_answers(checker);
    for (const bool is_forced : {false, true}) {
      std::map<Assignment, int> counts;
      for (const RunnerUp& sample :
           answer_of(example, {.samples = kSamples, .sampling = {.is_forced = is_forced}})
               .samples) {
        ++counts[checker.assignment_of(sample.atoms).value()];
      }
      for (const auto& [values, score] : answers) {
        const double expected = kSamples * std::exp(score - log_sum(answers));
        EXPECT_NEAR(counts[values], expected, 4.5 * std::sqrt(expected) + 2) << formulas;
      }
    }
  }
}

void expect_sampled(const Answer& answer, PredicateId predicate, std::vector<Value> atom,
                    double truth) {
  EXPECT_EQ(answer.summation.value().precision, Precision::sampled);
  EXPECT_LE(answer.summation->largest_error, 0.01);
  EXPECT_NEAR(estimate_of(answer, predicate, atom).probability, truth, 0.02);
}

PredicateId id_of(const Example& example, std::string_view name) {
  return example.model.program.find_predicate(name).value();
}

TEST(Sampling, PermutationsThatLikeFixedPointsFollowTheRencontresNumbers) {
  constexpr int kSize = 24;
  const Example example(joined(kPairs, kPermutation, "factor: if node(a) add [link(a,a)] * 2;"),
                        numbered("node", kSize));
  // With w for each fixed point, the total is n! times the sum of (w - 1)^k / k! up to n.
  const auto share = [](int size) {
    double total = 0;
    for (int k = 0; k <= size; ++k) total += std::pow(std::exp(2) - 1, k) / std::tgamma(k + 1);
    return total;
  };
  expect_sampled(answer_of(example, {.marginals = true}), id_of(example, "link"), {3, 3},
                 std::exp(2) * share(kSize - 1) / (kSize * share(kSize)));
}

TEST(Sampling, RankingsFollowMallowsModel) {
  constexpr int kSize = 14;
  const Example example(
      joined(kPairs, kTotalOrder, "factor: if node(a) & node(b) & a > b add [link(a,b)] * -0.2;"),
      numbered("node", kSize));
  // With q for each inversion, two nodes that are d apart keep their order with h(d + 1) - h(d).
  const auto h = [](double k) { return k / (1 - std::exp(-0.2 * k)); };
  const Answer answer = answer_of(example, {.marginals = true});
  for (const int last : {2, 6, kSize}) {
    expect_sampled(answer, id_of(example, "link"), {1, last}, h(last) - h(last - 1));
  }
}

// Scores of whole rows and columns change no probability, but they mislead a repair.
TEST(Sampling, PermutationsIgnoreLargeScoresOfColumns) {
  constexpr int kSize = 20;
  const Example example(
      joined(kPairs, kPermutation, "factor: if node(a) & node(b) add [link(a,b)] * double(4 * b);"),
      numbered("node", kSize));
  const Answer answer = answer_of(example, {.marginals = true});
  for (const int row : {1, 9, kSize}) {
    expect_sampled(answer, id_of(example, "link"), {row, 4}, 1.0 / kSize);
  }
}

// Each slot takes one filler, and the best ways to fill them differ in several slots at once.
TEST(Sampling, SlotsThatSwapTheirFillersMissAsOftenAsTheirErrorsPromise) {
  const Example example(joined(kPairs, R"(
      predicate used: Int;  hidden: used;  domain used(b) if node(b);
      domain link(a,b) if node(a) & node(b);
      factor: if node(a): |b: link(a,b)| <= 1;
      factor: if node(b): used(b) <=> exists a: link(a,b);
      factor: if node(b) add [used(b)] * double(2 + b);
      factor: if node(a) & node(b) add [link(a,b)] * (double(a * b) / 5 - 1);
      factor: if node(b) add [used(b) & !link(1,b)] * 0.5;)"),
                        numbered("node", 3));
  Misses misses;
  for (std::uint64_t seed = 1; seed <= 60; ++seed) {
    const InferenceOptions options{.marginals = true,
                                   .sampling = {.seed = seed, .is_forced = true}};
    compare_with_enumeration(example, options, misses, 12);
  }
  misses.expect_honest();
}

TEST(Sampling, TheOptionsOfAChoiceAddUpToOne) {
  const Example example(joined(kPairs, kUneven, R"(
      domain link(a,b) if node(a) & node(b);
      factor: if node(a): |b: link(a,b)| == 1;
      factor: if node(a) & node(b) & node(c) & a < c add [link(a,b) & link(c,b)] * -1;)"),
                        numbered("node", 4));
  const Answer answer = answer_of(example, {.marginals = true, .sampling = {.is_forced = true}});
  for (Value row = 1; row <= 4; ++row) {
    double total = 0;
    for (Value column = 1; column <= 4; ++column) {
      total += estimate_of(answer, id_of(example, "link"), std::array{row, column}).probability;
    }
    EXPECT_NEAR(total, 1, kClose);
  }
}

// `score(k)` is that of k switches being on.
double share_switched_on(int size, const std::function<double(double)>& score) {
  double total = 0;
  double on = 0;
  for (int k = 0; k <= size; ++k) {
    const double weight = std::exp(score(k) - std::lgamma(k + 1) - std::lgamma(size - k + 1));
    total += weight;
    on += weight * k / size;
  }
  return on / total;
}

TEST(Sampling, AMagnetIsSeenInBothItsStates) {
  const Example example(joined(kSwitches, R"(
      factor: if node(i) & node(j) & i < j add [on(i) <=> on(j)] * 0.2;
      factor: if node(i) add [on(i)] * 0.02;)"),
                        numbered("node", 36));
  expect_sampled(answer_of(example, {.marginals = true}), id_of(example, "on"), {7},
                 share_switched_on(36, [](double k) { return 0.02 * k - 0.2 * k * (36 - k); }));
}

// Nearly all switches are on, or nearly none. One more is always off, so that not all can flip at
// once.
const std::string& two_modes() {
  static const std::string text = joined(kSwitches, R"(
      factor: if node(i) & node(j) & node(k) & i < j & j < k add [on(i) & on(j) & on(k)] * 0.09;
      factor: if node(i) add [on(i)] * -3.15;
      factor: add [on(1) & on(99)] * -1;  factor: add [on(99)] * -50;  domain on(99);)");
  return text;
}

TEST(Sampling, TemperingCrossesWhatNoMoveCan) {
  const Example example(two_modes(), numbered("node", 16));
  const auto score = [](double k) { return 0.015 * k * (k - 1) * (k - 2) - 3.15 * k; };
  const Answer answer = answer_of(
      example, {.marginals = true, .sampling = {.standard_error = 0.03, .is_forced = true}});
  const auto [probability, error] =
      estimate_of(answer, id_of(example, "on"), std::vector<Value>{7});
  EXPECT_LT(error, 0.05);
  EXPECT_NEAR(probability, share_switched_on(16, score), 3 * error);
}

TEST(Sampling, ChainsThatStayInTheirModesAreReported) {
  const Example example(two_modes(), numbered("node", 16));
  const Answer answer = answer_of(
      example,
      {.marginals = true, .sampling = {.work_limit = 3e6, .work_per_size = 0, .is_forced = true}});
  EXPECT_EQ(answer.summation.value().precision, Precision::chains_disagree);
}

TEST(Sampling, ATimeLimitKeepsTheEstimatesSoFar) {
  const Example example(two_modes(), numbered("node", 16));
  const Answer answer =
      answer_of(example, {.solver = {.time_limit = 2},
                          .marginals = true,
                          .samples = 2,
                          .sampling = {.standard_error = 1e-9, .is_forced = true}});
  EXPECT_GE(answer.summation.value().precision, Precision::limit_reached);
  EXPECT_EQ(answer.samples.size(), 2);
}

TEST(Sampling, PartitionsFollowTheBellNumbers) {
  constexpr int kSize = 70;
  const Example example(joined(kPairs, kOrderedPartition), numbered("node", kSize));
  const auto bell = [](int size) {
    double total = 0;
    for (int k = 1; k < 200; ++k) total += std::exp(size * std::log(k) - std::lgamma(k + 1));
    return total;
  };
  // No formula may be grounded whole.
  expect_sampled(answer_of(example, {.marginals = true, .sampling = {.most_groundings = 10}}),
                 id_of(example, "link"), {3, 9}, bell(kSize - 1) / bell(kSize));
}

TEST(Sampling, TheSeedDecidesAndTheThreadsDoNot) {
  const Example example(dense_formulas() + "factor: if node(i) add [on(i)] * -8;",
                        numbered("node", 40));
  const auto run = [&](int threads, std::uint64_t seed) {
    const tbb::global_control limit(tbb::global_control::max_allowed_parallelism, threads);
    const Answer answer =
        answer_of(example, {.marginals = true, .samples = 9, .sampling = {.seed = seed}});
    const Marginals& marginals = answer.marginals[id_of(example, "on")];
    return std::tuple(marginals.probabilities, marginals.errors,
                      example.spell({.atoms = answer.samples.back().atoms}));
  };
  EXPECT_EQ(run(1, 1), run(4, 1));
  EXPECT_NE(run(1, 1), run(1, 2));
}

}  // namespace
}  // namespace kumiko::reference
