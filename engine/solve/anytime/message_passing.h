#pragma once

// Lowers a factor graph's bound by sequential reweighted message passing (Kolmogorov, "A new look
// at reweighted message passing", 2015), which on pairs is TRW-S. A sweep visits the choices in
// order and then in reverse. Each choice takes from the factors behind it the best that they can do
// with each of its options, and shares what it then knows among the factors ahead. No step raises
// the bound, and a chain is solved in one sweep.
//
// We depart from the paper in letting factors sleep until an answer breaks them, and in ruling out
// the options with which no answer can pass a floor.

#include <cstdint>
#include <span>
#include <vector>

#include "engine/solve/anytime/factor_graph.h"
#include "engine/solve/anytime/tally_paths.h"
#include "engine/solve/budget.h"

namespace kumiko {

class MessagePassing {
 public:
  // The calls below speak of this graph.
  void attach(FactorGraph& graph, Budget& budget);

  // Keeps every answer that scores more than the floor. Afterwards the best score of each factor
  // that is awake is 0, unless the bound has reached the floor.
  void sweep(double floor, Budget& budget);

  // Sweeps can come to rest short of the best bound, where no single choice gains by a change. This
  // kind, which takes a smooth maximum and shares evenly, gets past such points (Johnson, Malioutov
  // and Willsky, 2007). Narrow the width step by step, and end with plain sweeps.
  void sweep_smoothly(double width, Budget& budget);
  [[nodiscard]] double smooth_sweep_work() const { return 5 * pass_work_; }

  // The rest is for after a sweep, and decode() for after a plain one.

  // By option: how far it falls short of its choice's best, as far as the messages can tell.
  [[nodiscard]] std::span<const double> regrets(std::uint32_t choice) const {
    return std::span(regrets_).subspan(graph_->scores.start(choice), graph_->width(choice));
  }
  // The same for all choices, one after another.
  [[nodiscard]] std::span<const double> regrets() const { return regrets_; }
  // The option of each choice that has no regret.
  void find_favourites(Taken& taken) const;
  // Makes the choices in order, each in the light of those before. This may break hard factors.
  void decode(Taken& taken, Budget& budget);
  // Wakes the factors that cost this answer something, and returns whether there was one.
  bool wake_broken(const Taken& taken, Budget& budget);

 private:
  // Of a choice in a factor's scope.
  enum Position : std::uint8_t { kFirst, kMiddle, kLast, kPositions };
  enum class Shape : std::uint8_t { pair, triple, tally };
  // A factor, seen from one of its choices.
  struct Edge {
    const double* table;
    std::uint32_t own;    // Where this choice's messages start.
    std::uint32_t first;  // Where the table's messages start, or this choice's layer in a tally.
    std::uint16_t widths[3];
    Position position;
    Shape shape;
  };

  [[nodiscard]] std::span<const Edge> edges(std::uint32_t choice, Position from,
                                            Position to) const {
    const Edge* const all = edges_.items().data();
    return {all + edges_.start(kPositions * choice + from),
            all + edges_.start(kPositions * choice + to + 1)};
  }
  template <class Max>
  void find_best(const Edge& edge, bool is_forward, const double* messages, Max max);
  template <class Max>
  double collect(std::uint32_t choice, std::span<const Edge> edges, bool is_forward, Max max);
  void share_out(std::uint32_t choice, std::span<const Edge> edges, double share, double top,
                 double most_regret);

  FactorGraph* graph_ = nullptr;
  Lists<Edge> edges_;  // By choice and position.
  TallyPaths paths_;
  std::vector<std::uint32_t> first_layers_;  // By factor.
  std::vector<double> regrets_;
  std::vector<double> best_;
  std::vector<double> sums_;
  std::vector<double> decided_;  // The messages while decoding.
  double pass_work_ = 0;
};

}  // namespace kumiko
