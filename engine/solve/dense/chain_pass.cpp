#include "engine/solve/dense/chain_pass.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

#include "engine/world/watch.h"

namespace kumiko {
namespace {

// Plain arithmetic is used while scores are within this of the largest, and no way has a smaller
// share than this. Nothing can then underflow, which matters because hard rules may later leave
// only an unlikely way.
constexpr double kWidestScores = 150;
constexpr double kLeastShare = 1e-150;
// Totals are multiplied up to this size before a logarithm is taken.
constexpr double kLargestProduct = 1e20;
constexpr std::size_t kChainStepsBetweenCheckpoints = 256;

double sum_of(std::span<const double> numbers) {
  return std::accumulate(numbers.begin(), numbers.end(), 0.0);
}

double log_of_sum(double a, double b) {
  if (a < b) std::swap(a, b);
  return b == -HUGE_VAL ? a : a + std::log1p(std::exp(b - a));
}

void check_at_step(std::size_t step) {
  if ((step + 1) % kChainStepsBetweenCheckpoints == 0) checkpoint();
}

}  // namespace

void DenseChain::add_earned(const Taken& taken, std::span<double> earned) const {
  for (std::size_t i = 0; i < steps.size(); ++i) {
    const Step& step = steps[i];
    earned[step.first + taken[i]] += 1;
    if (step.table == kNoId) continue;
    earned[tables[step.table].first + taken[i - 1] * step.width() + taken[i]] += 1;
  }
}

void ChainPass::start(const DenseChain& chain, std::span<const double> scores, bool has_automaton) {
  chain_ = &chain;
  scores_ = scores;
  has_automaton_ = has_automaton && !chain.moves.empty();
  starts_.resize(chain.steps.size());
  scales_.resize(chain.steps.size());
  std::size_t end = 0;
  std::size_t widest = 0;
  for (std::size_t i = 0; i < chain.steps.size(); ++i) {
    starts_[i] = end;
    end += chain.steps[i].width() * std::max(states_before(i), states_after(i));
    widest = std::max(widest, chain.steps[i].width());
  }
  for (auto* numbers : {&entering_, &ahead_, &behind_})
    numbers->resize(std::max(numbers->size(), end));
  for (auto* numbers : {&peaks_, &shares_}) numbers->resize(widest);
}

inline std::uint32_t ChainPass::states_after(std::size_t i) const {
  return has_automaton_ ? chain_->steps[i].states : 1;
}

inline std::uint32_t ChainPass::states_before(std::size_t i) const {
  return i == 0 ? 1 : states_after(i - 1);
}

inline const std::uint32_t* ChainPass::moves(std::size_t i) const {
  const std::uint32_t first = chain_->steps[i].moves;
  return has_automaton_ && first != kNoId ? &chain_->moves[first] : nullptr;
}

// Calls `visit(before, after)` with the places of each move's option in the rows of its two states.
template <class Visit>
void ChainPass::for_each_move(std::size_t i, Visit&& visit) const {
  const std::uint32_t* move = moves(i);
  const std::size_t size = chain_->steps[i].size;
  const std::size_t width = chain_->steps[i].width();
  for (std::size_t state = 0; state < states_before(i); ++state, move += size) {
    for (std::size_t option = 0; option < size; ++option) {
      if (move[option] == kNoId) continue;
      visit(starts_[i] + state * width + option, starts_[i] + move[option] * width + option);
    }
  }
}

inline std::span<double> ChainPass::row(std::vector<double>& numbers, std::size_t i,
                                        std::uint32_t state) const {
  const std::size_t width = chain_->steps[i].width();
  return {numbers.data() + starts_[i] + state * width, width};
}

inline vectors::Rows ChainPass::rows_before(std::size_t i, std::uint32_t state) {
  return {row(ahead_, i - 1, state).first(chain_->steps[i - 1].size), chain_->steps[i].width()};
}

inline std::uint32_t ChainPass::first_in_table(std::size_t i) const {
  return chain_->tables[chain_->steps[i].table].first;
}

// Leaves the best way into each option in `peaks_`, and for a sum all ways as multiples of that in
// `shares_`.
void ChainPass::carry_logs(std::size_t i, std::uint32_t state, Joining joining) {
  const Step& step = chain_->steps[i];
  if (step.table != kNoId) {
    const double* table = &scores_[first_in_table(i)];
    vectors::maximise_rows(rows_before(i, state), table, peaks_.data());
    if (joining == Joining::largest) return;
    return vectors::add_up_shares(rows_before(i, state), table, peaks_.data(), shares_.data());
  }
  const double peak = i == 0 ? 0 : vectors::largest(row(ahead_, i - 1, state));
  std::fill_n(peaks_.begin(), step.width(), peak);
  if (joining == Joining::largest) return;
  double total = 1;
  if (i > 0) {
    candidates_.resize(chain_->steps[i - 1].width());
    vectors::exponentiate(row(ahead_, i - 1, state), peak, candidates_.data());
    total = sum_of(candidates_);
  }
  std::fill_n(shares_.begin(), step.width(), total);
}

// For sums, each step's rows are shifted so that the largest is zero, which keeps their precision.
double ChainPass::go_forward_in_logs(Joining joining) {
  double total = 0;
  std::span<double> ahead;
  for (std::size_t i = 0; i < chain_->steps.size(); ++i) {
    check_at_step(i);
    const Step& step = chain_->steps[i];
    const double* own = &scores_[step.first];
    for (std::uint32_t state = 0; state < states_before(i); ++state) {
      carry_logs(i, state, joining);
      const std::span<double> ways = row(moves(i) == nullptr ? ahead_ : entering_, i, state);
      for (std::size_t j = 0; j < ways.size(); ++j) ways[j] = peaks_[j] + own[j];
      if (joining == Joining::largest) continue;
      for (std::size_t j = 0; j < step.size; ++j) ways[j] += std::log(shares_[j]);
    }
    ahead = {ahead_.data() + starts_[i], states_after(i) * step.width()};
    if (moves(i) != nullptr) {
      std::ranges::fill(ahead, -HUGE_VAL);
      for_each_move(i, [&](std::size_t before, std::size_t after) {
        ahead_[after] = joining == Joining::largest ? std::max(ahead_[after], entering_[before])
                                                    : log_of_sum(ahead_[after], entering_[before]);
      });
    }
    if (joining == Joining::largest) continue;
    scales_[i] = vectors::largest(ahead);
    if (scales_[i] == -HUGE_VAL) return -HUGE_VAL;
    for (double& log : ahead) log -= scales_[i];
    total += scales_[i];
  }
  if (chain_->steps.empty()) return 0;
  if (joining == Joining::largest) return vectors::largest(ahead);
  return total + std::accumulate(ahead.begin(), ahead.end(), -HUGE_VAL, log_of_sum);
}

// Here `behind_` holds probabilities, which each step deals out among the ways that led to it.
void ChainPass::go_back_in_logs(std::span<double> marginals) {
  const auto deal = [&](std::size_t i, std::uint32_t state, double probability) {
    const std::span<double> logs = row(ahead_, i, state);
    const std::span<double> dealt = row(behind_, i, state);
    vectors::exponentiate(logs, vectors::largest(logs), dealt.data());
    vectors::scale(dealt, probability == 0 ? 0 : probability / sum_of(dealt));
  };
  deal(chain_->steps.size() - 1, 0, 1);
  for (std::size_t i = chain_->steps.size(); i-- > 0;) {
    check_at_step(i);
    const Step& step = chain_->steps[i];
    for (std::uint32_t state = 0; state < states_after(i); ++state) {
      for (std::size_t j = 0; j < step.size; ++j)
        marginals[step.first + j] += row(behind_, i, state)[j];
    }
    if (i == 0) break;
    if (moves(i) != nullptr) {
      std::vector<double> totals(states_after(i) * step.width());
      const std::vector<double> logs(&entering_[starts_[i]],
                                     &entering_[starts_[i]] + states_before(i) * step.width());
      std::fill_n(&entering_[starts_[i]], logs.size(), 0);
      for_each_move(i, [&](std::size_t before, std::size_t after) {
        if (behind_[after] == 0) return;
        entering_[before] = std::exp(logs[before - starts_[i]] - scales_[i] - ahead_[after]);
        totals[after - starts_[i]] += entering_[before];
      });
      for_each_move(i, [&](std::size_t before, std::size_t after) {
        if (behind_[after] != 0) entering_[before] *= behind_[after] / totals[after - starts_[i]];
      });
    }
    for (std::uint32_t state = 0; state < states_before(i); ++state) {
      const std::span<double> flows = row(moves(i) == nullptr ? behind_ : entering_, i, state);
      if (step.table == kNoId) {
        deal(i - 1, state, sum_of(flows.first(step.size)));
        continue;
      }
      carry_logs(i, state, Joining::sum);
      for (std::size_t j = 0; j < flows.size(); ++j) {
        flows[j] = shares_[j] == 0 ? 0 : flows[j] / shares_[j];
      }
      vectors::deal_shares(rows_before(i, state), &scores_[first_in_table(i)], peaks_.data(),
                           flows.data(), &marginals[first_in_table(i)],
                           row(behind_, i - 1, state).data());
    }
  }
}

// `choose()` picks one of `candidates_`, which are logarithms.
template <class Choose>
void ChainPass::trace_back(Choose&& choose, Taken& taken) {
  const std::vector<Step>& steps = chain_->steps;
  taken.resize(steps.size());
  std::uint32_t state = 0;
  for (std::size_t i = steps.size(); i-- > 0;) {
    const std::span<const double> ways = row(ahead_, i, state).first(steps[i].size);
    candidates_.assign(ways.begin(), ways.end());
    if (i + 1 < steps.size() && steps[i + 1].table != kNoId) {
      const double* column = &scores_[first_in_table(i + 1) + taken[i + 1]];
      const std::size_t stride = steps[i + 1].width();
      for (std::size_t j = 0; j < ways.size(); ++j) candidates_[j] += column[j * stride];
    }
    taken[i] = choose();
    if (moves(i) == nullptr) continue;
    candidates_.clear();
    for (std::uint32_t before = 0; before < states_before(i); ++before) {
      const bool leads_here = moves(i)[before * steps[i].size + taken[i]] == state;
      candidates_.push_back(leads_here ? row(entering_, i, before)[taken[i]] : -HUGE_VAL);
    }
    state = choose();
  }
}

bool ChainPass::is_accepted(const Taken& taken) const {
  std::uint32_t state = 0;
  for (std::size_t i = 0; i < taken.size() && state != kNoId; ++i) {
    const Step& step = chain_->steps[i];
    if (step.moves != kNoId) state = chain_->moves[step.moves + state * step.size + taken[i]];
  }
  return state != kNoId;
}

// The best answer without the automaton often obeys it.
double ChainPass::find_best(const DenseChain& chain, std::span<const double> scores, Taken& taken) {
  const auto first_best = [&] {
    std::uint32_t found = 0;
    double best = -HUGE_VAL;
    for (std::uint32_t j = 0; j < candidates_.size(); ++j) {
      found = candidates_[j] > best ? j : found;
      best = std::max(best, candidates_[j]);
    }
    return found;
  };
  for (bool has_automaton = false;; has_automaton = true) {
    start(chain, scores, has_automaton);
    const double best = go_forward_in_logs(Joining::largest);
    if (best == -HUGE_VAL) return best;
    trace_back(first_best, taken);
    if (has_automaton || is_accepted(taken)) return best;
  }
}

double ChainPass::prepare_draws(const DenseChain& chain, std::span<const double> scores) {
  start(chain, scores, /*has_automaton=*/true);
  return go_forward_in_logs(Joining::sum);
}

void ChainPass::draw(Random& random, Taken& taken) {
  const auto any = [&] {
    const double peak = std::ranges::max(candidates_);
    for (double& candidate : candidates_) candidate = std::exp(candidate - peak);
    return random.index(candidates_, sum_of(candidates_));
  };
  trace_back(any, taken);
}

// Returns what the shifts take from every answer, or nothing if the scores are too far apart.
std::optional<double> ChainPass::exponentiate() {
  factors_.resize(scores_.size());
  bool is_narrow = true;
  const auto convert = [&](std::size_t first, std::size_t size) {
    const double shift = vectors::largest(scores_.subspan(first, size));
    is_narrow &= vectors::exponentiate(scores_.subspan(first, size), shift, &factors_[first]) >
                 -kWidestScores;
    return shift;
  };
  const std::vector<Step>& steps = chain_->steps;
  double total =
      convert(steps[0].first, steps.back().first + steps.back().width() - steps[0].first) *
      static_cast<double>(steps.size());
  candidates_.clear();
  for (const auto [first, size] : chain_->tables) candidates_.push_back(convert(first, size));
  for (const Step& step : steps) total += step.table == kNoId ? 0 : candidates_[step.table];
  return is_narrow ? std::optional(total) : std::nullopt;
}

// Each step's rows are scaled to add up to one.
std::optional<double> ChainPass::go_forward() {
  std::optional<double> log_total = exponentiate();
  if (!log_total) return log_total;
  double product = 1;
  for (std::size_t i = 0; i < chain_->steps.size(); ++i) {
    check_at_step(i);
    const Step& step = chain_->steps[i];
    double total = 0;
    for (std::uint32_t state = 0; state < states_before(i); ++state) {
      const std::span<double> ways = row(moves(i) == nullptr ? ahead_ : entering_, i, state);
      if (step.table == kNoId) {
        std::ranges::fill(ways, i == 0 ? 1 : sum_of(row(ahead_, i - 1, state)));
      } else {
        vectors::add_up_rows(rows_before(i, state), &factors_[first_in_table(i)], ways.data());
      }
      total += vectors::multiply(ways, &factors_[step.first], 1, ways.data());
    }
    const std::span ahead(ahead_.data() + starts_[i], states_after(i) * step.width());
    if (moves(i) != nullptr) {
      std::ranges::fill(ahead, 0);
      total = 0;
      for_each_move(i, [&](std::size_t before, std::size_t after) {
        ahead_[after] += entering_[before];
        total += entering_[before];
      });
    }
    if (total == 0) return -HUGE_VAL;
    scales_[i] = 1 / total;
    if (vectors::scale(ahead, scales_[i]) < kLeastShare) return std::nullopt;
    product *= total;
    if (product > kLargestProduct || product < 1 / kLargestProduct) {
      *log_total += std::log(std::exchange(product, 1));
    }
  }
  return *log_total + std::log(product);
}

void ChainPass::go_back(bool of_tables, std::span<double> marginals) {
  std::ranges::fill(row(behind_, chain_->steps.size() - 1), 1);
  for (std::size_t i = chain_->steps.size(); i-- > 0;) {
    check_at_step(i);
    const Step& step = chain_->steps[i];
    for (std::uint32_t state = 0; state < states_after(i); ++state) {
      vectors::add_products(row(ahead_, i, state), row(behind_, i, state).data(),
                            &marginals[step.first]);
    }
    if (i == 0) break;
    if (moves(i) != nullptr) {
      std::fill_n(&entering_[starts_[i]], states_before(i) * step.width(), 0);
      for_each_move(
          i, [&](std::size_t before, std::size_t after) { entering_[before] = behind_[after]; });
    }
    for (std::uint32_t state = 0; state < states_before(i); ++state) {
      const std::span<double> onward = row(moves(i) == nullptr ? behind_ : entering_, i, state);
      const double total =
          vectors::multiply(onward, &factors_[step.first], scales_[i], onward.data());
      const vectors::Rows rows = rows_before(i, state);
      const std::span<double> back = row(behind_, i - 1, state);
      std::ranges::fill(back.last(vectors::kLanes), 0);
      if (step.table == kNoId) {
        for (std::size_t j = 0; j < rows.column.size(); ++j)
          back[j] = rows.column[j] == 0 ? 0 : total;
        continue;
      }
      vectors::add_up_columns(rows, &factors_[first_in_table(i)], onward.data(), back.data());
      if (of_tables) vectors::add_outer_product(rows, onward.data(), &marginals[first_in_table(i)]);
    }
  }
  if (!of_tables) return;
  for (const auto [first, size] : chain_->tables) {
    vectors::multiply(marginals.subspan(first, size), &factors_[first], 1, &marginals[first]);
  }
}

double ChainPass::find_marginals(const DenseChain& chain, std::span<const double> scores,
                                 bool of_tables, std::span<double> marginals) {
  if (chain.steps.empty()) return 0;
  start(chain, scores, /*has_automaton=*/true);
  if (const std::optional<double> log_total = go_forward()) {
    if (*log_total > -HUGE_VAL) go_back(of_tables, marginals);
    return *log_total;
  }
  const double log_total = go_forward_in_logs(Joining::sum);
  if (log_total > -HUGE_VAL) go_back_in_logs(marginals);
  return log_total;
}

}  // namespace kumiko
