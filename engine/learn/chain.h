#pragma once

// A fully labelled world that is a sequence of choices, in which only neighbours share weights. Its
// sums are those of chain_pass.h. That takes a fraction of a circuit's time, chiefly as links that
// use the same weights share one table of scores.

#include <optional>
#include <span>
#include <vector>

#include "engine/learn/example.h"
#include "engine/solve/counting/score_layout.h"
#include "engine/solve/dense/chain_pass.h"

namespace kumiko {

class Chain {
 public:
  // Keep one for each thread.
  struct Workspace {
    ChainPass pass;
    std::vector<double> scores;  // By cell.
    std::vector<double> marginals;
  };

  // Nothing if the example has another shape.
  [[nodiscard]] static std::optional<Chain> of(const Example& example);

  // Its places are the world's variables and then the cells of the tables, which count as pairs.
  ScoreLayout layout;
  FeatureRows features;
  std::vector<std::uint32_t> gold;  // The places that the gold earns, as often as it does.

  // Returns the logarithm of the partition function, and writes how often each place is expected
  // to be earned into `marginals`, which must hold zeros.
  double find_marginals(std::span<const double> scores, std::span<double> marginals,
                        Workspace& workspace) const;

 private:
  // Consecutive places, and the cells that they have in the pass: a choice, or a row of a table.
  struct Row {
    std::uint32_t place;
    std::uint32_t cell;
    std::uint32_t size;
  };

  void add_row(std::uint32_t place, std::uint32_t size);
  bool find_choices(const Network& network);
  bool find_tables(const Grounding& grounding);
  void find_gold(const Assignment& values);

  DenseChain dense_;
  std::vector<Row> rows_;  // First those of the steps.
  std::uint32_t cell_count_ = 0;
  std::vector<std::uint32_t> table_places_;  // By table: its first place.
};

}  // namespace kumiko
