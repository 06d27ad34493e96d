#pragma once

// AND/OR search with caching (Dechter and Mateescu 2007), recorded as a circuit. A state of a node
// holds the options above it that a link below still reads, and the slack that is left of each open
// tally. The search lists the states from the root down, then writes their sums from the leaves
// up, where equal sums become one.

#include <cstdint>
#include <span>
#include <vector>

#include "engine/solve/counting/search_tree.h"
#include "engine/solve/counting/sum_circuit.h"
#include "engine/solve/counting/unique_lists.h"

namespace kumiko::counting {

class AndOrSearch {
 public:
  // False if even planning takes more than `max_work`. If a variable is given as `first`, the
  // search begins with its choice, which Strategy::as_numbered cannot do.
  bool start(const Problem& component, Strategy strategy, std::size_t max_work,
             std::uint32_t first = kNoId);
  // Visits one state. False once there is none left.
  bool advance();
  // Null if the component has no answer. Valid until the next start.
  const SumCircuit* finish();
  // Instead of that: a circuit with a root for each option of the first choice, which adds up the
  // answers that take the option. It is kNoId where there are none.
  const SumCircuit& finish_by_option();

  [[nodiscard]] std::size_t work() const { return work_; }
  // With a low guess of what is left to do at the choice that it has reached.
  [[nodiscard]] double work_ahead() const;
  // The share of the choices that it has reached.
  [[nodiscard]] double progress() const {
    return 1 - static_cast<double>(node_) / graph_.choices.size();
  }
  [[nodiscard]] double estimated_work() const { return tree_.estimated_work; }
  [[nodiscard]] const ProblemView& view() const { return graph_; }

 private:
  using Node = SumCircuit::Node;
  struct Earning {
    std::uint32_t index;  // Of an option within its choice.
    std::uint32_t place;
  };

  void place_links();
  void measure_tallies();
  void enter(std::uint32_t node);
  [[nodiscard]] bool is_true(Literal literal) const {
    const std::uint32_t variable = variable_of(literal);
    return (values_[graph_.choices.choice_of(literal)] == variable) != is_negative(literal);
  }
  std::span<const Node> option_leaves();
  void find_earnings(std::uint32_t choice);
  Node count_option(std::uint32_t index, Node factor);
  std::uint32_t child_state(std::uint32_t child);
  Node close_leaf();
  Node close_sum();
  Node product(Node first, Node second);
  SumCircuit::Edge read_move(std::uint32_t node, const std::uint32_t*& move);
  void write_sums(std::uint32_t node_count);

  ChoiceGraph graph_;
  SearchTree tree_;
  Lists<std::uint32_t> links_;                // By the lowest node that they read.
  std::vector<std::uint32_t> lowest_reader_;  // By variable: the lowest node of its links.
  std::vector<std::int32_t> losses_below_;    // By term: the most that lower terms can lose.
  std::vector<std::int32_t> tally_losses_;

  std::vector<UniqueLists> states_;  // By node. Those past the root only keep their memory.
  // By state, in the order of their visits. For each option that is allowed: what it earns, then
  // the state of each child.
  Lists<std::uint32_t> moves_;
  std::vector<std::uint32_t> first_options_;  // Those of the root that have a move.
  std::uint32_t node_ = 0;
  std::uint32_t next_state_ = 0;
  std::size_t work_ = 0;
  std::size_t work_before_node_ = 0;

  // Of the node being visited.
  std::vector<std::uint32_t> values_;  // By item: a choice's variable, or a tally's slack.
  std::vector<std::uint32_t> slacks_;  // By term, before it.
  std::vector<std::uint32_t> read_;    // The choices above that its links read.
  UniqueLists readings_;               // The values of those.
  std::vector<Node> leaves_;           // By reading and option; kNoId if that is not allowed.
  std::vector<Earning> earnings_;
  Lists<std::uint32_t> earned_;

  SumCircuit circuit_;
  IdIndex leaf_index_;
  IdIndex sum_index_;
  std::vector<Node> results_;                // By state; kNoId if it has no answer.
  std::vector<std::uint32_t> first_states_;  // By node.
  std::vector<SumCircuit::Edge> edges_;
};

}  // namespace kumiko::counting
