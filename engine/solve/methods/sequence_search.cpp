#include "engine/solve/methods/sequence_search.h"

#include <algorithm>
#include <bit>
#include <functional>
#include <queue>
#include <tuple>
#include <utility>

#include "engine/solve/problem_view.h"
#include "engine/world/id_index.h"

namespace kumiko {
namespace {

constexpr double kStateWork = 200;
constexpr double kRestWork = 8;  // For each rest that a state keeps, which also limits the memory.
constexpr double kBranchWork = 20;
constexpr std::uint32_t kStatesBetweenCheckpoints = 256;

class SequenceSearch {
 public:
  SequenceSearch(const Problem& problem, Budget& budget) : problem_(problem), budget_(budget) {}

  Outcome run(Assignment& values) {
    view_.find_choices(problem_, ProblemView::Order::as_sequence);
    budget_.charge(problem_.size());
    if (!tabulate_products()) return Outcome::gave_up;
    view_.find_tallies(problem_);
    budget_.charge(kRestWork * view_.tallies.loss_count());
    if (budget_.work_left() == 0) return Outcome::gave_up;
    find_regrets();
    list_openings();
    taken_.resize(choices().size());
    branch({.state = kNoId});
    while (!queue_.empty()) {
      if (budget_.work_left() == 0) return Outcome::gave_up;
      const Step step = queue_.top();
      queue_.pop();
      rests_.assign(states_[step.state].begin(), states_[step.state].end());
      if (advance(step) < choices().size()) {
        branch(step);
        continue;
      }
      retrace(step);
      choices().decode(taken_, values);
      return Outcome::solved;
    }
    return Outcome::infeasible;
  }

 private:
  // The terms of a tally from one on. Tallies that end alike share their tails.
  struct Tail {
    std::uint32_t choice;
    std::uint32_t next;  // Or kNoId.
    std::int32_t most_loss;
    const std::int32_t* losses;
    double penalty;
  };
  // What is left of a factor: a tail and its slack, or else the row of the choice's table.
  struct Rest {
    std::uint32_t choice;
    std::uint32_t tail;
    std::int32_t slack_or_row;
    auto operator<=>(const Rest&) const = default;
  };
  // Takes an option in a state, for so much regret in all.
  struct Step {
    double regret;
    std::uint32_t choice;
    std::uint32_t state;
    std::uint32_t option;
    // Among equals the furthest goes first, so that ties are not all explored.
    bool operator<(const Step& other) const {
      return std::tie(other.regret, choice, state, other.option) <
             std::tie(regret, other.choice, other.state, option);
    }
  };

  [[nodiscard]] const Choices& choices() const { return view_.choices; }
  [[nodiscard]] std::size_t width(std::uint32_t choice) const { return choices()[choice].size(); }
  [[nodiscard]] double* row(std::uint32_t choice, std::uint32_t index) {
    return &tables_[first_entries_[choice] + index * width(choice)];
  }

  // Each choice gets a table with a row for each option of its parent, the one earlier choice with
  // which it may have products. Without a parent it has a single row.
  bool tabulate_products() {
    const auto for_each_product = [&](auto visit) {
      return std::ranges::all_of(problem_.products, [&](const Product& product) {
        Choices::Place early = choices().place(product.first);
        Choices::Place late = choices().place(product.second);
        if (early.choice > late.choice) std::swap(early, late);
        return early.choice == late.choice || visit(early, late, product.score);
      });
    };
    parents_.assign(choices().size(), kNoId);
    const bool is_forest = for_each_product([&](auto early, auto late, double /*score*/) {
      const std::uint32_t before = std::exchange(parents_[late.choice], early.choice);
      return before == kNoId || before == early.choice;
    });
    if (!is_forest) return false;
    std::size_t size = 0;
    for (std::uint32_t choice = 0; choice < choices().size(); ++choice) {
      first_entries_.push_back(size);
      size += width(choice) * (parents_[choice] == kNoId ? 1 : width(parents_[choice]));
    }
    if (kRestWork * size > budget_.work_left()) return false;
    budget_.charge(size);
    tables_.resize(size);
    return for_each_product([&](auto early, auto late, double score) {
      row(late.choice, early.index)[late.index] += score;
      return true;
    });
  }

  void find_regrets() {
    std::vector<double> best(choices().option_count());  // By option, with the choices below it.
    for (std::uint32_t v = 0; v < problem_.variable_count(); ++v) {
      best[choices().option(v)] = problem_.scores[v];
    }
    for (std::uint32_t choice = choices().size(); choice-- > 0;) {
      const std::uint32_t parent = parents_[choice];
      for (std::uint32_t i = 0; i < (parent == kNoId ? 1 : width(parent)); ++i) {
        const std::span entries(row(choice, i), width(choice));
        const double* own = &best[choices().first_option(choice)];
        for (double& entry : entries) entry += *own++;
        const double top = std::ranges::max(entries);
        for (double& entry : entries) entry = top - entry;
        if (parent != kNoId) best[choices().first_option(parent) + i] += top;
      }
    }
  }

  std::uint32_t add_tail(const Tallies::Term& term, std::uint32_t next, double penalty) {
    const std::span losses(view_.tallies.losses(term), width(term.choice));
    std::uint64_t hash = mix(mix(mix(0, term.choice), next), std::bit_cast<Value>(penalty));
    for (const std::int32_t loss : losses) hash = mix(hash, loss);
    const std::uint32_t id = tail_index_.insert(hash, tails_.size(), [&](std::uint32_t other) {
      const Tail& tail = tails_[other];
      return tail.choice == term.choice && tail.next == next && tail.penalty == penalty &&
             std::equal(losses.begin(), losses.end(), tail.losses);
    });
    if (id < tails_.size()) return id;
    const std::int32_t most_loss = term.most_loss + (next == kNoId ? 0 : tails_[next].most_loss);
    tails_.push_back({term.choice, next, most_loss, losses.data(), penalty});
    return id;
  }

  // What each option leaves of the factors that begin at its choice, and what it costs there.
  void list_openings() {
    std::vector<Rest> wholes;
    for (std::uint32_t t = 0; t < view_.tallies.size(); ++t) {
      checkpoint_at(t);
      const std::span<const Tallies::Term> terms = view_.tallies.terms(t);
      std::uint32_t tail = kNoId;
      for (std::size_t i = terms.size(); i-- > 0;) {
        tail = add_tail(terms[i], tail, penalty_of(problem_, view_.tallies[t]));
      }
      wholes.push_back({terms[0].choice, tail, view_.tallies[t].slack});
    }
    opening_costs_.resize(choices().option_count());
    for (const Rest& whole : wholes) {
      add_costs(whole, &opening_costs_[choices().first_option(whole.choice)]);
    }
    openings_.fill(choices().option_count(), [&](auto put) {
      for (const Rest& whole : wholes) {
        for (std::uint32_t i = 0; i < width(whole.choice); ++i) {
          follow(whole, i, [&](Rest rest) { put(choices().first_option(whole.choice) + i, rest); });
        }
      }
      for (std::uint32_t choice = 0; choice < choices().size(); ++choice) {
        const std::uint32_t parent = parents_[choice];
        for (std::uint32_t i = 0; parent != kNoId && i < width(parent); ++i) {
          put(choices().first_option(parent) + i, {choice, kNoId, static_cast<std::int32_t>(i)});
        }
      }
    });
    for (std::uint32_t choice = 0; choice < choices().size(); ++choice) {
      if (parents_[choice] != kNoId) continue;
      add_costs({choice, kNoId, 0}, &opening_costs_[choices().first_option(choice)]);
    }
  }

  void add_costs(const Rest& rest, double* costs) {
    for (std::size_t i = 0; i < width(rest.choice); ++i) {
      if (rest.tail == kNoId) {
        costs[i] += row(rest.choice, rest.slack_or_row)[i];
      } else if (tails_[rest.tail].losses[i] > rest.slack_or_row) {
        costs[i] += tails_[rest.tail].penalty;
      }
    }
  }

  // Hands on what the option leaves of a tally, unless that is now broken or sure to be met.
  template <class Keep>
  void follow(const Rest& rest, std::uint32_t option, Keep keep) const {
    if (rest.tail == kNoId) return;
    const Tail& tail = tails_[rest.tail];
    const std::int32_t slack = rest.slack_or_row - tail.losses[option];
    if (tail.next == kNoId || slack < 0 || slack >= tails_[tail.next].most_loss) return;
    keep(Rest{tails_[tail.next].choice, tail.next, slack});
  }

  // The rests are sorted with those of the next choice last.
  void take(std::uint32_t choice, std::uint32_t option) {
    taken_[choice] = option;
    const std::span<const Rest> opened = openings_[choices().first_option(choice) + option];
    fresh_.assign(opened.begin(), opened.end());
    for (; !rests_.empty() && rests_.back().choice == choice; rests_.pop_back()) {
      follow(rests_.back(), option, [&](Rest rest) { fresh_.push_back(rest); });
    }
    for (const Rest& rest : fresh_) {
      const auto place = std::ranges::lower_bound(rests_, rest, std::greater{});
      // A weighted tally that is left twice also costs twice.
      if (place != rests_.end() && *place == rest && tails_[rest.tail].penalty == kHard) continue;
      rests_.insert(place, rest);
    }
    budget_.charge(kBranchWork * (1 + std::ssize(fresh_)));
  }

  void find_costs(std::uint32_t choice) {
    const double* const opening = &opening_costs_[choices().first_option(choice)];
    costs_.assign(opening, opening + width(choice));
    for (auto rest = rests_.rbegin(); rest != rests_.rend() && rest->choice == choice; ++rest) {
      add_costs(*rest, costs_.data());
    }
  }

  // Takes the step, and then each option that is forced and free, as those of gates are. Returns
  // the choice at which it stops.
  std::uint32_t advance(const Step& step) {
    take(step.choice, step.option);
    for (next_ = step.choice + 1; next_ < choices().size(); ++next_) {
      find_costs(next_);
      const auto free = std::ranges::find(costs_, 0);
      if (free == costs_.end() || std::ranges::count(costs_, kHard) + 1 < std::ssize(costs_)) break;
      take(next_, free - costs_.begin());
    }
    return next_;
  }

  // Makes a state of where the step has led, unless a step of no more regret has led there before.
  void branch(const Step& step) {
    find_costs(next_);
    if (std::ranges::min(costs_) == kHard) return;
    std::uint64_t hash = mix(0, next_);
    for (const Rest& rest : rests_) hash = mix(hash, Value{rest.tail} << 24 ^ rest.slack_or_row);
    const std::uint32_t state = state_index_.insert(hash, states_.size(), [&](std::uint32_t other) {
      return state_choices_[other] == next_ && std::ranges::equal(states_[other], rests_);
    });
    budget_.charge(std::ssize(rests_));
    if (state < states_.size()) return;
    if (state % kStatesBetweenCheckpoints == 0) checkpoint();
    states_.add(rests_);
    state_choices_.push_back(next_);
    arrivals_.push_back(step);
    for (std::uint32_t i = 0; i < costs_.size(); ++i) {
      if (costs_[i] < kHard) queue_.push({step.regret + costs_[i], next_, state, i});
    }
    budget_.charge(kStateWork + kRestWork * std::ssize(rests_) + kBranchWork * std::ssize(costs_));
  }

  // Takes the steps again that led to the last one, each of which sets its part of the answer.
  void retrace(Step step) {
    for (; step.state != kNoId; step = arrivals_[step.state]) {
      rests_.assign(states_[step.state].begin(), states_[step.state].end());
      advance(step);
    }
  }

  const Problem& problem_;
  Budget& budget_;
  ProblemView view_;
  std::vector<std::uint32_t> parents_;      // By choice.
  std::vector<std::size_t> first_entries_;  // By choice.
  std::vector<double> tables_;              // First of scores, then of regrets.
  std::vector<Tail> tails_;
  IdIndex tail_index_;
  Lists<Rest> openings_;               // By option.
  std::vector<double> opening_costs_;  // By option.

  Lists<Rest> states_;
  std::vector<std::uint32_t> state_choices_;  // By state: the choice that comes next.
  std::vector<Step> arrivals_;                // By state: the step that led there.
  IdIndex state_index_;
  std::priority_queue<Step> queue_;

  // Of the path that is being continued.
  std::uint32_t next_ = 0;
  std::vector<Rest> rests_;
  std::vector<Rest> fresh_;
  std::vector<double> costs_;  // By option of the next choice.
  Taken taken_;
};

}  // namespace

Outcome solve_as_sequence(const Problem& problem, Budget& budget, Assignment& values) {
  return SequenceSearch(problem, budget).run(values);
}

}  // namespace kumiko
