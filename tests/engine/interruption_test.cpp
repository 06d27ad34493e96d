// Training that is told to stop keeps exactly what its finished epochs learned.

#include <fmt/core.h>
#include <gtest/gtest.h>

#include <map>
#include <random>

#include "engine/learn/training.h"
#include "tests/engine/reference/example.h"

namespace kumiko::reference {
namespace {

// Noisy, so that every epoch changes the weights.
std::string noisy_worlds() {
  std::mt19937 random(1);
  std::string data;
  for (int world = 0; world < 20; ++world) {
    for (int i = 0; i < 4; ++i) {
      for (int mark = 0; mark < 6; ++mark) data += fmt::format("mark({},{}) ", i, random() % 40);
      if (random() % 2 == 0) data += fmt::format("on({}) ", i);
    }
    if (world < 19) data += ">> ";
  }
  return data;
}

class Stopping : public ::testing::Test {
 protected:
  using Learned = std::map<Value, double>;

  Learned learn(TrainingOptions options, const TrainingHooks& hooks = {}) {
    Example example(R"(predicate on: Int; hidden: on; predicate mark: Int x Int;
                       factor: if mark(i,m) add [on(i)] * w(m);
                       factor: if mark(i,_) add [on(i)] * bias();)",
                    noisy_worlds());
    for (World& world : example.worlds) world.move_constants_to(example.model.vocabulary);
    stop = false;
    options.inference.solver.interruption = Interruption(stop);
    report = train(example.model, example.worlds, options, hooks);
    const Weights& weights = example.model.weights;
    Learned learned{{-1, weights.get(*example.model.program.find_weight("bias"), {}).value_or(0)}};
    weights.for_each(*example.model.program.find_weight("w"),
                     [&](Tuple mark, double value) { learned[mark[0]] = value; });
    return learned;
  }

  TrainingOptions stopping_at_world(int last) {
    return {.keep_if_interrupted = true,
            .progress = [this, last, seen = 0](std::string_view verb, std::size_t) mutable {
              if (verb == "learned from" && ++seen == last) stop = true;
            }};
  }

  std::atomic<bool> stop = false;
  TrainingReport report;
};

TEST_F(Stopping, DropsTheUnfinishedEpochEvenAtItsLastWorld) {
  const Learned two_epochs = learn({.epochs = 2});
  EXPECT_NE(learn({.epochs = 3}), two_epochs);
  for (const int world : {41, 50, 60}) {
    EXPECT_EQ(learn(stopping_at_world(world)), two_epochs);
    EXPECT_TRUE(report.interrupted);
    EXPECT_EQ(report.epochs.size(), 2);
  }
}

TEST_F(Stopping, ThrowsIfThereIsNothingToKeepOrNobodyAsked) {
  EXPECT_THROW(learn(stopping_at_world(10)), Interrupted);
  TrainingOptions options = stopping_at_world(50);
  options.keep_if_interrupted = false;
  EXPECT_THROW(learn(options), Interrupted);
}

TEST_F(Stopping, LbfgsKeepsThePassesOfItsFinishedEpochs) {
  TrainingOptions options{.learner = Learner::lbfgs,
                          .likelihood = {.l2 = 1e-4, .tolerance = 1e-12},
                          .keep_if_interrupted = true};
  const Learned stopped = learn(options, {.on_epoch = [&](const EpochReport&) { stop = true; }});
  EXPECT_TRUE(report.interrupted);
  EXPECT_NE(learn(options), stopped);
  options.likelihood.max_passes = 20;
  EXPECT_EQ(learn(options), stopped);
}

TEST_F(Stopping, UndoesHalfATuning) {
  int calls = 0;
  const auto rising_score = [&] {
    stop = ++calls == 6;
    return calls;
  };
  EXPECT_EQ(learn({.epochs = 2}), learn({.epochs = 2, .tune = "bias", .keep_if_interrupted = true},
                                        {.dev_score = rising_score}));
  EXPECT_EQ(calls, 6);
}

}  // namespace
}  // namespace kumiko::reference
