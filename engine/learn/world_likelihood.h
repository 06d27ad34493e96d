#pragma once

#include <optional>
#include <span>
#include <vector>

#include "engine/learn/example.h"
#include "engine/learn/training.h"
#include "engine/solve/counting/circuit_compiler.h"

namespace kumiko {

// What the likelihood keeps of one world.
struct WorldSums {
  [[nodiscard]] std::size_t bytes() const { return all.bytes() + right.bytes(); }

  Assignment target;  // Of least loss, gates included. Empty if the world has no answer.
  ScoreLayout layout;
  SumCircuit all;
  SumCircuit right;                 // The answers of least loss.
  std::vector<std::uint32_t> best;  // The places that the best of those earns.
};

// Does for one world at a time what Likelihood does for all. Keep one for each thread.
class WorldLikelihood {
 public:
  WorldLikelihood(const Program& program, LatentValues latent)
      : program_(program), latent_(latent) {}

  bool choose_target(const Example& example, const Position& position,
                     std::span<const double> weights, WorldSums& sums);

  // These two need a world with a target.
  double add_gradient(const Example& example, const WorldSums& sums,
                      std::span<const double> weights, std::span<double> gradient);
  void add_curvature(const Example& example, const WorldSums& sums, std::span<const double> weights,
                     std::span<double> curvature);

  // Blames a formula of a world that has a target.
  InputError too_large(const Example& example, const Position& position, const WorldSums& sums);

 private:
  enum class Answers : std::uint8_t { all, right };

  void score(const Example& example, const ScoreLayout& layout, std::span<const double> weights);
  void find_matters(const Grounding& grounding, const ScoreLayout& layout);
  void find_gains(const Example& example, const ScoreLayout& layout);
  void compile(Answers answers, const Example& example, const Position& position, WorldSums& sums);
  bool move_target(const Example& example, WorldSums& sums);

  const Program& program_;
  LatentValues latent_;
  CircuitCompiler compiler_;
  CircuitPass pass_;
  SumCircuit circuit_;
  // By place.
  std::vector<double> scores_;
  std::vector<double> marginals_;
  std::vector<double> matters_;
  std::vector<double> gains_;  // The losses, negated.
  std::vector<std::uint32_t> best_;
};

}  // namespace kumiko
