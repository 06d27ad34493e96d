#pragma once

// A fully labelled world that is a sequence of choices, in which only neighbours share weights. Its
// sums are the forward and backward products of a linear-chain CRF (Lafferty, McCallum and Pereira
// 2001). That takes a fraction of a circuit's time, chiefly as links that use the same weights
// share one table of scores.

#include <optional>
#include <span>
#include <vector>

#include "engine/learn/example.h"
#include "engine/solve/counting/score_layout.h"

namespace kumiko {

class Chain {
 public:
  // Nothing if the example has another shape.
  [[nodiscard]] static std::optional<Chain> of(const Example& example);

  // Its places are the world's variables and then the cells of the tables, which count as pairs.
  ScoreLayout layout;
  FeatureRows features;
  std::vector<std::uint32_t> gold;  // The places that the gold earns, as often as it does.

  // Returns the logarithm of the partition function, and adds how often each place is expected to
  // be earned. Nothing if a table's scores are too far apart for plain arithmetic.
  std::optional<double> add_marginals(std::span<const double> scores,
                                      std::span<double> marginals) const;

 private:
  struct Choice {
    std::uint32_t first;  // Its variables are consecutive.
    std::uint32_t size;
    std::uint32_t table = 0;  // Of the link from the choice before.
  };
  struct Table {
    std::uint32_t first;  // Among the cells. Each option of the earlier choice has a row.
    std::uint32_t size;
  };

  bool find_choices(const Network& network);
  bool find_tables(const Grounding& grounding);
  void find_gold(const Assignment& values);

  std::vector<Choice> choices_;
  std::vector<Table> tables_;
};

}  // namespace kumiko
