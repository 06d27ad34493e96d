#include "engine/solve/methods/elimination.h"

#include <algorithm>
#include <array>
#include <ranges>
#include <utility>

#include "engine/world/watch.h"

namespace kumiko {

bool Elimination::plan(const Problem& problem, const Choices& choices, const Tallies& tallies,
                       double max_cost) {
  choices_ = &choices;
  return list_scopes(problem, tallies, max_cost) && order_.plan(choices, factor_scopes_, max_cost);
}

Outcome Elimination::run(const Problem& problem, const Tallies& tallies, Assignment& values) {
  const Choices& choices = *choices_;
  tables_.clear();
  scopes_.clear();
  entries_.clear();
  buckets_.assign(choices.size(), kNoId);
  for (std::uint32_t s = 0; s < factor_scopes_.size(); ++s) add_table(factor_scopes_[s]);
  for (std::uint32_t t = 0; t < tallies.size(); ++t) {
    tabulate_tally(tallies, t, penalty_of(problem, tallies[t]));
  }
  tabulate_products(problem);

  for (const std::uint32_t choice : order_.order()) {
    if (entries_.size() > kStepsBetweenCheckpoints) checkpoint();
    eliminate(choice);
  }
  taken_.resize(choices.size());
  for (const std::uint32_t choice : std::views::reverse(order_.order())) {
    if (!decode(choice)) return Outcome::infeasible;
  }
  choices.decode(taken_, values);
  return Outcome::solved;
}

bool Elimination::list_scopes(const Problem& problem, const Tallies& tallies, double max_cost) {
  const Choices& choices = *choices_;
  factor_scopes_.clear();
  double cost = 0;
  for (std::uint32_t t = 0; t < tallies.size(); ++t) {
    checkpoint_at(t);
    double size = 1;
    for (const Tallies::Term& term : tallies.terms(t)) {
      factor_scopes_.push(term.choice);
      size *= std::ssize(choices[term.choice]);
    }
    factor_scopes_.close();
    cost += size;
    if (cost > max_cost) return false;
  }

  pair_index_.clear();
  product_tables_.resize(problem.products.size());
  std::array<std::uint32_t, 2> last = {kNoId, kNoId};
  std::uint32_t table = kNoId;
  for (std::size_t p = 0; p < problem.products.size(); ++p) {
    checkpoint_at(p);
    const std::uint32_t a = choices.place(problem.products[p].first).choice;
    const std::uint32_t b = choices.place(problem.products[p].second).choice;
    if (a != b && (std::min(a, b) != last[0] || std::max(a, b) != last[1])) {
      last = {std::min(a, b), std::max(a, b)};
      table = pair_index_.insert(
          mix(mix(0, last[0]), last[1]), factor_scopes_.size(),
          [&](std::uint32_t id) { return std::ranges::equal(factor_scopes_[id], last); });
      if (table == factor_scopes_.size()) {
        factor_scopes_.add(last);
        cost += std::ssize(choices[a]) * std::ssize(choices[b]);
      }
    }
    product_tables_[p] = a == b ? kNoId : table;
  }
  return cost <= max_cost;
}

// Returns the table's size. Its entries are the last ones, and 0.
std::size_t Elimination::add_table(std::span<const std::uint32_t> scope) {
  std::size_t size = 1;
  for (const std::uint32_t choice : scope) {
    scopes_.push(choice);
    size *= (*choices_)[choice].size();
  }
  std::ranges::sort(scopes_.open(), {}, [&](std::uint32_t c) { return order_.step_of(c); });
  const std::uint32_t previous = std::exchange(buckets_[scopes_.open().front()], tables_.size());
  tables_.push_back({entries_.size(), previous});
  scopes_.close();
  entries_.resize(entries_.size() + size);
  return size;
}

// 0 for a choice that is not in the table's scope.
std::size_t Elimination::stride(std::uint32_t table, std::uint32_t choice) const {
  std::size_t stride = 1;
  for (const std::uint32_t member : scopes_[table]) {
    if (member == choice) return stride;
    stride *= (*choices_)[member].size();
  }
  return 0;
}

void Elimination::tabulate_products(const Problem& problem) {
  const Choices& choices = *choices_;
  option_scores_.assign(choices.option_count(), 0);
  for (std::uint32_t v = 0; v < problem.variable_count(); ++v) {
    option_scores_[choices.option(v)] = problem.scores[v];
  }
  for (std::size_t p = 0; p < problem.products.size(); ++p) {
    const std::uint32_t table = product_tables_[p];
    if (table == kNoId) continue;
    Choices::Place fast = choices.place(problem.products[p].first);
    Choices::Place slow = choices.place(problem.products[p].second);
    if (fast.choice != scopes_[table].front()) std::swap(fast, slow);
    const std::size_t entry = slow.index * choices[fast.choice].size() + fast.index;
    entries_[tables_[table].first_entry + entry] += problem.products[p].score;
  }
}

// The entries hold the total losses first, and grow by one choice at a time.
void Elimination::tabulate_tally(const Tallies& tallies, std::uint32_t tally, double penalty) {
  double* const entries = &entries_[tables_[tally].first_entry];
  std::size_t size = 1;
  for (const std::uint32_t choice : scopes_[tally]) {
    const std::int32_t* const losses =
        tallies.losses(*std::ranges::find(tallies.terms(tally), choice, &Tallies::Term::choice));
    for (std::size_t index = (*choices_)[choice].size(); index-- > 0;) {
      for (std::size_t i = 0; i < size; ++i) entries[index * size + i] = entries[i] + losses[index];
    }
    size *= (*choices_)[choice].size();
  }
  const std::int32_t slack = tallies[tally].slack;
  for (double& entry : std::span(entries, size)) entry = entry > slack ? -penalty : 0;
}

const double* Elimination::add_up(std::uint32_t choice) {
  const double* partial = &option_scores_[choices_->first_option(choice)];
  for (const std::size_t cursor : cursors_) {
    for (std::size_t i = 0; i < sums_.size(); ++i) sums_[i] = partial[i] + entries_[cursor + i];
    partial = sums_.data();
  }
  return partial;
}

// Replaces the choice's bucket by a table of its best scores in each context.
void Elimination::eliminate(std::uint32_t choice) {
  if (order_.context(choice).empty()) return;
  const std::size_t size = add_table(order_.context(choice));
  const std::span<const std::uint32_t> context = scopes_[tables_.size() - 1];
  cursors_.clear();
  strides_.clear();
  for (std::uint32_t t = buckets_[choice]; t != kNoId; t = tables_[t].next_in_bucket) {
    cursors_.push_back(tables_[t].first_entry);
  }
  for (const std::uint32_t other : context) {
    for (std::uint32_t t = buckets_[choice]; t != kNoId; t = tables_[t].next_in_bucket) {
      strides_.push_back(stride(t, other));
    }
  }
  digits_.assign(context.size(), 0);
  sums_.resize((*choices_)[choice].size());
  for (double& entry : std::span(entries_).last(size)) {
    entry = std::ranges::max(std::span(add_up(choice), sums_.size()));
    for (std::size_t d = 0; d < context.size(); ++d) {
      const std::size_t* const strides = &strides_[d * cursors_.size()];
      if (++digits_[d] < (*choices_)[context[d]].size()) {
        for (std::size_t t = 0; t < cursors_.size(); ++t) cursors_[t] += strides[t];
        break;
      }
      for (std::size_t t = 0; t < cursors_.size(); ++t)
        cursors_[t] -= (digits_[d] - 1) * strides[t];
      digits_[d] = 0;
    }
  }
}

// Takes the choice's best option, given the later choices. Returns false if none is feasible.
bool Elimination::decode(std::uint32_t choice) {
  cursors_.clear();
  for (std::uint32_t t = buckets_[choice]; t != kNoId; t = tables_[t].next_in_bucket) {
    std::size_t cursor = tables_[t].first_entry;
    for (const std::uint32_t other : scopes_[t].subspan(1)) {
      cursor += taken_[other] * stride(t, other);
    }
    cursors_.push_back(cursor);
  }
  sums_.resize((*choices_)[choice].size());
  const double* const sums = add_up(choice);
  taken_[choice] = std::max_element(sums, sums + sums_.size()) - sums;
  return sums[taken_[choice]] > -kInfinity;
}

}  // namespace kumiko
