#include "engine/solve/counting/and_or_search.h"

#include <algorithm>

#include "engine/world/watch.h"

namespace kumiko::counting {
namespace {

// The slack of a tally that is met, or broken, whatever the lower choices are.
constexpr std::uint32_t kDecided = kNoId;
// Testing a link is so much quicker than storing a part of a state.
constexpr std::size_t kLinksPerUnit = 4;
constexpr double kCostlyStates = 8;

}  // namespace

bool AndOrSearch::start(const Problem& component, Strategy strategy, std::size_t max_work,
                        std::uint32_t first) {
  if (!graph_.build(component, strategy, max_work)) return false;
  const std::uint32_t root = first == kNoId ? kNoId : graph_.choices.place(first).choice;
  if (!tree_.build(graph_, strategy, max_work, root)) return false;
  place_links();
  measure_tallies();
  circuit_.clear();
  leaf_index_.clear();
  sum_index_.clear();
  moves_.clear();
  first_options_.clear();
  work_ = 0;
  values_.resize(graph_.choices.size() + graph_.tallies.size());
  states_.resize(std::max<std::size_t>(states_.size(), graph_.choices.size()));
  for (std::uint32_t node = 0; node < graph_.choices.size(); ++node) states_[node].clear();
  states_[graph_.choices.size() - 1].close();
  enter(graph_.choices.size() - 1);
  return true;
}

void AndOrSearch::place_links() {
  lowest_reader_.assign(graph_.choices.variable_count(), kNoId);
  links_.fill(graph_.choices.size(), [&](auto put) {
    for (std::uint32_t link = 0; link < graph_.link_places.size(); ++link) {
      std::uint32_t node = kNoId;
      for (const Literal literal : graph_.link_literals[link]) {
        node = std::min(node, tree_.node_of[graph_.choices.choice_of(literal)]);
      }
      for (const Literal literal : graph_.link_literals[link]) {
        lowest_reader_[variable_of(literal)] = std::min(lowest_reader_[variable_of(literal)], node);
      }
      put(node, link);
    }
  });
}

void AndOrSearch::measure_tallies() {
  tally_losses_.assign(graph_.tallies.size(), 0);
  losses_below_.resize(tree_.terms.items().size());
  for (const std::uint32_t choice : tree_.choices) {
    std::uint32_t number = tree_.terms.start(choice);
    for (const Tallies::Term& term : tree_.terms[choice]) {
      losses_below_[number++] = tally_losses_[term.tally];
      tally_losses_[term.tally] += term.most_loss;
    }
  }
}

void AndOrSearch::enter(std::uint32_t node) {
  node_ = node;
  next_state_ = 0;
  work_before_node_ = work_;
  readings_.clear();
  leaves_.clear();
  read_.clear();
  for (const std::uint32_t other : tree_.neighbours(tree_.choices[node])) {
    if (tree_.node_of[other] > node) read_.push_back(other);
  }
}

// The first states cost most, as later ones share their leaves.
double AndOrSearch::work_ahead() const {
  const auto left = static_cast<double>(states_[node_].lists.size() - next_state_);
  const double each =
      static_cast<double>(work_ - work_before_node_) / (next_state_ + kCostlyStates);
  return static_cast<double>(work_) + left * each;
}

bool AndOrSearch::advance() {
  while (next_state_ == states_[node_].lists.size()) {
    if (node_ == 0) return false;
    enter(node_ - 1);
  }
  const std::uint32_t choice = tree_.choices[node_];
  const std::span<const std::uint32_t> context = tree_.contexts[node_];
  const std::span<const std::uint32_t> state = states_[node_].lists[next_state_++];
  const std::span<const Tallies::Term> terms = tree_.terms[choice];
  // A tally that is not in the context starts here.
  for (const Tallies::Term& term : terms) {
    values_[graph_.choices.size() + term.tally] = graph_.tallies[term.tally].slack;
  }
  for (std::size_t i = 0; i < context.size(); ++i) values_[context[i]] = state[i];
  slacks_.clear();
  for (const Tallies::Term& term : terms) {
    slacks_.push_back(values_[graph_.choices.size() + term.tally]);
  }

  const std::span<const Node> leaves = option_leaves();
  work_ += leaves.size() * (1 + terms.size());
  for (std::uint32_t index = 0; index < leaves.size(); ++index) {
    const Node factor = leaves[index] == kNoId ? kNoId : count_option(index, leaves[index]);
    if (factor == kNoId) continue;
    values_[choice] = graph_.choices[choice][index];
    if (moves_.empty()) first_options_.push_back(index);
    moves_.push(factor);
    for (const std::uint32_t child : tree_.children[node_]) moves_.push(child_state(child));
  }
  moves_.close();
  return true;
}

// What each option earns by itself and by its links, given the choices above.
std::span<const AndOrSearch::Node> AndOrSearch::option_leaves() {
  const std::uint32_t choice = tree_.choices[node_];
  const std::size_t count = graph_.choices[choice].size();
  for (const std::uint32_t other : read_) readings_.lists.push(values_[other]);
  const std::size_t first = readings_.close() * count;
  if (first == leaves_.size()) {
    find_earnings(choice);
    for (std::uint32_t index = 0; index < count; ++index) {
      const std::uint32_t option = graph_.choices.first_option(choice) + index;
      if (graph_.forbidden[option] != 0 || std::ranges::count(earned_[index], kNoId) > 0) {
        leaves_.push_back(kNoId);
        continue;
      }
      for (const std::uint32_t place : graph_.earnings[option]) circuit_.leaves.push(place);
      for (const std::uint32_t place : earned_[index]) circuit_.leaves.push(place);
      work_ += circuit_.leaves.open().size();
      leaves_.push_back(close_leaf());
    }
  }
  return std::span(leaves_).subspan(first, count);
}

// Lists by option the places of the links that hold.
void AndOrSearch::find_earnings(std::uint32_t choice) {
  const std::span<const std::uint32_t> options = graph_.choices[choice];
  earnings_.clear();
  for (const std::uint32_t link : links_[node_]) {
    const std::span<const Literal> literals = graph_.link_literals[link];
    std::uint32_t first = 0;
    std::uint32_t end = options.size();
    for (const Literal literal : literals) {
      if (graph_.choices.choice_of(literal) != choice) {
        if (!is_true(literal)) end = 0;
      } else if (!is_negative(literal)) {
        first = graph_.choices.place(variable_of(literal)).index;
        end = std::min(end, first + 1);
      }
    }
    for (std::uint32_t index = first; index < end; ++index) {
      values_[choice] = options[index];
      if (std::ranges::all_of(literals, [&](Literal literal) { return is_true(literal); })) {
        earnings_.push_back({index, graph_.link_places[link]});
      }
    }
  }
  work_ += links_[node_].size() / kLinksPerUnit + earnings_.size();
  earned_.fill(options.size(), [&](auto put) {
    for (const auto [index, place] : earnings_) put(index, place);
  });
}

// Takes the option's losses from the tallies, and multiplies the factor by the scores of those
// that are now sure to be met. Returns kNoId if a hard one is broken.
AndOrSearch::Node AndOrSearch::count_option(std::uint32_t index, Node factor) {
  const std::uint32_t choice = tree_.choices[node_];
  const std::span<const Tallies::Term> terms = tree_.terms[choice];
  const std::int32_t* const below = losses_below_.data() + tree_.terms.start(choice);
  for (std::size_t i = 0; i < terms.size(); ++i) {
    std::uint32_t& value = values_[graph_.choices.size() + terms[i].tally];
    value = kDecided;
    if (slacks_[i] == kDecided) continue;
    const std::uint32_t place = graph_.tallies[terms[i].tally].place;
    const std::int32_t slack =
        static_cast<std::int32_t>(slacks_[i]) - graph_.tallies.losses(terms[i])[index];
    if (slack < 0) {
      if (place == kNoId) return kNoId;
    } else if (slack < below[i]) {
      value = slack;
    } else if (place != kNoId) {
      circuit_.leaves.push(place);
      factor = product(factor, close_leaf());
    }
  }
  return factor;
}

std::uint32_t AndOrSearch::child_state(std::uint32_t child) {
  UniqueLists& states = states_[child];
  const std::span<const std::uint32_t> context = tree_.contexts[child];
  for (const std::uint32_t item : context) {
    const bool is_forgotten = item < graph_.choices.size() && values_[item] != kNoId &&
                              lowest_reader_[values_[item]] > child;
    states.lists.push(is_forgotten ? kNoId : values_[item]);
  }
  work_ += 1 + context.size();
  return states.close();
}

AndOrSearch::Node AndOrSearch::close_leaf() {
  if (circuit_.leaves.open().empty()) return SumCircuit::kOne;
  return SumCircuit::leaf_node(close_unique(circuit_.leaves, leaf_index_));
}

AndOrSearch::Node AndOrSearch::close_sum() {
  return SumCircuit::sum_node(close_unique(circuit_.sums, sum_index_));
}

AndOrSearch::Node AndOrSearch::product(Node first, Node second) {
  if (first == kNoId || second == SumCircuit::kOne) return first;
  if (second == kNoId || first == SumCircuit::kOne) return second;
  circuit_.sums.push({first, second});
  return close_sum();
}

// Its second node is kNoId if the move leads to no answer.
SumCircuit::Edge AndOrSearch::read_move(std::uint32_t node, const std::uint32_t*& move) {
  SumCircuit::Edge edge{*move++, SumCircuit::kOne};
  for (const std::uint32_t child : tree_.children[node]) {
    edge.second = product(edge.second, results_[first_states_[child] + *move++]);
  }
  return edge;
}

// For the lowest nodes.
void AndOrSearch::write_sums(std::uint32_t node_count) {
  results_.resize(moves_.size());
  first_states_.resize(node_count);
  std::uint32_t end = moves_.size();
  for (std::uint32_t node = 0; node < node_count; end = first_states_[node++]) {
    first_states_[node] = end - states_[node].lists.size();
    for (std::uint32_t state = first_states_[node]; state < end; ++state) {
      checkpoint_at(state);
      edges_.clear();
      const std::span<const std::uint32_t> moves = moves_[state];
      for (const std::uint32_t* move = moves.data(); move != moves.data() + moves.size();) {
        const SumCircuit::Edge edge = read_move(node, move);
        if (edge.second != kNoId) edges_.push_back(edge);
      }
      if (edges_.size() <= 1) {
        results_[state] = edges_.empty() ? kNoId : product(edges_[0].first, edges_[0].second);
      } else {
        for (const SumCircuit::Edge edge : edges_) circuit_.sums.push(edge);
        results_[state] = close_sum();
      }
    }
  }
}

const SumCircuit* AndOrSearch::finish() {
  write_sums(graph_.choices.size());
  if (results_[0] == kNoId) return nullptr;
  circuit_.roots = {results_[0]};
  return &circuit_;
}

const SumCircuit& AndOrSearch::finish_by_option() {
  const std::uint32_t root = graph_.choices.size() - 1;
  write_sums(root);
  circuit_.roots.assign(graph_.choices[tree_.choices[root]].size(), kNoId);
  const std::uint32_t* move = moves_[0].data();
  for (const std::uint32_t index : first_options_) {
    const auto [first, second] = read_move(root, move);
    circuit_.roots[index] = product(first, second);
  }
  return circuit_;
}

}  // namespace kumiko::counting
