#include "engine/solve/problem_view.h"

#include <algorithm>
#include <cmath>
#include <functional>
#include <numeric>
#include <tuple>

#include "engine/world/watch.h"

namespace kumiko {
namespace {

// A longer factor is taken to read its followers, and not to define them.
constexpr std::size_t kLongestDefinition = 6;

}  // namespace

void ProblemView::find_choices(const Problem& problem, Order order, Groups groups) {
  const auto sort_numbers = [&](std::size_t count, auto key) {
    order_.resize(count);
    std::iota(order_.begin(), order_.end(), 0);
    std::ranges::sort(order_, {}, key);
  };
  sort_numbers(problem.groups.size(), [&](std::uint32_t g) {
    const std::ptrdiff_t size = std::ssize(problem.groups[g]);
    return std::tuple(-problem.required[g], groups == Groups::largest_first ? -size : size, g);
  });
  choices.start(problem.variable_count());
  other_groups_.clear();
  if (groups == Groups::none) other_groups_.swap(order_);
  if (order == Order::as_sequence) find_followers(problem);
  const auto is_follower = [&](std::uint32_t v) { return is_follower_[v] != 0; };
  for (const std::uint32_t g : order_) {
    checkpoint_at(g);
    if (order == Order::as_sequence && std::ranges::any_of(problem.groups[g], is_follower)) {
      other_groups_.push_back(g);
      continue;
    }
    for (const std::uint32_t v : problem.groups[g]) choices.push_member(v);
    if (!choices.close_group(problem.required[g] != 0)) other_groups_.push_back(g);
  }
  choices.finish();
  if (choices.size() == 1) return;

  if (order != Order::by_variable) {
    order == Order::by_promise ? rank_by_promise(problem) : rank_as_sequence(problem);
    sort_numbers(choices.size(), [&](std::uint32_t c) { return std::pair(-ranks_[c], c); });
  } else {
    sort_numbers(choices.size(), [&](std::uint32_t c) { return choices[c].front(); });
  }
  choices.reorder(order_);
}

void ProblemView::rank_by_promise(const Problem& problem) {
  ranks_.assign(choices.size(), -kInfinity);
  for (std::uint32_t v = 0; v < problem.variable_count(); ++v) {
    double& rank = ranks_[choices.place(v).choice];
    rank = std::max(rank, problem.scores[v]);
  }
  for (const Product& product : problem.products) {
    for (const std::uint32_t v : {product.first, product.second}) {
      const std::uint32_t choice = choices.place(v).choice;
      ranks_[choice] += std::abs(product.score) / std::ssize(choices[choice]);
    }
  }
}

void ProblemView::find_followers(const Problem& problem) {
  is_follower_.clear();
  for (const double score : problem.scores) is_follower_.push_back(score == 0 ? 1 : 0);
  for (const Product& product : problem.products) {
    is_follower_[product.first] = is_follower_[product.second] = 0;
  }
  for (std::uint32_t g = 0; g < problem.groups.size(); ++g) {
    if (problem.required[g] == 0) continue;
    for (const std::uint32_t v : problem.groups[g]) is_follower_[v] = 0;
  }
}

void ProblemView::rank_as_sequence(const Problem& problem) {
  ranks_.resize(choices.size());
  for (std::uint32_t c = 0; c < choices.size(); ++c) {
    ranks_[c] = is_follower_[choices[c].front()] != 0 ? 1 : -1.0 * choices[c].front();
  }
  const auto follow = [&](std::span<const std::uint32_t> factor, auto variable) {
    if (factor.size() > kLongestDefinition) return;
    double last = 1;
    for (const std::uint32_t member : factor) {
      const std::uint32_t v = variable(member);
      if (is_follower_[v] == 0) last = std::min(last, ranks_[choices.place(v).choice] - 0.5);
    }
    for (const std::uint32_t member : factor) {
      double& rank = ranks_[choices.place(variable(member)).choice];
      if (is_follower_[variable(member)] != 0) rank = std::min(rank, last);
    }
  };
  for (const std::uint32_t g : other_groups_) follow(problem.groups[g], std::identity());
  for (std::uint32_t c = 0; c < problem.counts.size(); ++c)
    follow(problem.literals[c], variable_of);
}

void ProblemView::find_tallies(const Problem& problem) {
  const auto add = [&](std::span<const Literal> literals, std::int32_t need,
                       std::uint32_t place = kNoId) {
    for (const Literal literal : literals) tallies.push(choices, literal);
    tallies.close(choices, need, place);
    tallies.sort_last_by_choice();
  };
  tallies.start(choices);
  for_each_other_group(problem, add);
  for (std::uint32_t c = 0; c < problem.counts.size(); ++c) {
    checkpoint_at(c);
    add(problem.literals[c], problem.counts[c].need,
        problem.counts[c].penalty == kHard ? kNoId : c);
  }
}

void ProblemView::add_hard_tallies(const CountList& counts) {
  for (std::size_t c = 0; c < counts.size(); ++c) {
    for (const Literal literal : counts[c]) tallies.push(choices, literal);
    tallies.close(choices, counts.need(c), kNoId);
    tallies.sort_last_by_choice();
  }
}

}  // namespace kumiko
