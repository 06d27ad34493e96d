#pragma once

#include <optional>
#include <span>
#include <vector>

#include "engine/learn/blocks.h"
#include "engine/learn/chain.h"
#include "engine/learn/example.h"
#include "engine/learn/training.h"
#include "engine/solve/counting/circuit_compiler.h"

namespace kumiko {

struct Teaching {
  double weight = 1;  // What an unlabelled choice counts, where a labelled one counts 1.
  std::uint64_t seed = 1;
  Interruption interruption;
};

// One factor of a world's likelihood: the sum over its answers of least loss, over the sum of all.
struct Ratio {
  // For each place of the circuits, that in the world's layout. Empty if they are the same.
  std::vector<std::uint32_t> places;
  SumCircuit all;
  SumCircuit right;
  std::vector<std::uint32_t> best;  // The places that the best of the right answers earns.
  // By place, instead of `right`: the probability with which the model is to earn it.
  std::vector<double> wanted;
  double power = 1;
};

// What the likelihood keeps of one world.
struct WorldSums {
  [[nodiscard]] std::size_t bytes() const;

  Assignment target;  // Of least loss, gates included. Empty if the world has no answer.
  ScoreLayout layout;
  std::vector<Ratio> ratios;
  std::optional<Chain> chain;  // In their place.
  bool is_exact = true;
  bool is_shrunk = false;
};

// Does for one world at a time what Likelihood does for all. Keep one for each thread.
class WorldLikelihood {
 public:
  explicit WorldLikelihood(LatentValues latent) : latent_(latent) {}

  bool choose_target(const Example& example, std::span<const double> weights, WorldSums& sums);

  // The rest need a world with a target.

  // Trades its circuits for those of small blocks.
  void shrink(const Example& example, std::span<const double> weights, WorldSums& sums);
  // Does for this world what Likelihood::teach() says.
  bool teach(const Example& example, std::span<const double> weights, const Teaching& teaching,
             WorldSums& sums);
  double add_gradient(const Example& example, const WorldSums& sums,
                      std::span<const double> weights, std::span<double> gradient);
  void add_curvature(const Example& example, const WorldSums& sums, std::span<const double> weights,
                     std::span<double> curvature);

 private:
  enum class Answers : std::uint8_t { all, right };

  void score(const Example& example, const WorldSums& sums, std::span<const double> weights);
  bool choose_in_circuits(const Example& example, std::span<const double> weights, WorldSums& sums);
  std::span<const double> scores_of(const Ratio& ratio);
  void find_matters(const Example& example, const Scores& scores, const ScoreLayout& layout);
  void find_gains(const Example& example, const ScoreLayout& layout);
  bool compile(Answers answers, const Example& example, WorldSums& sums);
  bool add_ratio(const Blocks& blocks, WorldSums& sums);
  bool compile_blocks(const Example& example, const Grounding& grounding,
                      std::size_t most_variables, WorldSums& sums);
  bool is_frozen(const Example& example, const WorldSums& sums);
  void compile_pseudo(const Example& example, std::size_t most_variables, WorldSums& sums);
  bool move_target(const Example& example, WorldSums& sums);
  bool choose_bests(WorldSums& sums);
  double add_excess(const Ratio& ratio, std::span<double> excess);

  LatentValues latent_;
  CircuitCompiler compiler_;
  CircuitPass pass_;
  Chain::Workspace chains_;
  SumCircuit circuit_;
  // By place in the world's layout.
  std::vector<double> scores_;
  std::vector<double> totals_;
  std::vector<double> matters_;
  std::vector<double> gains_;  // The losses, negated.
  // By place of one ratio.
  std::vector<double> own_scores_;
  std::vector<double> marginals_;
  std::vector<std::uint32_t> best_;
};

}  // namespace kumiko
