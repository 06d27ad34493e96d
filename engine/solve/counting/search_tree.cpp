#include "engine/solve/counting/search_tree.h"

#include <algorithm>
#include <cmath>
#include <functional>

#include "engine/world/watch.h"

namespace kumiko::counting {
namespace {

// A rise in a choice's cost is noticed when it leaves the queue. A fall is looked for only once it
// has this few neighbours left, or shares a tally with as few, which keeps hubs linear.
constexpr std::uint32_t kFewLeft = 4;

double bits_of(const Tallies::Tally& tally) {
  const std::int32_t undecided = std::min(tally.slack + 1, tally.most_loss - tally.slack);
  return std::log2(std::max(undecided + (tally.place == kNoId ? 0 : 1), 2));
}

}  // namespace

void SearchTree::index(const ChoiceGraph& graph) {
  linked_.fill(graph.choices.size(), [&](auto put) {
    for (std::uint32_t link = 0; link < graph.link_literals.size(); ++link) {
      for (const Literal a : graph.link_literals[link]) {
        for (const Literal b : graph.link_literals[link]) {
          if (a != b) put(graph.choices.choice_of(a), graph.choices.choice_of(b));
        }
      }
    }
  });
  checkpoint();
  terms.fill(graph.choices.size(), [&](auto put) {
    for (const Tallies::Term& term : graph.tallies.all_terms()) put(term.choice, term);
  });
  item_stamps_.assign(graph.choices.size() + graph.tallies.size(), 0);
  node_stamps_.assign(graph.choices.size(), 0);
  stamp_ = 0;
  neighbours_.clear();
  bits_.clear();
  left_.clear();
  for (std::uint32_t choice = 0; choice < graph.choices.size(); ++choice) {
    item_stamps_[choice] = ++stamp_;
    for (const std::uint32_t other : linked_[choice]) {
      if (std::exchange(item_stamps_[other], stamp_) != stamp_) neighbours_.push(other);
    }
    neighbours_.close();
    bits_.push_back(std::log2(graph.choices[choice].size()));
    left_.push_back(neighbours_[choice].size());
  }
  for (std::uint32_t tally = 0; tally < graph.tallies.size(); ++tally) {
    bits_.push_back(bits_of(graph.tallies[tally]));
    left_.push_back(graph.tallies.terms(tally).size());
  }
}

// Works out the context and the children that the choice would have as the next node, and its cost.
double SearchTree::try_choice(std::uint32_t choice) {
  if (work_ > kStepsBetweenCheckpoints) checkpoint();
  context_.clear();
  below_.clear();
  item_stamps_[choice] = ++stamp_;
  double cost = bits_[choice];
  const auto remember = [&](std::uint32_t item) {
    ++work_;
    if (std::exchange(item_stamps_[item], stamp_) == stamp_) return;
    context_.push_back(item);
    cost += bits_[item];
  };
  const auto adopt = [&](std::uint32_t node) {
    ++work_;
    const std::uint32_t top = subtrees_.root(node);
    if (std::exchange(node_stamps_[top], stamp_) != stamp_) below_.push_back(top);
  };
  for (const std::uint32_t other : neighbours_[choice]) {
    node_of[other] == kNoId ? remember(other) : adopt(node_of[other]);
  }
  for (const Tallies::Term& term : terms[choice]) {
    const std::uint32_t item = node_of.size() + term.tally;
    if (left_[item] == 1) item_stamps_[item] = stamp_;
    remember(item);
    if (last_node_[term.tally] != kNoId) adopt(last_node_[term.tally]);
  }
  // An acyclic graph can hold together what no link or tally does.
  const bool is_last = choices.size() + 1 == node_of.size();
  for (std::uint32_t node = 0; is_last && node < choices.size(); ++node) adopt(node);
  for (const std::uint32_t child : below_) {
    for (const std::uint32_t item : contexts[child]) remember(item);
  }
  return cost;
}

void SearchTree::enqueue(std::uint32_t choice) {
  if (node_of[choice] != kNoId || choice == root_) return;
  queue_.emplace_back(try_choice(choice), choice);
  std::ranges::push_heap(queue_, std::greater{});
}

// The choice was tried last.
void SearchTree::add_node(const ChoiceGraph& graph, std::uint32_t choice, double cost) {
  estimated_work += std::exp2(cost) * (2 + context_.size() + terms[choice].size());
  const std::uint32_t node = node_of[choice] = choices.size();
  choices.push_back(choice);
  contexts.add(context_);
  children.add(below_);
  for (const std::uint32_t child : below_) subtrees_.attach(child, node);
  for (const std::uint32_t other : neighbours_[choice]) --left_[other];
  for (const Tallies::Term& term : terms[choice]) {
    last_node_[term.tally] = node;
    --left_[graph.choices.size() + term.tally];
  }
}

void SearchTree::requeue_near(const ChoiceGraph& graph, std::uint32_t choice) {
  for (const std::uint32_t item : contexts[node_of[choice]]) {
    if (item < graph.choices.size() && left_[item] <= kFewLeft) enqueue(item);
  }
  for (const Tallies::Term& term : terms[choice]) {
    if (left_[graph.choices.size() + term.tally] > kFewLeft) continue;
    for (const Tallies::Term& other : graph.tallies.terms(term.tally)) enqueue(other.choice);
  }
}

void SearchTree::add_cheapest_first(const ChoiceGraph& graph, std::size_t max_work) {
  queue_.clear();
  for (std::uint32_t choice = 0; choice < graph.choices.size(); ++choice) enqueue(choice);
  while (!queue_.empty() && work_ <= max_work) {
    std::ranges::pop_heap(queue_, std::greater{});
    const auto [queued_cost, choice] = queue_.back();
    queue_.pop_back();
    if (node_of[choice] != kNoId) continue;
    const double cost = try_choice(choice);
    if (cost > queued_cost && !queue_.empty() && cost > queue_.front().first) {
      queue_.emplace_back(cost, choice);
      std::ranges::push_heap(queue_, std::greater{});
      continue;
    }
    add_node(graph, choice, cost);
    requeue_near(graph, choice);
  }
  if (root_ != kNoId && queue_.empty()) add_node(graph, root_, try_choice(root_));
}

bool SearchTree::build(const ChoiceGraph& graph, Strategy strategy, std::size_t max_work,
                       std::uint32_t root) {
  index(graph);
  choices.clear();
  children.clear();
  contexts.clear();
  node_of.assign(graph.choices.size(), kNoId);
  last_node_.assign(graph.tallies.size(), kNoId);
  subtrees_.reset(graph.choices.size());
  estimated_work = 0;
  root_ = root;
  work_ = 0;
  if (strategy == Strategy::as_numbered) {
    for (std::uint32_t choice = graph.choices.size(); choice-- > 0 && work_ <= max_work;) {
      add_node(graph, choice, try_choice(choice));
    }
  } else {
    add_cheapest_first(graph, max_work);
  }
  return choices.size() == graph.choices.size();
}

}  // namespace kumiko::counting
