#include "engine/solve/solver.h"

#include <algorithm>
#include <cassert>

#include "base/error.h"
#include "engine/solve/anytime/partitions.h"
#include "engine/solve/cycles.h"
#include "engine/solve/large_scores.h"
#include "engine/solve/round_solver.h"

namespace kumiko {
namespace {

// Rounds that may still go to repairing an answer once the budget is spent.
constexpr std::uint32_t kRepairRounds = 500;
constexpr std::uint32_t kFirstProbedRound = 3;
constexpr std::size_t kLargeWorld = 50'000;  // In literals.
constexpr double kLargestSummable = 1e290;

// In a hard world, a held-back formula with at most so many groundings is grounded whole.
constexpr double kMostGroundings = 1e6;
constexpr double kWorkPerGrounding = 200;

// Without a time limit, the search ends after this much work without progress, which is any better
// answer or a bound that closes some of the gap.
constexpr double kStalledWork = 2e9;
constexpr double kLeastClosing = 0.25;

constexpr double kPartitionShare = 0.25;  // Of the work that all else does.

double plain_bound(const Scores& scores) {
  double bound = scores.constant;
  for (const std::vector<double>* part : {&scores.variables, &scores.pairs, &scores.counts}) {
    for (const double score : *part) bound += std::max(score, 0.0);
  }
  return bound;
}

}  // namespace

// The rounds of cutting planes on one world.
class Solver::Rounds {
 public:
  explicit Rounds(const SolverOptions& options) : options_(options), round_solver_(options) {}

  const Solution& solve(const Network& network, const Scores& scores, Separator* separator);

 private:
  void start();
  void run();
  RoundSolver::Result solve_round(bool is_unchanged);
  bool separate();
  void keep_if_best(Assignment values);
  bool try_answer(Assignment values);
  void try_empty_answer();
  bool try_partitions();
  bool ground_rest();
  bool has_stalled();

  SolverOptions options_;
  RoundSolver round_solver_;
  const Network* network_ = nullptr;
  const Scores* scores_ = nullptr;
  Separator* separator_ = nullptr;
  CycleCuts cycles_;
  Solution solution_;  // The last round's values, and the best bound.
  Assignment ever_true_;

  // The best lawful answer so far.
  Assignment best_;
  double best_score_ = -kInfinity;

  std::optional<std::size_t> cuts_of_tree_;  // Once a tree was looked for. 0 if there was none.
  bool has_grounded_rest_ = false;
  // A transitive relation is too large to ground whole. Its answers then come from moving nodes,
  // and further rounds would only fill the memory, so the rest of the work goes into the bound.
  bool is_swamped_ = false;
  std::optional<std::vector<PartitionSearch>> partitions_;  // Once they were looked for.
  double partitioned_at_ = 0;                               // In work.
  struct Mark {
    double work = 0;
    double score = -kInfinity;
    double bound = kInfinity;
  } progress_;
  double started_ = 0;  // For the observer.
};

void Solver::Rounds::start() {
  round_solver_.start_world(*network_);
  cycles_.clear();
  solution_.rounds = 0;
  solution_.score = 0;
  solution_.bound = kInfinity;
  solution_.status = Status::unsolved;
  ever_true_.clear();
  best_score_ = -kInfinity;
  cuts_of_tree_.reset();
  has_grounded_rest_ = is_swamped_ = false;
  partitions_.reset();
  partitioned_at_ = 0;
  progress_ = {};
  if (options_.observer != nullptr) started_ = steady_seconds();
}

// Whatever the values violate must have been grounded, so that their score is exact.
void Solver::Rounds::keep_if_best(Assignment values) {
  if (separator_ != nullptr) separator_->set_gates(values);
  values.resize(network_->variable_count());
  if (!network_->allows(values)) return;
  const double score = scores_->of(*network_, values);
  if (score <= best_score_) return;
  best_ = std::move(values);
  best_score_ = score;
  round_solver_.suggest(best_);
}

// For values that come from no round, and respect what is fixed. Returns whether checking them
// added factors.
bool Solver::Rounds::try_answer(Assignment values) {
  if (separator_ != nullptr) separator_->set_gates(values);
  values.resize(network_->variable_count());
  if (!network_->allows(values)) return false;
  if (cycles_.add_violated(*network_, values)) return true;
  const bool has_added = separator_ != nullptr && separator_->add_violated(values);
  keep_if_best(std::move(values));
  return has_added;
}

// One round of a large world can take all the time, and many models allow the empty answer.
void Solver::Rounds::try_empty_answer() {
  Assignment values;
  values.reserve(network_->variable_count());
  for (const Fixed fixed : network_->fixed) values.push_back(fixed == Fixed::as_true ? 1 : 0);
  solution_.bound = std::min(solution_.bound, plain_bound(*scores_));
  try_answer(std::move(values));
}

// Returns whether that added factors.
bool Solver::Rounds::try_partitions() {
  if (!options_.partitions || separator_ == nullptr) return false;
  if (!partitions_) {
    partitions_.emplace();
    for (AcyclicGraph& relation : separator_->relations()) {
      if (!seems_transitive(relation, *network_)) continue;
      partitions_->emplace_back(std::move(relation), *network_, *scores_);
    }
  }
  Budget& budget = round_solver_.budget();
  const double earned = kPartitionShare * (budget.used() - partitioned_at_);
  Assignment values;
  for (PartitionSearch& search : *partitions_) {
    if (budget.is_spent() || (partitioned_at_ > 0 && earned < search.least_work())) continue;
    if (values.empty()) values = solution_.values;
    Budget share = budget.part(std::max(earned, search.least_work()));
    search.run(share, values);
    budget.charge(share.used());
  }
  if (values.empty()) return false;
  partitioned_at_ = budget.used();
  return try_answer(std::move(values));
}

// Each round starts a hard component's search afresh, so it pays to have no more rounds.
bool Solver::Rounds::ground_rest() {
  const Budget& budget = round_solver_.budget();
  if (std::exchange(has_grounded_rest_, true) || !options_.grounds_rest || budget.is_spent())
    return false;
  const double most = std::min(kMostGroundings, budget.work_left() / kWorkPerGrounding);
  const bool has_cuts = cycles_.add_shortest(*network_);
  const bool has_rest =
      separator_ != nullptr && separator_->add_rest(static_cast<std::size_t>(most));
  is_swamped_ = !has_rest && partitions_ && !partitions_->empty() && best_score_ > -kInfinity &&
                network_->constraints.literals.size() > kLargeWorld;
  return has_rest || has_cuts;
}

bool Solver::Rounds::has_stalled() {
  if (options_.time_limit || best_score_ == -kInfinity) return false;
  const double work = round_solver_.budget().used();
  if (best_score_ > progress_.score ||
      solution_.bound - best_score_ < (1 - kLeastClosing) * (progress_.bound - best_score_)) {
    progress_ = {work, best_score_, solution_.bound};
  }
  return work - progress_.work > kStalledWork;
}

RoundSolver::Result Solver::Rounds::solve_round(bool is_unchanged) {
  if (!is_unchanged) ++solution_.rounds;
  if (scores_->are_within(options_.keeps_small_scores ? kLargeScore : kLargestSummable)) {
    if (is_unchanged) return round_solver_.deepen(solution_.values);
    // A tree answers every cut. So if more have come since one was found, this is no tree after
    // all.
    const std::size_t cuts = cycles_.cuts().size();
    if (cuts > 0 && (!cuts_of_tree_ || *cuts_of_tree_ == cuts)) {
      const Outcome outcome = round_solver_.solve_tree(*network_, *scores_, solution_.values);
      cuts_of_tree_ = outcome == Outcome::solved ? cuts : 0;
      if (outcome != Outcome::gave_up) return {outcome, 0};
    }
    return round_solver_.solve(*network_, *scores_, cycles_.cuts(), solution_.values);
  }
  if (!scores_->are_within(kLargestSummable)) {
    throw InputError(Code::overflow, "the scores overflow; make the weights or scales smaller");
  }
  if (is_unchanged) round_solver_.add_patience();
  return solve_with_large_scores(round_solver_, *network_, *scores_, cycles_.cuts(),
                                 solution_.values);
}

// Answers that keep dodging the factors added so far, as among tied labels, could take a round
// for each held-back factor. So the separator is also shown all that has been true in any round.
bool Solver::Rounds::separate() {
  const Assignment& values = solution_.values;
  if (separator_ == nullptr || !separator_->add_violated(values)) return false;
  if (!options_.probing) return true;
  ever_true_.resize(values.size());
  for (std::size_t v = 0; v < values.size(); ++v) ever_true_[v] |= values[v];
  if (solution_.rounds >= kFirstProbedRound) separator_->add_violated(ever_true_);
  return true;
}

void Solver::Rounds::run() {
  if (options_.time_limit && network_->literal_count() > kLargeWorld) try_empty_answer();
  bool has_grown = true;
  for (std::uint32_t late_rounds = 0; late_rounds <= kRepairRounds;) {
    const RoundSolver::Result round = solve_round(!std::exchange(has_grown, false));
    if (round.outcome == Outcome::infeasible) {
      solution_.status = Status::infeasible;
      solution_.bound = 0;
      return;
    }
    if (round.has_answer()) {
      const double score = scores_->of(*network_, solution_.values);
      solution_.bound = std::min(solution_.bound, score + round.gap);
      const bool has_cycle = cycles_.add_violated(*network_, solution_.values);
      const bool is_checked = !is_swamped_ || round.outcome == Outcome::solved;
      has_grown = (is_checked && separate()) || has_cycle;
      if (!has_grown && round.outcome == Outcome::solved) {
        solution_.status = Status::optimal;
        solution_.score = solution_.bound = score;
        return;
      }
      const bool may_be_needed = options_.time_limit || round_solver_.is_hard() || !has_grown;
      if (may_be_needed && is_checked && !has_cycle) keep_if_best(solution_.values);
    }
    if (round_solver_.is_hard() || network_->constraints.literals.size() > kLargeWorld) {
      has_grown |= round.has_answer() && try_partitions();
    }
    if (round_solver_.is_hard()) has_grown |= ground_rest();
    if (options_.observer != nullptr && round_solver_.is_hard()) {
      options_.observer->on_progress(best_score_, std::max(solution_.bound, best_score_),
                                     steady_seconds() - started_);
    }

    const bool is_spent = round_solver_.budget().is_spent();
    const bool can_deepen =
        round_solver_.take_open() && !is_spent && (options_.seeks_proof || !round.has_answer());
    if ((!has_grown && !can_deepen) || has_stalled()) return;
    late_rounds += is_spent ? 1 : 0;
  }
}

const Solution& Solver::Rounds::solve(const Network& network, const Scores& scores,
                                      Separator* separator) {
  const Watch watch(options_.time_limit, options_.interruption);
  network_ = &network;
  scores_ = &scores;
  separator_ = separator;
  start();
  try {
    run();
    if (best_score_ > -kInfinity && separator != nullptr) separator->set_gates(best_);
  } catch (const OutOfTime&) {
    solution_.status = Status::unsolved;
  }
  if (solution_.status == Status::unsolved && best_score_ > -kInfinity) {
    solution_.status = Status::limit_reached;
    std::swap(solution_.values, best_);
    solution_.score = best_score_;
    solution_.bound = std::max(solution_.bound, best_score_);
  }
  return solution_;
}

Solver::Solver(const SolverOptions& options) : rounds_(std::make_unique<Rounds>(options)) {}
Solver::Solver(Solver&&) noexcept = default;
Solver::~Solver() = default;

const Solution& Solver::solve(const Network& network, const Scores& scores, Separator* separator) {
  assert(scores.variables.size() == network.variable_count());
  assert(scores.pairs.size() == network.pairs.size());
  assert(scores.counts.size() == network.counts.size());
  const Solution& solution = rounds_->solve(network, scores, separator);
  assert(!has_answer(solution.status) || solution.values.size() >= network.variable_count());
  return solution;
}

}  // namespace kumiko
