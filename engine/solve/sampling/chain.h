#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <vector>

#include "engine/solve/sampling/walker.h"

namespace kumiko::sampling {

// What the formulas that are not grounded take from the score of some values of the component's
// variables. It is minus infinity if they break a hard one.
using HeldBack = std::function<double(const Assignment&)>;

// What sweeps add up, by variable. They add nothing to an empty span, or with held-back formulas.
struct Totals {
  std::span<double> chances;         // The probability that each option had when it was drawn.
  std::span<double> team_surprises;  // See Walker::redraw_team().
};

// One Markov chain: a walker, and the number of moves of each kind that make up a sweep.
class Chain {
 public:
  // `held_back` may be null. With it, a sweep is only a batch of moves, which is then kept or
  // undone by what it says. One that `stays_near` never flips whole clusters.
  Chain(const ChainModel& model, Assignment values, std::uint64_t seed, const HeldBack* held_back,
        bool stays_near);

  // Forgets the start, and cools down over so many sweeps. Chains that cool quickly spread over the
  // model's modes, which is how a mode that they cannot leave comes to light.
  void scatter(int cooling_sweeps);
  // Runs these sweeps with the moves that the model now allows, and gives the moves that changed
  // much for their work more of the later ones. Each kind gets at least `least_share` of the work
  // that redrawing the choices takes.
  void tune(int sweeps, double least_share);

  // Whether some walker that starts at random gets caught among options that are rare by these
  // probabilities of the variables.
  [[nodiscard]] bool finds_other_mode(std::span<const double> probabilities) const;

  // Parallel tempering (Geyer, 1991): hotter walkers run beside the chain's own, and trade places.
  // The list falls from 1 to 0, with steps small enough for that. It is empty if it would be longer
  // than `most`.
  [[nodiscard]] std::vector<double> plan_coldnesses(std::size_t most) const;
  void temper(std::span<const double> coldnesses);

  void sweep(Totals totals);

  [[nodiscard]] const Assignment& values() const { return walkers_[0].state.values(); }
  [[nodiscard]] double work() const;
  // How much of the component a sweep renews.
  [[nodiscard]] double pace() const { return pace_; }

 private:
  struct Move {
    std::size_t (Walker::*make)();
    double count = 0;  // In a sweep, on average.
  };

  void list_moves();
  void move(Walker& walker, Totals totals) const;
  bool check(Walker& moved);
  bool move_and_check();
  void trade_places();

  const ChainModel* model_;
  std::vector<Walker> walkers_;  // From the coldest.
  std::vector<Move> moves_;
  bool stays_near_;
  std::size_t sweeps_ = 0;

  const HeldBack* held_back_;
  double held_back_score_ = 0;
  double batch_size_ = 1;
  double pace_ = 1;
};

}  // namespace kumiko::sampling
