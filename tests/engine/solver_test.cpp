#include "engine/solve/solver.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <optional>

#include "tests/engine/sample_networks.h"

namespace kumiko::samples {
namespace {

// Between them these reach each method with and without each reduction.
std::vector<Solver> exact_solvers() {
  std::vector<Solver> solvers;
  solvers.emplace_back(SolverOptions{});
  solvers.emplace_back(SolverOptions{.choice = SolverChoice::glpk});
  solvers.emplace_back(
      SolverOptions{.substitution = false, .cliques = false, .probing = false, .reuse = false});
  solvers.emplace_back(SolverOptions{.dominance = false, .elimination_effort = 0});
  solvers.emplace_back(
      SolverOptions{.substitution = false, .dominance = false, .search_effort = 0});
  solvers.emplace_back(SolverOptions{.search_effort = 1, .elimination_effort = 0});
  solvers.emplace_back(SolverOptions{
      .dominance = false, .search_effort = 0, .elimination_effort = 0, .uses_glpk = false});
  // GLPK with and without the tableau, and then each method that would take some of its cases.
  constexpr SolverOptions kPlain{.dominance = false,
                                 .search_effort = 0,
                                 .elimination_effort = 0,
                                 .sequences = false,
                                 .trees = false,
                                 .tableaus = false};
  solvers.emplace_back(kPlain);
  for (const auto method :
       {&SolverOptions::tableaus, &SolverOptions::sequences, &SolverOptions::trees}) {
    SolverOptions options = kPlain;
    options.*method = true;
    options.least_matching = method == &SolverOptions::trees ? 0 : options.least_matching;
    solvers.emplace_back(options);
  }
  return solvers;
}

// The reported score must be the answer's own, with all that was held back.
Solution solve_and_check(Solver& solver, const Sample& sample, std::size_t step) {
  Holder holder(sample, std::max<std::size_t>(step, 1));
  Solution solution = step == 0 ? solver.solve(sample.network, sample.scores)
                                : solver.solve(holder.known.network, holder.known.scores, &holder);
  if (has_answer(solution.status)) {
    EXPECT_NEAR(sample.score(solution.values).value_or(NAN), solution.score, 1e-6);
    EXPECT_GE(solution.bound, solution.score);
  }
  return solution;
}

void expect_optimum(std::vector<Solver>& solvers, const Sample& sample, std::size_t step,
                    std::optional<double> best) {
  for (std::size_t s = 0; s < solvers.size(); ++s) {
    const Solution solution = solve_and_check(solvers[s], sample, step);
    ASSERT_EQ(solution.status, best ? Status::optimal : Status::infeasible) << "solver " << s;
    EXPECT_NEAR(best.value_or(solution.score), solution.score, 1e-6) << "solver " << s;
  }
}

std::uint32_t sample_count(std::uint32_t usual) {
  const char* const factor = std::getenv("KUMIKO_TEST_SCALE");
  return factor == nullptr ? usual : usual * std::stoul(factor);
}

TEST(Solver, MatchesEnumeration) {
  std::vector<Solver> solvers = exact_solvers();
  for (std::uint32_t seed = 0; seed < sample_count(600) && !HasFailure(); ++seed) {
    SCOPED_TRACE(seed);
    const Sample sample = Generator(seed).small();
    expect_optimum(solvers, sample, seed % 3, sample.best_score());
  }
}

// Some of these cannot finish a proof, so they are held to their bounds.
TEST(Solver, EachMethodForHardComponentsKeepsTheOptimumWithinItsBound) {
  constexpr std::array kMethods{
      &SolverOptions::uses_glpk,    &SolverOptions::cycles,          &SolverOptions::cores,
      &SolverOptions::branching,    &SolverOptions::neighbourhoods,  &SolverOptions::annealing,
      &SolverOptions::grounds_rest, &SolverOptions::message_passing, &SolverOptions::partitions};
  std::vector<Solver> solvers;
  for (const auto lone : kMethods) {
    SolverOptions options{.work_limit = 3e6,
                          .dominance = false,
                          .search_effort = 0,
                          .elimination_effort = 0,
                          .sequences = false};
    for (const auto each : kMethods) options.*each = each == lone;
    options.message_passing = lone != &SolverOptions::annealing;
    solvers.emplace_back(options);
  }
  solvers.emplace_back(SolverOptions{
      .seeks_proof = false, .search_effort = 0, .elimination_effort = 0, .uses_glpk = false});
  for (std::uint32_t seed = 0; seed < sample_count(120) && !HasFailure(); ++seed) {
    const Sample sample = seed % 3 == 0   ? Generator(seed).spins(11, 30)
                          : seed % 3 == 1 ? Generator(seed).clusters_with_factors(6)
                                          : Generator(seed).small();
    const std::optional<double> best = sample.best_score();
    for (std::size_t s = 0; best && s < solvers.size(); ++s) {
      SCOPED_TRACE(testing::Message() << "seed " << seed << ", solver " << s);
      const Solution solution = solve_and_check(solvers[s], sample, seed / 3 % 3);
      ASSERT_TRUE(has_answer(solution.status));
      EXPECT_GE(solution.bound, *best - 1e-6);
    }
  }
}

// Tries each head for each word of Generator::tree().
std::optional<double> best_tree_score(const Sample& sample, std::uint32_t words) {
  std::optional<double> best;
  const auto count = static_cast<std::uint32_t>(std::pow(words + 1, words));
  Assignment values;
  for (std::uint32_t code = 0; code < count; ++code) {
    values.assign(sample.network.variable_count(), 0);
    for (std::uint32_t word = 0, rest = code; word < words; ++word, rest /= words + 1) {
      values[1 + word * (words + 1) + rest % (words + 1)] = 1;
    }
    best = std::max(best, sample.score(values));
  }
  return best;
}

TEST(Solver, TreesWithOtherFactorsMatchEnumeration) {
  constexpr SolverOptions kBranching{.search_effort = 0,
                                     .elimination_effort = 0,
                                     .uses_glpk = false,
                                     .cycles = false,
                                     .cores = false,
                                     .neighbourhoods = false,
                                     .annealing = false};
  std::vector<Solver> solvers;
  solvers.emplace_back(
      SolverOptions{.search_effort = 0, .elimination_effort = 0, .uses_glpk = false});
  for (const bool subtrees : {false, true}) {
    SolverOptions options = kBranching;
    options.subtrees = subtrees;
    solvers.emplace_back(options);
  }
  for (std::uint32_t seed = 0; seed < sample_count(60) && !HasFailure(); ++seed) {
    SCOPED_TRACE(seed);
    const Sample sample = Generator(seed).tree_with_factors(5, 200);
    const std::optional<double> best = best_tree_score(sample, 5);
    expect_optimum(solvers, sample, 0, best);
    if (!best) continue;
    SolverOptions brief = kBranching;
    brief.work_limit = 2e5 + 1e4 * (seed % 60);
    EXPECT_GE(Solver(brief).solve(sample.network, sample.scores).bound, *best - 1e-6);
  }
}

TEST(Solver, MethodsAgreeOnLargerNetworks) {
  std::vector<Solver> solvers = exact_solvers();
  for (std::uint32_t seed = 0; seed < sample_count(6) && !HasFailure(); ++seed) {
    SCOPED_TRACE(seed);
    for (const Sample& sample :
         {Generator(seed).roles(4, 5, 3), Generator(seed).chain(20, 5), Generator(seed).tree(12),
          Generator(seed).rivals(60), Generator(seed).clusters(10, -0.5),
          Generator(seed).runs(12, 4), Generator(seed).packing(50, 14),
          Generator(seed).matching(5, 30)}) {
      expect_optimum(solvers, sample, seed % 2, solve_and_check(solvers[0], sample, 0).score);
    }
  }
}

TEST(Solver, WithoutBudgetGivesLawfulAnswersAndTrueBounds) {
  Solver solver({.choice = SolverChoice::glpk, .work_limit = 0});
  for (std::uint32_t seed = 0; seed < sample_count(200) && !HasFailure(); ++seed) {
    SCOPED_TRACE(seed);
    const Sample sample = Generator(seed).small();
    const std::optional<double> best = sample.best_score();
    const Solution solution = solve_and_check(solver, sample, seed % 3);
    ASSERT_EQ(has_answer(solution.status), best.has_value());
    EXPECT_GE(solution.bound + 1e-9, best.value_or(solution.bound));
  }
}

TEST(Solver, EndsAHopelessWorldTheSameWayEachTime) {
  const Sample sample = Generator(1).clusters(30, 0);
  Solver solver({.work_limit = 3e7});
  const Solution first = solve_and_check(solver, sample, 1);
  EXPECT_EQ(first.status, Status::limit_reached);
  EXPECT_GT(first.score, 0);
  EXPECT_GT(first.bound, first.score);
  EXPECT_EQ(solve_and_check(solver, sample, 1).values, first.values);
}

TEST(Solver, StopsAtTheTimeLimit) {
  Solver solver({.time_limit = 0.01});
  const Status status = solve_and_check(solver, Generator(1).clusters(40, 0), 1).status;
  // A slow machine may not get as far as a first answer.
  EXPECT_TRUE(status == Status::limit_reached || status == Status::unsolved);
}

TEST(Solver, KeepsACostlyAtomThatABetterOneNeeds) {
  Sample sample;
  const Literal premise = sample.atom(5);
  sample.imply(premise, sample.atom(-1));
  EXPECT_EQ(Solver().solve(sample.network, sample.scores).values, (Assignment{0, 1, 1}));
}

TEST(Solver, SolvesAnEmptyNetworkUnlessItIsContradictory) {
  Sample sample;
  Solver solver;
  EXPECT_EQ(solver.solve(sample.network, sample.scores).status, Status::optimal);
  sample.network.contradictory = true;
  EXPECT_EQ(solver.solve(sample.network, sample.scores).status, Status::infeasible);
}

// In fixed point, with 60 bits after it.
__int128 exact_score(const Sample& sample, const Assignment& values) {
  __int128 total = 0;
  const auto earn = [&](bool is_earned, double score) {
    if (is_earned) total += static_cast<__int128>(score * 0x1p60);
  };
  for (std::size_t v = 0; v < values.size(); ++v) earn(values[v] != 0, sample.scores.variables[v]);
  for (std::size_t i = 0; i < sample.network.pairs.size(); ++i) {
    const auto [first, second] = sample.network.pairs[i];
    earn(holds(first, values) && holds(second, values), sample.scores.pairs[i]);
  }
  return total;
}

// Each score becomes 1, 2 or 3 times a power of ten, or such a number with 1e-9 added.
void spread_scores(Sample& sample, std::uint32_t seed) {
  Generator random(seed);
  const std::uint32_t stride = std::array{1, 6, 9, 18, 19}[seed % 5];
  for (std::vector<double>* part : {&sample.scores.variables, &sample.scores.pairs}) {
    for (double& score : *part) {
      const double power = stride > 18 ? 0 : stride * random.below(18 / stride + 1) - 9.0;
      if (score != 0) score = std::copysign(1 + random.below(3), score) * std::pow(10, power);
      if (score != 0 && stride > 18) score += 1e-9 * random.below(3);
    }
  }
}

TEST(Solver, NoMethodBeatsAnOptimumWithScoresOfAnySize) {
  std::vector<Solver> solvers = exact_solvers();
  for (std::uint32_t seed = 0; seed < sample_count(10) && !HasFailure(); ++seed) {
    SCOPED_TRACE(seed);
    for (Sample sample : {Generator(seed).roles(3, 3, 3), Generator(seed).chain(12, 3),
                          Generator(seed).rivals(70), Generator(seed).clusters(6, 0)}) {
      spread_scores(sample, seed);
      std::vector<Solution> solutions;
      solutions.reserve(solvers.size());
      for (Solver& solver : solvers)
        solutions.push_back(solver.solve(sample.network, sample.scores));
      for (const Solution& claim : solutions) {
        ASSERT_TRUE(has_answer(claim.status));
        for (const Solution& rival : solutions) {
          const __int128 lead =
              exact_score(sample, rival.values) - exact_score(sample, claim.values);
          const double allowed =
              claim.status == Status::optimal ? 5e-10 : claim.bound - claim.score + 1e-3;
          ASSERT_LT(static_cast<double>(lead) / 0x1p60, allowed);
        }
      }
    }
  }
}

}  // namespace
}  // namespace kumiko::samples
