#pragma once

// Moves from one lawful answer to another. Each leaves unchanged the distribution in which an
// answer has the weight exp(coldness × score).

#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "engine/solve/random.h"
#include "engine/solve/sampling/chain_state.h"

namespace kumiko::sampling {

class Walker {
 public:
  Walker(const ChainModel& model, Assignment values, std::uint64_t seed);

  // Gibbs sampling: draws each choice anew, given all others. Unless `totals` is empty, the
  // probability that each option had is added to its variable there, which varies less than the
  // options drawn do (Rao-Blackwellisation). Returns how many choices changed.
  std::size_t redraw_all(std::span<double> totals);

  // Draws the team's choices together, among its options, if they have such options now. Unless
  // `surprises` is empty, it adds there whether each option was drawn, less its probability.
  void redraw_team(const Team& team, std::span<double> surprises);

  // These return how many choices changed, and need two free choices.

  // Changes a choice whatever hard rules that breaks, and then one choice of a broken rule after
  // another until none is broken. That swaps partners in a matching, or members of a set of fixed
  // size. Any answer can lead to any other in this way.
  std::size_t change_and_repair() { return repair(false); }
  // The same, but steered by the model's subsidies, which finds long cycles under sharp scores.
  std::size_t change_and_repair_far() { return repair(true); }
  // Moves as many nodes as one of the model's orders has, each to a new place.
  std::size_t reorder();
  // Two choices trade their options, which keeps every count of an option.
  std::size_t trade_options();
  // Exchanges two options throughout a cluster of choices that gain by acting together (Wolff,
  // 1989).
  std::size_t flip_cluster();
  // The same throughout the component, which also crosses between modes that no pair explains.
  std::size_t flip_all();

  // Draws each node's cluster anew in each partition, and tries to split and merge some clusters.
  void regroup();

  // One move of any kind at any place. Unlike a whole sweep, a series of these is reversible.
  void move_at_random();

  // Goes to a lawful answer that is unrelated to the present one, if a short search finds any. This
  // does not keep the distribution, and is for the start of a chain. If it is guided, each choice
  // starts by the scores that it has on average among neighbours that are drawn blindly.
  void jump(bool is_guided = false);

  ChainState state;
  Random random;
  double coldness = 1;

 private:
  // Of one partition.
  struct Clusters {
    std::vector<std::uint32_t> of;     // By node.
    std::vector<std::uint32_t> sizes;  // By cluster.
    std::vector<std::uint32_t> unused;
  };
  struct Bond {
    std::uint32_t choice;
    double strength;
  };

  double weigh(std::span<const ChainState::Effect> effects, double price, std::uint32_t excluded);
  void redraw(std::uint32_t choice, double price, std::span<double> totals);
  void redraw_alone(std::uint32_t choice, std::span<double> totals);
  void draw_among_strangers(std::uint32_t choice);
  [[nodiscard]] double own_score(std::uint32_t choice, std::uint32_t index) const {
    const std::uint32_t v = model_->choices[choice][index];
    return v == kNoId ? 0 : model_->own_scores[v];
  }
  bool accepts(double log_odds);

  std::uint32_t any_choice() { return model_->free_choices[random.below(choice_count())]; }
  [[nodiscard]] std::uint32_t choice_count() const { return model_->free_choices.size(); }
  std::size_t repair(bool is_subsidised);
  std::span<const ChainState::Effect> open(std::uint32_t choice, bool is_subsidised);
  double weigh_broken_rules();
  std::uint32_t pick_repair();
  [[nodiscard]] double chance_below(std::uint32_t variable, std::uint32_t choice, int depth) const;
  double chance_of_repair(std::uint32_t choice);

  std::pair<std::uint32_t, std::uint32_t> pick_exchange(std::uint32_t choice);
  std::size_t exchange(std::uint32_t first, std::uint32_t second, double log_odds);
  void find_bonds(std::uint32_t choice, std::uint32_t first, std::uint32_t second);

  // This and reorder() are in orders.cpp. The nodes are in cluster_, from the first.
  std::size_t move_in_order(const Order& order, std::uint32_t from);

  // These are in partition_moves.cpp.
  void find_clusters();
  void move_node(const Partition& partition, Clusters& clusters, std::uint32_t node);
  void split_or_merge(const Partition& partition, Clusters& clusters);

  const ChainModel* model_;
  std::vector<double> weights_;  // By option of the choice that is open.

  std::vector<double> urgencies_;  // By broken rule.

  std::vector<std::uint32_t> cluster_;
  std::vector<std::uint8_t> is_in_cluster_;  // By choice.
  std::vector<Bond> bonds_;
  std::vector<double> strengths_;  // By choice, while bonds are found.

  std::vector<Clusters> clusters_;           // By partition.
  std::vector<ChainState::Effect> options_;  // Of a node that is moved, or with subsidies.
  // By cluster, while a node is moved.
  std::vector<double> attractions_;
  std::vector<std::uint32_t> edge_counts_;
};

}  // namespace kumiko::sampling
