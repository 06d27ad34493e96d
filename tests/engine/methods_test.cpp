// The methods for particular structures. Each is called by itself, since through the solver another
// method would cover up for one that gives up.

#include <gtest/gtest.h>

#include <cmath>

#include "engine/solve/anytime/short_cycles.h"
#include "engine/solve/methods/part_solver.h"
#include "engine/solve/methods/sequence_search.h"
#include "engine/solve/methods/tableau_search.h"
#include "engine/solve/reduction/reduction.h"
#include "engine/solve/solver.h"
#include "tests/engine/sample_networks.h"

namespace kumiko::samples {
namespace {

// A sample as one problem, from which only propagation has removed anything.
struct Loaded {
  explicit Loaded(Sample from) : sample(std::move(from)), fixed(sample.network.variable_count()) {
    Reduction reduction({.substitution = false});
    is_consistent = reduction.run(sample.network, sample.scores, {}, /*keeps_all=*/true, fixed);
    problem = reduction.problem();
  }

  [[nodiscard]] double score(const Assignment& own) const {
    Assignment values = fixed;
    for (std::size_t v = 0; v < own.size(); ++v) values[problem.origins[v]] = own[v];
    values[variable_of(kFalse)] = 0;
    return sample.score(values).value_or(NAN);
  }

  Sample sample;
  Assignment fixed;
  bool is_consistent;
  Problem problem;
};

Solution by_glpk(const Sample& sample) {
  return Solver({.choice = SolverChoice::glpk}).solve(sample.network, sample.scores);
}

TEST(Sequence, AgreesWithGlpkHoweverTheRunsAreSpelt) {
  for (std::uint32_t seed = 0; seed < 60; ++seed) {
    const Loaded loaded(Generator(seed).runs(3 + seed % 9, 2 + seed % 3));
    Budget budget(1e7, kInfinity, {});
    Assignment values;
    ASSERT_EQ(solve_as_sequence(loaded.problem, budget, values), Outcome::solved) << seed;
    EXPECT_NEAR(loaded.score(values), by_glpk(loaded.sample).score, 1e-6) << seed;
  }
}

TEST(Arborescence, NeedsOneRoundAfterTheFirstCycle) {
  std::size_t with_cycles = 0;
  for (std::uint32_t seed = 0; seed < 200; ++seed) {
    Generator random(seed);
    Sample sample = random.tree(2 + seed % 14);
    for (std::uint32_t i = random.below(sample.network.variable_count()); i > 0; --i) {
      sample.network.fixed[1 + random.below(sample.network.variable_count() - 1)] =
          random.below(40) == 0 ? Fixed::as_true : Fixed::as_false;
    }
    const Solution best = by_glpk(sample);
    const Solution found = Solver().solve(sample.network, sample.scores);
    ASSERT_EQ(found.status, best.status) << seed;
    EXPECT_LE(found.rounds, 2) << seed;
    if (!has_answer(best.status)) continue;
    EXPECT_NEAR(sample.score(found.values).value_or(NAN), best.score, 1e-6) << seed;
    with_cycles += found.rounds - 1;
  }
  EXPECT_GT(with_cycles, 50);
}

TEST(Tableau, KeepsATrueBoundAtEachStopAndEndsWithAProof) {
  std::size_t stops = 0;
  for (std::uint32_t seed = 0; seed < 80; ++seed) {
    SCOPED_TRACE(seed);
    const Loaded loaded(seed % 4 == 0 ? Generator(seed).grid(4, 3, true)
                                      : Generator(seed).packing(40 + seed, 20));
    const Solution best = by_glpk(loaded.sample);
    if (!loaded.is_consistent) continue;
    PartResult result;
    Budget budget;
    PartSolver({}).solve_with_budget(loaded.problem, {}, 0, budget, result);
    const Assignment own = [&] {
      Assignment values;
      for (const std::uint32_t v : loaded.problem.origins) values.push_back(best.values[v]);
      return values;
    }();
    for (; result.is_open(); ++stops) {
      ASSERT_TRUE(result.tableau && !result.tableau->has_ended());
      Budget little(2e4, kInfinity, {});
      result.tableau->run(loaded.problem, little, result);
      if (!has_answer(best.status) || !result.is_open()) continue;
      ASSERT_GE(result.bound, loaded.problem.score(own) - 1e-6);
    }
    ASSERT_EQ(result.outcome, has_answer(best.status) ? Outcome::solved : Outcome::infeasible);
    if (!result.is_feasible()) continue;
    EXPECT_NEAR(loaded.score(result.values), best.score, 1e-6);
  }
  EXPECT_GT(stops, 100);
}

TEST(ShortCycles, KeepEveryAnswerAndItsScore) {
  std::size_t stated = 0;
  for (std::uint32_t seed = 0; seed < 30; ++seed) {
    const Loaded loaded(Generator(seed).spins(9, 20));
    const std::optional<CycleProblem> cycles = state_short_cycles(loaded.problem);
    if (!loaded.is_consistent || !cycles) continue;
    ++stated;
    Assignment values(loaded.problem.variable_count());
    for (std::uint32_t bits = 0; bits < 1U << values.size(); ++bits) {
      for (std::size_t v = 0; v < values.size(); ++v) values[v] = (bits >> v) & 1;
      const Assignment extended = cycles->extend(values);
      ASSERT_EQ(cycles->restrict(extended), values);
      ASSERT_NEAR(std::max(cycles->problem.score(extended), -1e9),
                  std::max(loaded.problem.score(values), -1e9), 1e-9);
    }
  }
  EXPECT_GT(stated, 15);
}

}  // namespace
}  // namespace kumiko::samples
