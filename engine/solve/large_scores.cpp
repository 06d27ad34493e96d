#include "engine/solve/large_scores.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <optional>

#include "engine/solve/resolution.h"
#include "engine/solve/score_gaps.h"

namespace kumiko {
namespace {

using Result = RoundSolver::Result;

constexpr double kRounding = 8 * std::numeric_limits<double>::epsilon();  // Of the scores' total.
constexpr double kNegligible = 2e-10;

// For each large score, whether an answer earns it.
using Pattern = std::vector<bool>;

class LargeScoreSolver {
 public:
  LargeScoreSolver(RoundSolver& rounds, const Network& network, const Scores& scores,
                   const CountList& cuts)
      : rounds_(rounds), network_(network), cuts_(cuts), scores_(scores.variables) {
    scores_[0] = 0;
    scores_.insert(scores_.end(), scores.pairs.begin(), scores.pairs.end());
    scores_.insert(scores_.end(), scores.counts.begin(), scores.counts.end());
    find_large();
  }

  Result run(Assignment& values) {
    if (const std::optional<Result> result = try_all_at_their_best(values)) return *result;
    ScoreGaps gaps;
    gaps.close(scores_);
    find_large();
    Result result = solve(scores_, cuts_, values);
    if (!result.has_answer()) return result;
    const double error = kRounding * (large_total_ + small_total_) + result.tolerance;
    if (!places_.empty() && error > kNegligible && !are_coarser_than(scores_, error)) {
      result = settle(result, error, values);
    }
    result.gap = gaps.widened(result.gap);
    return result;
  }

 private:
  void find_large() {
    places_.clear();
    factors_.clear();
    small_total_ = large_total_ = 0;
    for (std::size_t place = 0; place < scores_.size(); ++place) {
      (is_large(scores_[place]) ? large_total_ : small_total_) += std::abs(scores_[place]);
      if (is_large(scores_[place])) add_large(place);
    }
  }

  void add_large(std::size_t place) {
    places_.push_back(place);
    if (place < network_.variable_count()) return factors_.add(std::array{positive(place)}, 1);
    place -= network_.variable_count();
    if (place < network_.pairs.size()) {
      const auto [first, second] = network_.pairs[place];
      if (first == second) return factors_.add(std::array{first}, 1);
      return factors_.add(std::array{first, second}, 2);
    }
    place -= network_.pairs.size();
    factors_.add(network_.counts[place], network_.counts.need(place));
  }

  Result solve(std::span<const double> numbers, const CountList& cuts, Assignment& values) {
    const auto pairs = numbers.begin() + network_.variable_count();
    const auto counts = pairs + network_.pairs.size();
    const Scores scores{{numbers.begin(), pairs}, {pairs, counts}, {counts, numbers.end()}};
    return rounds_.solve(network_, scores, cuts, values);
  }

  // The best answer with this pattern, for which the small scores alone count.
  Result solve_within(const Pattern& pattern, Assignment& values) {
    std::vector<double> small = scores_;
    CountList cuts = cuts_;
    std::vector<Literal> negations;
    for (std::size_t i = 0; i < places_.size(); ++i) {
      small[places_[i]] = 0;
      if (pattern[i]) {
        cuts.add(factors_[i], factors_.need(i));
        continue;
      }
      negations.resize(factors_[i].size());
      std::ranges::transform(factors_[i], negations.begin(), negated);
      cuts.add(negations, negations.size() - factors_.need(i) + 1);
    }
    return solve(small, cuts, values);
  }

  // Large scores mostly stand for hard formulas that can all hold.
  std::optional<Result> try_all_at_their_best(Assignment& values) {
    Pattern best;
    for (const std::size_t place : places_) {
      if (std::abs(scores_[place]) <= small_total_) return std::nullopt;
      best.push_back(scores_[place] > 0);
    }
    const Result result = solve_within(best, values);
    if (!result.has_answer()) return std::nullopt;
    return result;
  }

  [[nodiscard]] Pattern pattern_of(const Assignment& values) const {
    Pattern pattern;
    for (std::size_t i = 0; i < factors_.size(); ++i) pattern.push_back(factors_.is_met(i, values));
    return pattern;
  }

  // Whether the pattern still wins when every departure from it gains more than the error.
  bool leads_clearly(const Pattern& pattern, double error, Assignment values) {
    std::vector<double> tilted = scores_;
    for (std::size_t i = 0; i < places_.size(); ++i) {
      tilted[places_[i]] += pattern[i] ? -4 * error : 4 * error;
    }
    const Result result = solve(tilted, cuts_, values);
    return result.outcome == Outcome::solved && result.tolerance <= 2 * error &&
           pattern_of(values) == pattern;
  }

  // `values` is the best answer but for the error.
  Result settle(const Result& rough, double error, Assignment& values) {
    const Pattern pattern = pattern_of(values);
    Assignment polished = values;
    if (solve_within(pattern, polished).outcome == Outcome::solved) {
      values = polished;
      if (rough.outcome == Outcome::solved && leads_clearly(pattern, error, values)) return rough;
    }
    return {Outcome::gave_up, rough.gap + error};
  }

  RoundSolver& rounds_;
  const Network& network_;
  const CountList& cuts_;
  std::vector<double> scores_;  // By place: the variables, then the pairs, then the counts.
  double small_total_ = 0;
  double large_total_ = 0;
  // By large score.
  std::vector<std::size_t> places_;
  CountList factors_;  // When it is earned.
};

}  // namespace

Result solve_with_large_scores(RoundSolver& rounds, const Network& network, const Scores& scores,
                               const CountList& cuts, Assignment& values) {
  return LargeScoreSolver(rounds, network, scores, cuts).run(values);
}

}  // namespace kumiko
