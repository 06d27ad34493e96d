// The methods for hard components, on networks that are too large to enumerate. They are held
// against GLPK, with which they share only the reduction.

#include <gtest/gtest.h>
#include <tbb/global_control.h>
#include <tbb/task_arena.h>

#include <cmath>

#include "engine/solve/anytime/partitions.h"
#include "engine/solve/anytime/star_cuts.h"
#include "engine/solve/solver.h"
#include "tests/engine/sample_networks.h"

namespace kumiko::samples {
namespace {

constexpr SolverOptions kPassesOnly{
    .search_effort = 0, .elimination_effort = 0, .sequences = false, .uses_glpk = false};

std::vector<Sample> tangled_samples(std::uint32_t seed) {
  return {Generator(seed).grid(6, 3, false), Generator(seed).grid(5, 3, true),
          Generator(seed).matching(7, 120),  Generator(seed).matching(30, 12),
          Generator(seed).clusters(11, 0),   Generator(seed).tree(10),
          Generator(seed).spins(40, 130)};
}

void expect_lawful_and_bounded(const Sample& sample, const Solution& found, double best) {
  ASSERT_TRUE(has_answer(found.status));
  EXPECT_NEAR(sample.score(found.values).value_or(NAN), found.score, 1e-6);
  EXPECT_LE(found.score, best + 1e-6);
  EXPECT_GE(found.bound, best - 1e-6);
}

TEST(Anytime, EachMethodKeepsTheOptimumBetweenScoreAndBound) {
  using Switch = bool SolverOptions::*;
  constexpr Switch kSwitches[] = {&SolverOptions::cycles, &SolverOptions::cores,
                                  &SolverOptions::branching, &SolverOptions::neighbourhoods,
                                  &SolverOptions::annealing};
  for (std::uint32_t seed = 0; seed < 5 && !HasFailure(); ++seed) {
    for (const Sample& sample : tangled_samples(seed)) {
      SCOPED_TRACE(testing::Message()
                   << "seed " << seed << ", " << sample.network.variable_count());
      const Solution best = Solver({.choice = SolverChoice::glpk, .annealing = false})
                                .solve(sample.network, sample.scores);
      ASSERT_EQ(best.status, Status::optimal);
      const Solution proven = Solver(kPassesOnly).solve(sample.network, sample.scores);
      EXPECT_EQ(proven.status, Status::optimal);
      expect_lawful_and_bounded(sample, proven, best.score);
      for (const Switch lone : kSwitches) {
        SolverOptions options = kPassesOnly;
        for (const Switch each : kSwitches) options.*each = each == lone;
        options.work_limit = seed % 2 == 0 ? 3e5 : 5e6;
        expect_lawful_and_bounded(sample, Solver(options).solve(sample.network, sample.scores),
                                  best.score);
      }
    }
  }
}

TEST(Matching, AgreesWithGlpk) {
  for (std::uint32_t seed = 0; seed < 300; ++seed) {
    Generator random(seed);
    Sample sample;
    const std::uint32_t side = 2 + random.below(12);
    std::vector<Literals> groups(2 * side);
    for (std::uint32_t edges = side * (1 + random.below(6)); edges > 0; --edges) {
      const Literal edge = sample.atom(random.weight());
      if (random.below(8) > 0) groups[random.below(side)].push_back(edge);
      if (random.below(8) > 0) groups[side + random.below(side)].push_back(edge);
    }
    for (const Literals& group : groups) {
      if (group.size() > 1)
        random.below(3) > 0 ? sample.exactly_one(group) : sample.at_most_one(group);
    }
    const Solution best =
        Solver({.choice = SolverChoice::glpk}).solve(sample.network, sample.scores);
    const Solution found =
        Solver({.dominance = false, .least_matching = 0}).solve(sample.network, sample.scores);
    ASSERT_EQ(found.status, best.status) << seed;
    if (has_answer(best.status)) expect_lawful_and_bounded(sample, found, best.score);
  }
}

TEST(Anytime, MessagePassingAloneProvesAChain) {
  SolverOptions options = kPassesOnly;
  options.cores = options.branching = options.neighbourhoods = options.annealing = false;
  const Sample sample = Generator(2).chain(200, 6);
  const Solution found = Solver(options).solve(sample.network, sample.scores);
  EXPECT_EQ(found.status, Status::optimal);
  EXPECT_NEAR(found.score, Solver().solve(sample.network, sample.scores).score, 1e-6);
}

TEST(Anytime, ProvesThatPigeonsDoNotFit) {
  Sample sample;
  std::vector<Literals> holes(5);
  for (int pigeon = 0; pigeon < 6; ++pigeon) {
    Literals own;
    for (Literals& hole : holes) hole.push_back(own.emplace_back(sample.atom(0)));
    sample.exactly_one(own);
  }
  for (const Literals& hole : holes) sample.at_most_one(hole);
  EXPECT_EQ(Solver(kPassesOnly).solve(sample.network, sample.scores).status, Status::infeasible);
}

TEST(Anytime, TheNumberOfThreadsChangesNothing) {
  Generator generator(3);
  generator.grid(30, 4, false);
  const Sample sample = generator.matching(20, 3000);
  const tbb::global_control allowed(tbb::global_control::max_allowed_parallelism, 4);
  const auto solve_on = [&](int threads) {
    return tbb::task_arena(threads).execute(
        [&] { return Solution(Solver({.work_limit = 1e8}).solve(sample.network, sample.scores)); });
  };
  const Solution alone = solve_on(1);
  const Solution together = solve_on(4);
  EXPECT_EQ(alone.status, Status::limit_reached);
  EXPECT_EQ(together.values, alone.values);
  EXPECT_EQ(together.bound, alone.bound);
}

TEST(Anytime, ReturnsTheBestLawfulAnswerOfAnyRound) {
  struct Recorder : Holder {
    using Holder::Holder;
    bool add_violated(const Assignment& values) override {
      best = std::max(best, whole->score(values));
      return Holder::add_violated(values);
    }
    const Sample* whole = nullptr;
    std::optional<double> best;
  };
  const Sample sample = Generator(4).clusters(25, 0);
  Recorder recorder(sample, 2);
  recorder.whole = &sample;
  const Solution found = Solver({.work_limit = 3e7, .probing = false})
                             .solve(recorder.known.network, recorder.known.scores, &recorder);
  EXPECT_EQ(found.status, Status::limit_reached);
  EXPECT_NEAR(found.score, recorder.best.value_or(NAN), 1e-6);
}

TEST(Anytime, AnObserverSeesOnlyImprovementAndCanEndTheSearch) {
  struct Follower : SearchObserver {
    void on_progress(double new_score, double new_bound, double /*seconds*/) override {
      EXPECT_GE(new_score, std::exchange(score, new_score));
      EXPECT_LE(new_bound, std::exchange(bound, new_bound));
      has_enough = ++calls >= 4;
    }
    [[nodiscard]] Interruption enough() const override { return Interruption(has_enough); }
    double score = -kInfinity;
    double bound = kInfinity;
    int calls = 0;
    std::atomic<bool> has_enough = false;
  } follower;
  const Sample sample = Generator(1).matching(20, 3000);
  const Solution found = Solver({.observer = &follower}).solve(sample.network, sample.scores);
  EXPECT_EQ(follower.calls, 4);
  EXPECT_EQ(found.status, Status::limit_reached);
  EXPECT_EQ(found.score, follower.score);
  EXPECT_NEAR(sample.score(found.values).value_or(NAN), found.score, 1e-6);
}

TEST(Anytime, MovingMentionsFindsTheBestPartitionOfAFew) {
  for (std::uint32_t seed = 0; seed < 10; ++seed) {
    Sample sample = Generator(seed).clusters(9, 0);
    sample.network.fixed[3] = Fixed::as_false;
    sample.network.fixed[20] = Fixed::as_true;
    ASSERT_TRUE(seems_transitive(sample.relations[0], sample.network));
    PartitionSearch search(sample.relations[0], sample.network, sample.scores);
    Budget budget(20 * search.least_work(), kInfinity, {});
    Assignment values(sample.network.variable_count());
    search.run(budget, values);
    EXPECT_NEAR(sample.score(values).value_or(NAN),
                Solver().solve(sample.network, sample.scores).score, 1e-6)
        << seed;
  }
  EXPECT_FALSE(
      seems_transitive(Generator(0).clusters(9, 0).relations[0], Generator(0).rivals(36).network));
}

TEST(Anytime, StarCutsKeepEveryLawfulAnswer) {
  std::size_t cuts_seen = 0;
  for (std::uint32_t seed = 0; seed < 20; ++seed) {
    const Sample sample = Generator(seed).clusters(6, -0.5);
    Problem problem{.scores = sample.scores.variables};
    for (std::size_t i = 0; i < sample.network.constraints.size(); ++i) {
      problem.literals.add(sample.network.constraints[i]);
      problem.counts.push_back({1, kHard});
    }
    const CountList cuts = find_star_cuts(problem);
    cuts_seen += cuts.size();
    Assignment values(problem.variable_count());
    for (std::uint32_t bits = 0; cuts.size() > 0 && bits < 1U << values.size(); bits += 2) {
      for (std::size_t v = 0; v < values.size(); ++v) values[v] = (bits >> v) & 1;
      if (!sample.score(values)) continue;
      for (std::size_t i = 0; i < cuts.size(); ++i) ASSERT_TRUE(cuts.is_met(i, values)) << seed;
    }
  }
  EXPECT_GT(cuts_seen, 20);
}

}  // namespace
}  // namespace kumiko::samples
