// A Walker's moves on a relation that must be an equivalence. They keep it one by construction, so
// the clauses of transitivity, of which there is one for each three nodes, are never needed.

#include <algorithm>
#include <cmath>
#include <utility>

#include "engine/solve/sampling/walker.h"
#include "engine/world/watch.h"

namespace kumiko::sampling {
namespace {

constexpr std::uint32_t kNodesPerSplit = 4;

// The logarithm of the logistic function.
double log_chance(double log_odds) {
  return std::min(log_odds, 0.0) - std::log1p(std::exp(-std::abs(log_odds)));
}

}  // namespace

void Walker::find_clusters() {
  for (const Partition& partition : model_->partitions) {
    const std::uint32_t count = partition.sizes.size();
    Clusters& clusters = clusters_.emplace_back();
    clusters.sizes.resize(count);
    for (std::uint32_t node = 0; node < count; ++node) {
      std::uint32_t least = node;
      for (const auto [other, v] : partition.edges[node]) {
        if (state.values()[v] != 0) least = std::min(least, other);
      }
      clusters.of.push_back(least);
      clusters.sizes[least] += partition.sizes[node];
      if (least != node) clusters.unused.push_back(node);
    }
    attractions_.resize(std::max<std::size_t>(attractions_.size(), count));
    edge_counts_.resize(attractions_.size());
  }
}

// The node leaves its cluster, and one is proposed by what its edges would then earn by themselves.
void Walker::move_node(const Partition& partition, Clusters& clusters, std::uint32_t node) {
  const std::span<const Partition::Edge> edges = partition.edges[node];
  const std::uint32_t size = partition.sizes[node];
  const std::uint32_t left = clusters.of[node];
  const auto set_edges = [&](std::uint32_t cluster, bool value) {
    for (const auto [other, v] : edges) {
      if (clusters.of[other] == cluster) state.set(v, value);
    }
  };
  state.begin();
  state.work += static_cast<double>(10 + 4 * edges.size());
  if ((clusters.sizes[left] -= size) == 0) clusters.unused.push_back(left);
  set_edges(left, false);
  cluster_.assign(1, clusters.unused.back());
  for (const auto [other, v] : edges) {
    if (edge_counts_[clusters.of[other]]++ == 0) cluster_.push_back(clusters.of[other]);
    attractions_[clusters.of[other]] += state.field(v);
  }
  options_.clear();
  for (const std::uint32_t cluster : cluster_) {
    const bool has_every_edge = edge_counts_[cluster] == size * clusters.sizes[cluster];
    options_.push_back({attractions_[cluster], has_every_edge ? 0 : ChainState::kCycle});
  }
  const double total = weigh(options_, 0, kNoId);
  std::uint32_t joined = cluster_[random.index(weights_, total)];
  const double expected = attractions_[joined] - attractions_[left];
  for (const std::uint32_t cluster : cluster_) attractions_[cluster] = edge_counts_[cluster] = 0;
  set_edges(joined, true);
  if (!accepts(coldness * (state.gain() - expected)) || !state.is_lawful()) {
    state.undo();
    joined = left;
  }
  if (clusters.sizes[joined] == 0) clusters.unused.pop_back();
  clusters.sizes[joined] += size;
  clusters.of[node] = joined;
}

// Two nodes that share a cluster found one each, and the other members follow them one by one, by
// their edges' own scores. Two nodes that do not share one merge theirs, which undoes that
// (Dahl and Newcomb's sequentially allocated merge-split).
void Walker::split_or_merge(const Partition& partition, Clusters& clusters) {
  const std::uint32_t first = random.below(partition.sizes.size());
  if (partition.edges[first].empty()) return;
  const std::uint32_t second =
      partition.edges[first][random.below(partition.edges[first].size())].node;
  const std::uint32_t home = clusters.of[first];
  const bool splits = home == clusters.of[second];
  const std::uint32_t away = splits ? clusters.unused.back() : clusters.of[second];
  cluster_ = {first, second};
  for (const auto [other, v] : partition.edges[first]) {
    if (other == second || (clusters.of[other] != home && clusters.of[other] != away)) continue;
    if (std::exchange(edge_counts_[other], 1) == 0) cluster_.push_back(other);
  }
  for (const std::uint32_t node : cluster_) edge_counts_[node] = 0;

  // By node: 1 for the side of the first, and 2 for that of the second.
  std::vector<std::uint32_t>& sides = edge_counts_;
  double log_proposal = 0;
  std::uint32_t moved = 0;
  std::size_t crossing = 0;
  state.begin();
  for (const std::uint32_t node : cluster_) {
    double pull = 0;
    for (const auto [other, v] : partition.edges[node]) {
      if (sides[other] != 0)
        pull += (sides[other] == 2 ? coldness : -coldness) * model_->own_scores[v];
    }
    bool leaves = node == second;
    if (node != first && node != second) {
      leaves = splits ? accepts(log_chance(pull)) : clusters.of[node] == away;
      log_proposal += log_chance(leaves ? pull : -pull);
    }
    sides[node] = leaves ? 2 : 1;
    moved += leaves ? partition.sizes[node] : 0;
    for (const auto [other, v] : partition.edges[node]) {
      if (sides[other] + sides[node] != 3) continue;
      state.set(v, !splits);
      ++crossing;
    }
    state.work += static_cast<double>(20 + 2 * partition.edges[node].size());
  }
  const bool is_whole =
      splits || crossing == std::size_t{clusters.sizes[home]} * clusters.sizes[away];
  const bool is_kept = is_whole &&
                       accepts(coldness * state.gain() + (splits ? -log_proposal : log_proposal)) &&
                       state.is_lawful();
  for (const std::uint32_t node : cluster_) {
    if (std::exchange(sides[node], 0) == 2 && is_kept) clusters.of[node] = splits ? away : home;
  }
  if (!is_kept) return state.undo();
  clusters.sizes[splits ? home : away] -= moved;
  clusters.sizes[splits ? away : home] += moved;
  splits ? clusters.unused.pop_back() : clusters.unused.push_back(away);
}

void Walker::regroup() {
  for (std::size_t i = 0; i < clusters_.size(); ++i) {
    const Partition& partition = model_->partitions[i];
    for (std::uint32_t node = 0; node < partition.sizes.size(); ++node) {
      if (partition.edges.items().size() > kStepsBetweenCheckpoints) checkpoint();
      move_node(partition, clusters_[i], node);
      if (node % kNodesPerSplit == 0) split_or_merge(partition, clusters_[i]);
    }
  }
}

}  // namespace kumiko::sampling
