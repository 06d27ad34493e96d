#pragma once

// Depth-first branch and bound with message passing at each node, in the manner of solvers that
// maintain soft arc consistency (Cooper and others, "Soft arc consistency revisited", 2010). A node
// either takes an option or rules it out. Its graph holds only what is still open, so deep nodes
// are cheap. The search can be left and resumed.

#include <cstdint>
#include <deque>
#include <functional>
#include <vector>

#include "engine/solve/anytime/message_passing.h"
#include "engine/solve/anytime/subgraph.h"
#include "engine/solve/methods/arborescence.h"

namespace kumiko {

// The best answer known for some graph.
struct Incumbent {
  double score = -kInfinity;
  Taken taken;  // Empty if there is none.
};

class Branching {
 public:
  using Check = std::function<bool(const Taken&)>;

  // `is_lawful`, if given, has the last word on each answer that the factors allow.
  // `heads`, if given, are the root's, and only answers that are trees count.
  explicit Branching(Check is_lawful = {}, Heads heads = {})
      : is_lawful_(std::move(is_lawful)), heads_(std::move(heads)) {}

  // An answer counts as better only if it leads by more than `least_gain`. The root's tables must
  // outlive the search; its scores and messages are copied.
  void start(const FactorGraph& root, double least_gain, Budget& budget);

  // Improves `best` until the budget is spent, and returns whether there is no better answer.
  // From one call to the next, `best` must not get worse.
  bool run(Incumbent& best, Budget& budget);

  // On the answers that are better than `best`.
  [[nodiscard]] double bound() const;
  // The share of the tree that is done, if the two children of a node were equally large.
  [[nodiscard]] double progress() const;

 private:
  enum class Next : std::uint8_t { relax, take, rule_out, leave };
  struct Node {
    Subgraph sub;
    Taken settled;  // For the parent's choices that are not open here.
    Heads heads;    // Among the open choices.
    Next next;
    std::uint32_t choice;
    std::uint32_t option;
    std::size_t bytes;  // With the nodes above.
  };

  void descend(const FactorGraph& parent, Budget& budget, std::uint32_t choice = kNoId,
               std::uint32_t option = 0);
  bool inherit_heads(const FactorGraph& parent, Node& node);
  Next relax(Node& node, Incumbent& best, Budget& budget);
  bool offer_tree(const Node& node, Incumbent& best, Budget& budget);
  void offer(const Taken& taken, Incumbent& best, Budget& budget);
  void pick_branch(Node& node, double gap);

  Check is_lawful_;
  Heads heads_;
  std::deque<Node> nodes_;  // Those from `depth_` on only keep their memory.
  std::size_t depth_ = 0;
  double least_gain_ = 0;
  MessagePassing passing_;
  std::vector<std::uint32_t> open_;
  std::vector<std::uint32_t> leads_;  // By the parent's choice: the open one that it hangs from.
  std::vector<std::uint32_t> all_factors_;
  std::vector<double> disputes_;  // By choice.
  Taken taken_;
};

}  // namespace kumiko
