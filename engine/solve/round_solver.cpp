#include "engine/solve/round_solver.h"

#include <algorithm>
#include <utility>

#include "engine/solve/anytime/side_by_side.h"
#include "engine/solve/methods/arborescence.h"
#include "engine/solve/methods/local_search.h"

namespace kumiko {
namespace {

// So few variables are searched in less time than it takes to split them.
constexpr std::uint32_t kUnsplitVariables = 10;
// For each unit of size.
constexpr double kRoundWork = 10;
constexpr double kLastRepairWork = 2000;

// GLPK's first try at a component may take no more than this share of the work that is left.
constexpr double kFirstTryShare = 0.6;
// The usual first try, which is also the most that any may spend on branching.
constexpr double kFirstTry = 1e7;
constexpr double kTryWithoutProof = 3e5;
constexpr double kFirstTryPerSize = 300;
constexpr double kLongestUsualTry = 1e9;
// The simplex method is at its best on a few long rows, as for trees, and message passing at its
// worst. On many products it is the other way round.
constexpr double kLongRow = 8;
constexpr double kTryForLongRows = 1e9;
constexpr std::size_t kManyProducts = 1000;

double usual_try(const Problem& part, const SolverOptions& options) {
  return std::min(
      (options.seeks_proof ? kFirstTry : kTryWithoutProof) + kFirstTryPerSize * part.size(),
      kLongestUsualTry);
}

std::size_t size_of(const Network& network) {
  return network.variable_count() + network.literal_count();
}

Assignment restricted(const Assignment& values, const Problem& part) {
  Assignment own;
  own.reserve(part.variable_count());
  for (const std::uint32_t v : part.origins) own.push_back(v < values.size() ? values[v] : 0);
  return own;
}

// Takes the best variable of each required group, which is all that many components ask.
Assignment first_guess(const Problem& part) {
  Assignment values(part.variable_count());
  for (std::uint32_t g = 0; g < part.groups.size(); ++g) {
    const std::span<const std::uint32_t> group = part.groups[g];
    if (part.required[g] == 0 ||
        std::ranges::any_of(group, [&](std::uint32_t v) { return values[v] != 0; }))
      continue;
    values[std::ranges::max(group, {}, [&](std::uint32_t v) { return part.scores[v]; })] = 1;
  }
  return values;
}

std::vector<AcyclicGraph> restricted(std::span<const AcyclicGraph> graphs, const Problem& part) {
  std::vector<AcyclicGraph> own;
  for (const AcyclicGraph& graph : graphs) {
    own.push_back({.node_count = graph.node_count});
    for (const auto [from, to, variable] : graph.edges) {
      const auto found = std::ranges::lower_bound(part.origins, variable);
      if (found == part.origins.end() || *found != variable) continue;
      own.back().edges.push_back(
          {from, to, static_cast<std::uint32_t>(found - part.origins.begin())});
    }
  }
  return own;
}

}  // namespace

RoundSolver::RoundSolver(const SolverOptions& options)
    : options_(options), reduction_(options), part_solver_(options) {}

void RoundSolver::start_world(const Network& network) {
  const double work = options_.work_limit + options_.work_per_size * size_of(network);
  Interruption enough = options_.observer == nullptr ? Interruption() : options_.observer->enough();
  if (enough.is_requested()) enough = {};
  budget_ = Budget(options_.time_limit ? kInfinity : work,
                   options_.time_limit ? Watch::seconds_left() : kInfinity, options_.interruption,
                   enough);
  if (is_hard()) {
    progress_.clear();
    earlier_progress_.clear();
  }
  round_ = 0;
  first_passes_ = 1;
  least_hard_size_ = kInfinity;
  has_open_ = false;
  suggested_.clear();
  components_.clear();
}

RoundSolver::Result RoundSolver::solve(const Network& network, const Scores& scores,
                                       const CountList& cuts, Assignment& values) {
  if (round_++ > 0) {
    earlier_values_ = values;
    budget_.charge(kRoundWork * (size_of(network) + cuts.literals.size()));
  } else {
    earlier_values_.clear();
  }
  values.resize(network.variable_count());
  remember_round();
  // Dominance knows nothing of cycles, so a search that avoids them must do without it.
  graphs_ = is_hard() ? std::span(network.graphs) : std::span<const AcyclicGraph>();
  if (!reduction_.run(network, scores, cuts, /*keeps_all=*/!graphs_.empty(), values))
    return {Outcome::infeasible, 0};

  checkpoint();
  Problem& problem = reduction_.problem();
  parts_ = {&problem, problem.variable_count() > 0 ? 1U : 0U};
  if (options_.choice == SolverChoice::glpk || problem.variable_count() > kUnsplitVariables) {
    components_.split(problem);
    for (const auto [origin, score] : components_.loose()) values[origin] = score > 0 ? 1 : 0;
    parts_ = components_.parts();
  }
  if (solve_parts() != Outcome::infeasible) return collect(values);
  // Some components may have no result that a later round could reuse.
  components_.clear();
  return {Outcome::infeasible, 0};
}

Outcome RoundSolver::solve_tree(const Network& network, const Scores& scores, Assignment& values) {
  if (!options_.trees || options_.choice != SolverChoice::automatic || network.graphs.size() != 1 ||
      !network.pairs.empty() || !network.counts.entries.empty()) {
    return Outcome::gave_up;
  }
  Assignment tree(network.variable_count());
  if (!reduction_.run(network, scores, {}, /*keeps_all=*/true, tree)) return Outcome::infeasible;
  const Outcome outcome = solve_as_arborescence(reduction_.problem(), network.graphs[0], tree);
  if (outcome != Outcome::solved) return outcome;
  tree[variable_of(kFalse)] = 0;
  reduction_.complete(tree);
  values = std::move(tree);
  // The last round's components no longer belong to these values.
  components_.clear();
  return outcome;
}

RoundSolver::Result RoundSolver::deepen(Assignment& values) {
  advance_open_parts();
  return collect(values);
}

void RoundSolver::remember_round() {
  earlier_parts_.clear();
  if (components_.parts().empty()) {
    earlier_components_.clear();
    return;
  }
  std::swap(components_, earlier_components_);
  std::swap(progress_, earlier_progress_);
  components_.clear();
  if (!options_.reuse) earlier_components_.clear();
  earlier_parts_.assign(earlier_values_.size(), kNoId);
  std::uint32_t number = 0;
  for (const Problem& part : earlier_components_.parts())
    earlier_parts_[part.origins[0]] = number++;
}

bool RoundSolver::reuse(const Problem& part, Progress& progress) {
  if (part.origins[0] >= earlier_parts_.size()) return false;
  const std::uint32_t earlier = earlier_parts_[part.origins[0]];
  if (earlier == kNoId || earlier_components_.parts()[earlier] != part) return false;
  std::swap(progress, earlier_progress_[earlier]);
  earlier_progress_[earlier].result.basis.clear();
  return true;
}

// Returns infeasible if a quick method finds a component to be so.
Outcome RoundSolver::solve_parts() {
  progress_.resize(std::max(progress_.size(), parts_.size()));
  open_parts_.clear();
  for (std::uint32_t p = 0; p < parts_.size(); ++p) {
    PartResult& result = progress_[p].result;
    if (!reuse(parts_[p], progress_[p])) {
      checkpoint();
      progress_[p].search.reset();
      part_solver_.solve_quickly(parts_[p], parts_[p].size() >= least_hard_size_, budget_, result);
    }
    if (result.outcome == Outcome::infeasible) return Outcome::infeasible;
    if (result.is_open()) open_parts_.push_back(p);
  }
  if (open_parts_.empty()) return Outcome::solved;
  start_hard_parts();
  const auto is_new = [&](std::uint32_t p) {
    return progress_[p].search->passes() < first_passes_;
  };
  while (std::ranges::any_of(open_parts_, is_new) && !budget_.is_spent()) {
    const auto older = std::ranges::stable_partition(open_parts_, is_new);
    const std::vector<std::uint32_t> waiting(older.begin(), older.end());
    open_parts_.erase(older.begin(), older.end());
    advance_open_parts();
    open_parts_.insert(open_parts_.end(), waiting.begin(), waiting.end());
  }
  return Outcome::gave_up;
}

// The work that GLPK may do on a component before the passes begin.
double RoundSolver::first_try(const Problem& part) const {
  if (options_.choice == SolverChoice::glpk) return kTryForLongRows;
  if (!options_.uses_glpk) return 0;
  const bool has_many_products = part.products.size() > kManyProducts;
  const double rows = part.groups.size() + part.counts.size() + part.products.size();
  if (!has_many_products && part.size() - part.variable_count() >= kLongRow * rows)
    return kTryForLongRows;
  return has_many_products || part.size() >= least_hard_size_ ? 0 : usual_try(part, options_);
}

void RoundSolver::start_hard_parts() {
  BasisIndex hint;
  for (std::size_t p = 0; p < earlier_components_.parts().size(); ++p) {
    const Basis& basis = earlier_progress_[p].result.basis;
    hint.insert(basis.begin(), basis.end());
    earlier_progress_[p].search.reset();
  }
  std::ranges::sort(open_parts_, {},
                    [&](std::uint32_t p) { return std::pair(parts_[p].size(), p); });
  double least_hard_size = least_hard_size_;
  for (const std::uint32_t p : open_parts_) {
    const Problem& part = parts_[p];
    auto& [result, search] = progress_[p];
    if (search) continue;
    Budget share = budget_.part(std::min(first_try(part), kFirstTryShare * budget_.work_left()));
    if (!share.is_spent())
      part_solver_.solve_with_budget(part, hint, usual_try(part, options_), share, result);
    budget_.charge(share.used());
    if (!result.is_open()) continue;
    least_hard_size = std::min<double>(least_hard_size, part.size());
    if (result.values.empty()) {
      result.offer(part,
                   earlier_values_.empty() ? first_guess(part) : restricted(earlier_values_, part));
    }
    if (!suggested_.empty()) result.offer(part, restricted(suggested_, part));
    search = std::make_unique<HardPart>(options_, part, restricted(graphs_, part), round_);
  }
  least_hard_size_ = least_hard_size;
  std::erase_if(open_parts_, [&](std::uint32_t p) { return !progress_[p].result.is_open(); });
}

void RoundSolver::advance_open_parts() {
  double wanted = 0;
  for (const std::uint32_t p : open_parts_) wanted += progress_[p].search->next_work();
  const double granted = std::min(1.0, budget_.work_left() / wanted);
  std::vector<Budget> shares;
  shares.reserve(open_parts_.size());
  for (const std::uint32_t p : open_parts_) {
    shares.push_back(budget_.part(granted * progress_[p].search->next_work()));
  }
  side_by_side(open_parts_.size(), options_.interruption, [&](std::size_t i) {
    Progress& progress = progress_[open_parts_[i]];
    if (shares[i].is_spent()) return;
    // A pass that is abandoned is the last, and leaves half the grace for handing in its answer.
    attempt(shares[i].seconds_left() + Watch::kGraceSeconds / 2,
            [&] { progress.search->advance(parts_[open_parts_[i]], shares[i], progress.result); });
    if (!progress.result.is_open()) progress.search.reset();
  });
  // A pass that finds nothing to do must still bring the end nearer.
  for (const Budget& share : shares) budget_.charge(std::max(share.used(), share.work_left() / 16));
  if (granted < 1) budget_.charge(budget_.work_left());
  std::erase_if(open_parts_, [&](std::uint32_t p) { return !progress_[p].result.is_open(); });
}

RoundSolver::Result RoundSolver::collect(Assignment& values) {
  options_.interruption.check();
  has_open_ |= !open_parts_.empty();
  for (std::uint32_t p = 0; p < parts_.size(); ++p) {
    if (progress_[p].result.outcome != Outcome::infeasible) continue;
    components_.clear();
    return {Outcome::infeasible, 0};
  }
  Result total{Outcome::solved, 0};
  for (std::uint32_t p = 0; p < parts_.size(); ++p) {
    const Problem& part = parts_[p];
    PartResult& result = progress_[p].result;
    if (!result.is_feasible()) {
      // A short walk is allowed past the budget.
      Budget walk(kLastRepairWork * part.size(), kInfinity, options_.interruption);
      Assignment repaired = result.values;
      if (!budget_.is_spent() || !repair(part, round_, walk, repaired)) {
        return {Outcome::gave_up, kInfinity};
      }
      result.offer(part, repaired);
    }
    total.tolerance += result.tolerance;
    if (result.outcome == Outcome::gave_up) {
      total.outcome = Outcome::gave_up;
      total.gap += std::max(result.bound - result.score, 0.0);
    }
    for (std::uint32_t v = 0; v < part.variable_count(); ++v) {
      values[part.origins[v]] = result.values[v];
    }
  }
  values[variable_of(kFalse)] = 0;
  reduction_.complete(values);
  return total;
}

}  // namespace kumiko
