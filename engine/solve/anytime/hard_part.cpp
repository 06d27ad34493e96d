#include "engine/solve/anytime/hard_part.h"

#include <algorithm>
#include <atomic>
#include <cassert>
#include <cmath>

#include "engine/solve/anytime/priced_annealing.h"
#include "engine/solve/anytime/side_by_side.h"
#include "engine/solve/anytime/star_cuts.h"
#include "engine/solve/cycles.h"
#include "engine/solve/methods/local_search.h"
#include "engine/solve/methods/tableau_search.h"

namespace kumiko {
namespace {

// Of the first pass.
constexpr double kFirstWork = 1e6;
constexpr double kFirstWorkPerSize = 40;
constexpr double kPreparingWork = 200;  // For each unit of size.

constexpr int kSweepsBetweenAnswers = 4;
// Message passing rests when those sweeps close less than this share of the gap.
constexpr double kLeastFall = 0.002;
constexpr double kMostLosses = 5e7;  // Tallies over very wide choices take too much memory.

// Smooth sweeps start at a multiple of the usual score, and narrow to a share of that.
constexpr double kFirstWidth = 0.3;
constexpr double kNarrowing = 0.03;
constexpr double kFewestSmoothSweeps = 20;
constexpr double kMostSmoothSweeps = 2000;
constexpr double kUsefulFall = 0.02;  // As a share of the gap.

// A method's share of a pass rises when it brings something, and otherwise falls to the least.
// With less than the least work for each unit of size it would get nowhere, and is left out.
struct Allowance {
  double least_share;
  double least_work;
};
constexpr std::array<Allowance, 6> kAllowances{
    {{0.25, 0}, {0.1, 0}, {0.25, 50}, {0.1, 200}, {0.1, 300}, {0.1, 100}}};
constexpr double kFirstShare = 0.5;
// Branching lowers the bound only near its end, so it gets more once this much of its tree is done.
constexpr double kPromisingProgress = 1e-3;
constexpr double kPromisingShare = 4;
constexpr int kCycleTrials = 3;  // The passes that a search with cycles needs to show its bound.
constexpr double kCoreShares[] = {0.75, 0.05};  // Of the work on a proof, before and after that.
// A gap that has shrunk to this share rules out more at the root, so branching starts afresh.
constexpr double kShrunkGap = 0.8;
// In usual scores. Across a wider gap, branching would only fill the memory.
constexpr double kHopelessGap = 1000;

bool has_room_for_tallies(const Problem& problem, const Choices& choices) {
  double losses = 0;
  for (const Literal literal : problem.literals.items()) {
    losses += std::ssize(choices[choices.choice_of(literal)]);
  }
  for (std::uint32_t g = 0; g < problem.groups.size(); ++g) {
    const std::uint32_t first = choices.place(problem.groups[g].front()).choice;
    for (const std::uint32_t v : problem.groups[g]) {
      if (choices.place(v).choice != first) losses += std::ssize(choices[choices.place(v).choice]);
    }
  }
  return losses <= kMostLosses;
}

}  // namespace

HardPart::HardPart(const SolverOptions& options, const Problem& problem,
                   std::vector<AcyclicGraph> graphs, std::uint32_t seed)
    : options_(options),
      graphs_(std::move(graphs)),
      seed_(seed),
      size_(problem.size()),
      resolution_(problem),
      tries_cycles_(options.cycles) {
  first_width_ = kFirstWidth * resolution_.usual_score;
  shares_.fill(kFirstShare);
  shares_[kProof] = shares_[kPrices] = 1;
}

double HardPart::next_work() const {
  return std::ldexp(kFirstWork + kFirstWorkPerSize * size_, std::min(passes_, 30));
}

void HardPart::prepare(const Problem& problem, Budget& budget) {
  ProblemView view;
  view.find_choices(problem, ProblemView::Order::by_variable);
  has_graph_ = options_.message_passing && options_.choice == SolverChoice::automatic &&
               has_room_for_tallies(problem, view.choices);
  if (has_graph_) {
    view.find_tallies(problem);
    if (options_.cliques) view.add_hard_tallies(find_star_cuts(problem));
    build_factor_graph(problem, view, graph_);
    passing_.attach(graph_, budget);
  }
  choices_ = std::move(view.choices);
  if (has_graph_ && options_.subtrees) heads_ = find_heads(choices_, graphs_);
  if (has_graph_) budget.charge(kPreparingWork * size_);
}

void HardPart::advance(const Problem& problem, Budget& budget, PartResult& result) {
  assert(result.is_open());
  const double work = budget.work_left();
  if (passes_++ == 0) prepare(problem, budget);
  const auto spend = [&](double allowed, auto step) {
    if (!result.is_open()) return;
    Budget share = budget.with_work(allowed);
    step(share);
    budget.charge(share.used());
  };
  if (has_graph_) {
    spend(work, [&](Budget& share) { relax(problem, share, result); });
    spend(smooth_share_ * work, [&](Budget& share) { relax_smoothly(problem, share, result); });
  }
  if (!result.is_feasible()) {
    spend(work / 4, [&](Budget& share) {
      Assignment values = result.values;
      if (repair(problem, seed_ + passes_, share, values)) result.offer(problem, values);
    });
  }
  spend(has_graph_ && !is_relaxed_ ? work / 2 : work,
        [&](Budget& share) { run_side_by_side(problem, share, result); });
}

void HardPart::relax(const Problem& problem, Budget& budget, PartResult& result) {
  Taken taken;
  Assignment values;
  do {
    const double before = graph_.bound;
    for (int sweeps = 0; sweeps < kSweepsBetweenAnswers; ++sweeps) {
      passing_.sweep(-kInfinity, budget);
      if (budget.is_cut_short()) break;
    }
    if (graph_.bound == -kInfinity) return result.conclude(graph_.bound, result.score, resolution_);
    if (first_bound_ == kInfinity) first_bound_ = graph_.bound;
    passing_.decode(taken, budget);
    choices_.decode(taken, values);
    if (Taken tree;
        !heads_.empty() && has_cycle(values) && take_best_tree(heads_, passing_.regrets(), tree)) {
      choices_.decode(tree, values);
    }
    result.offer(problem, values);
    budget.charge(size_);
    result.conclude(graph_.bound, result.score, resolution_);
    const bool has_woken = passing_.wake_broken(taken, budget);
    const double gap =
        result.is_feasible() ? graph_.bound - result.score : first_bound_ - graph_.bound;
    is_relaxed_ = before - graph_.bound <= kLeastFall * gap && !has_woken;
  } while (result.is_open() && !is_relaxed_ && !budget.is_spent());
}

void HardPart::relax_smoothly(const Problem& problem, Budget& budget, PartResult& result) {
  const double sweep_work = passing_.smooth_sweep_work();
  if (budget.is_spent() || budget.work_left() < kFewestSmoothSweeps * sweep_work) return;
  const double before = graph_.bound;
  Lists<double> scores = graph_.scores;
  std::vector<double> messages = graph_.messages;

  Budget smooth = budget.part(std::min(0.75 * budget.work_left(), kMostSmoothSweeps * sweep_work));
  Taken taken;
  for (int sweeps = 1; !smooth.is_spent(); ++sweeps) {
    passing_.sweep_smoothly(first_width_ * std::pow(kNarrowing, smooth.fraction_spent()), smooth);
    if (sweeps % kSweepsBetweenAnswers != 0) continue;
    passing_.find_favourites(taken);
    passing_.wake_broken(taken, smooth);
  }
  budget.charge(smooth.used());
  // The paths through tallies have to be found afresh with the exact maximum.
  passing_.attach(graph_, budget);
  relax(problem, budget, result);
  if (before - graph_.bound < kUsefulFall * (before - result.score)) smooth_share_ /= 2;
  if (graph_.bound <= before) return;
  first_width_ /= 4;
  // The factors that have woken since then get messages of zero.
  messages.resize(graph_.messages.size());
  graph_.messages = std::move(messages);
  graph_.scores = std::move(scores);
  graph_.bound = before;
  passing_.attach(graph_, budget);
}

bool HardPart::suits(Method method, const PartResult& result) const {
  if (method == kProof) return has_graph_;
  if (method == kNeighbourhoods)
    return has_graph_ && options_.neighbourhoods && result.is_feasible();
  if (method == kGlpk) return options_.uses_glpk;
  if (method == kCycles) return has_graph_ && tries_cycles_ && result.is_feasible();
  return options_.annealing && (method == kPrices || result.is_feasible());
}

// `result` is what the method has just made of the last pass's.
bool HardPart::is_on_way_to_proof(Method method, const PartResult& result) const {
  if (method == kProof) return is_proof_promising();
  const bool leads = result.bound < std::min(graph_.bound, proof_bound_);
  if (method == kGlpk && leads && result.tableau && !result.tableau->has_ended()) {
    // Its bound falls early, and that of branching only at the end, so leading does not say enough.
    return !is_proof_promising() || result.tableau->is_near_proof();
  }
  return method == kCycles && tries_cycles_ && (leads || cycle_search_->passes() < kCycleTrials);
}

void HardPart::run_side_by_side(const Problem& problem, Budget& budget, PartResult& result) {
  struct Attempt {
    Method method;
    Budget budget;
    PartResult result;
  };
  std::vector<Attempt> attempts;
  for (const Method method : {kProof, kNeighbourhoods, kPrices, kAnnealing, kGlpk, kCycles}) {
    const double work = shares_[method] * budget.work_left() / 2;
    if (!suits(method, result) || work < kAllowances[method].least_work * size_) continue;
    attempts.push_back({method, budget.with_work(work), result});
  }
  // What comes after a method that ends the search is ignored, and so need not be run.
  std::atomic<std::size_t> last = attempts.size();
  side_by_side(attempts.size(), options_.interruption, [&](std::size_t i) {
    if (i > last || attempts[i].budget.is_spent()) return;
    run(attempts[i].method, problem, attempts[i].budget, attempts[i].result);
    if (!attempts[i].result.is_open()) last = i;
  });

  const double score = result.score;
  for (Attempt& attempt : attempts) {
    budget.charge(attempt.budget.used());
    // Such an answer would end the round, and the proof with it. But branching has already pruned
    // by whatever its own attempt found.
    if (attempt.method != kProof && is_proof_promising() && attempt.result.is_feasible() &&
        attempt.result.is_open() && has_cycle(attempt.result.values)) {
      attempt.result.score = -kInfinity;
    }
    const bool has_helped =
        attempt.result.score > score ||
        attempt.result.bound < result.bound - kUsefulFall * (result.bound - score);
    double& share = shares_[attempt.method];
    share = std::clamp(has_helped ? 2 * share : share / 2, kAllowances[attempt.method].least_share,
                       1.0);
    if (is_on_way_to_proof(attempt.method, attempt.result)) share = kPromisingShare;
    result.merge(std::move(attempt.result));
    if (!result.is_open()) return;
  }
}

void HardPart::run(Method method, const Problem& problem, Budget& budget, PartResult& result) {
  if (method == kGlpk) {
    const BasisIndex hint(result.basis.begin(), result.basis.end());
    return PartSolver(options_).solve_with_budget(problem, hint, kInfinity, budget, result);
  }
  if (method == kCycles) return search_with_cycles(problem, budget, result);
  if (method == kAnnealing) {
    result.offer(problem, anneal(problem, seed_ + passes_, budget, result.values));
    return;
  }
  if (method == kPrices) {
    Assignment values = anneal_with_prices(problem, choices_, resolution_.usual_score,
                                           seed_ + passes_, budget, result.values);
    Budget mending = budget.with_work(budget.used() / 4);
    if (repair(problem, seed_ + passes_, mending, values)) result.offer(problem, values);
    return budget.charge(mending.used());
  }
  Incumbent best{result.score, result.is_feasible() ? choices_.encode(result.values) : Taken()};
  double bound = graph_.bound;
  if (method == kProof) {
    prove(best, budget, bound);
    proof_bound_ = std::min(proof_bound_, bound);
  } else {
    if (!neighbourhoods_) neighbourhoods_.emplace(graph_);
    neighbourhoods_->search_neighbourhoods(best, resolution_.least_gain, budget);
  }
  if (best.score > result.score) {
    Assignment values;
    choices_.decode(best.taken, values);
    result.offer(problem, values);
  }
  result.conclude(bound, result.score, resolution_);
}

void HardPart::search_with_cycles(const Problem& problem, Budget& budget, PartResult& result) {
  if (!cycles_) {
    cycles_ = state_short_cycles(problem);
    tries_cycles_ = cycles_.has_value();
    if (!cycles_) return;
    SolverOptions own = options_;
    own.cycles = own.uses_glpk = own.neighbourhoods = own.annealing = false;
    cycle_search_ =
        std::make_unique<HardPart>(own, cycles_->problem, std::vector<AcyclicGraph>(), seed_);
  }
  cycle_result_.offer(cycles_->problem, cycles_->extend(result.values));
  // A pass takes about twice the work that it is given.
  Budget share = budget.part(budget.work_left() / 2);
  cycle_search_->advance(cycles_->problem, share, cycle_result_);
  budget.charge(share.used());
  result.offer(problem, cycles_->restrict(cycle_result_.values));
  tries_cycles_ = cycle_result_.is_open();
  const bool is_solved = cycle_result_.outcome == Outcome::solved;
  result.conclude(is_solved ? cycle_result_.score : cycle_result_.bound, result.score, resolution_);
}

bool HardPart::is_proof_promising() const {
  return branching_ && branching_->progress() > kPromisingProgress;
}

bool HardPart::has_cycle(const Assignment& values) const {
  return std::ranges::any_of(
      graphs_, [&](const AcyclicGraph& graph) { return CycleCuts().has_cycle(graph, values); });
}

void HardPart::prove(Incumbent& best, Budget& budget, double& bound) {
  const double least_gain = resolution_.least_gain;
  if (options_.cores && !best.taken.empty()) {
    if (!cores_) cores_.emplace(graph_);
    Budget share = budget.part(kCoreShares[is_proof_promising() ? 1 : 0] * budget.work_left());
    bound = cores_->solve_cores(best, least_gain, share);
    budget.charge(share.used());
  }
  if (!options_.branching || bound <= best.score + least_gain || budget.is_spent()) return;
  const double gap = graph_.bound - best.score;
  if (!best.taken.empty() && gap > kHopelessGap * resolution_.usual_score) return;
  if (!branching_ || gap < kShrunkGap * branched_from_) {
    const auto is_lawful = [this](const Taken& taken) {
      Assignment values;
      choices_.decode(taken, values);
      return !has_cycle(values);
    };
    branching_.emplace(is_lawful, heads_);
    branching_->start(graph_, least_gain, budget);
    branched_from_ = gap;
  }
  branching_->run(best, budget);
  bound = std::min(bound, branching_->bound());
}

}  // namespace kumiko
