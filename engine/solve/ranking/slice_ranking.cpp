#include "engine/solve/ranking/slice_ranking.h"

namespace kumiko {

SliceRanking::SliceRanking(Slice slice, RankingContext& context)
    : slice_(std::move(slice)), context_(context), constraints_(slice_.network.constraints) {
  explore({.fixed = slice_.network.fixed});
}

void SliceRanking::explore(const Region& region) {
  Network& network = slice_.network;
  network.fixed = region.fixed;
  network.constraints = constraints_;
  for (std::size_t i = 0; i < region.clauses.size(); ++i) {
    network.constraints.add(region.clauses[i], 1);
  }
  const Solution& solution = context_.solver.solve(network, slice_.scores);
  context_.is_exact &= solution.status == Status::optimal || solution.status == Status::infeasible;
  if (!has_answer(solution.status)) return;
  regions_.emplace(solution.score, Region{region.fixed, region.clauses, solution.values});
  if (regions_.size() > context_.most_ranks) regions_.erase(std::prev(regions_.end()));
}

void SliceRanking::split(Region region) {
  std::vector<Literal> others;
  for (std::uint32_t v = Slice::kFirstVariable; v < slice_.atoms_end; ++v) {
    if (region.fixed[v] != Fixed::open) continue;
    if (region.best[v] == 0) {
      others.push_back(positive(v));
      continue;
    }
    region.fixed[v] = Fixed::as_false;
    explore(region);
    region.fixed[v] = Fixed::as_true;
  }
  if (others.empty()) return;
  region.clauses.add(others, 1);
  explore(region);
}

const RankedAnswer* SliceRanking::at(std::size_t rank) {
  while (found_.size() <= rank) {
    if (unsplit_) split(std::move(*unsplit_));
    unsplit_.reset();
    if (regions_.empty()) return nullptr;
    auto next = regions_.extract(regions_.begin());
    found_.push_back({next.key(), next.mapped().best});
    unsplit_ = std::move(next.mapped());
  }
  return &found_[rank];
}

}  // namespace kumiko
