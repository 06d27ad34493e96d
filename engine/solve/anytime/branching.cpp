#include "engine/solve/anytime/branching.h"

#include <algorithm>

#include "engine/world/watch.h"

namespace kumiko {
namespace {

// Sweeps go on while this many more at the present rate would close the node.
constexpr double kSweepsAhead = 20;
constexpr int kMostSweeps = 30;
constexpr double kTie = 0.1;  // Regrets within this share of the gap count as much the same.
constexpr int kMostWakings = 4;
constexpr std::size_t kMostBytes = 100'000'000;
constexpr double kWorkOfBranch = 200;
constexpr double kWorkOfArc = 20;

}  // namespace

void Branching::start(const FactorGraph& root, double least_gain, Budget& budget) {
  least_gain_ = least_gain;
  depth_ = 0;
  descend(root, budget);
}

// Adds a node in which `choice`, if any, takes `option`.
void Branching::descend(const FactorGraph& parent, Budget& budget, std::uint32_t choice,
                        std::uint32_t option) {
  if (depth_ == nodes_.size()) nodes_.emplace_back();
  Node& node = nodes_[depth_];
  node.settled.resize(parent.size());
  open_.clear();
  double constant = parent.constant;
  for (std::uint32_t c = 0; c < parent.size(); ++c) {
    const std::span<const double> scores = parent.scores[c];
    if (c != choice && std::ranges::count(scores, -kInfinity) + 1 < std::ssize(scores)) {
      open_.push_back(c);
    } else {
      node.settled[c] = c == choice ? option : std::ranges::max_element(scores) - scores.begin();
      constant += scores[node.settled[c]];
    }
  }
  while (all_factors_.size() < parent.factors.size()) all_factors_.push_back(all_factors_.size());
  node.sub.cut(parent, open_, std::span(all_factors_).first(parent.factors.size()), node.settled,
               budget);
  node.sub.graph.constant += constant;
  node.sub.graph.bound = parent.bound;
  node.next = heads_.empty() || inherit_heads(parent, node) ? Next::relax : Next::leave;
  node.bytes = node.sub.graph.bytes() + (depth_ == 0 ? 0 : nodes_[depth_ - 1].bytes);
  budget.charge(kWorkOfBranch);
  ++depth_;
}

// A settled choice becomes one with its head, so an option that would close a cycle points at its
// own choice, and is ruled out. Returns false if the settled choices have a cycle.
bool Branching::inherit_heads(const FactorGraph& parent, Node& node) {
  constexpr std::uint32_t kUnknown = kNoId - 1;
  const Heads& above = depth_ == 0 ? heads_ : nodes_[depth_ - 1].heads;
  const auto head_of = [&](std::uint32_t c) { return above[c][node.settled[c]]; };
  leads_.assign(parent.size(), kUnknown);
  for (std::uint32_t c = 0; c < open_.size(); ++c) leads_[open_[c]] = c;
  for (std::uint32_t first = 0; first < parent.size(); ++first) {
    std::uint32_t end = first;
    for (std::uint32_t steps = 0; end != kNoId && leads_[end] == kUnknown; end = head_of(end)) {
      if (++steps > parent.size()) return false;
    }
    const std::uint32_t lead = end == kNoId ? kNoId : leads_[end];
    for (std::uint32_t c = first; c != end; c = head_of(c)) leads_[c] = lead;
  }
  node.heads.clear();
  for (std::uint32_t c = 0; c < open_.size(); ++c) {
    const std::span<const std::uint32_t> heads = above[open_[c]];
    for (std::uint32_t i = 0; i < heads.size(); ++i) {
      if (parent.scores[open_[c]][i] == -kInfinity) continue;
      const std::uint32_t head = heads[i] == kNoId ? kNoId : leads_[heads[i]];
      if (head == c) node.sub.graph.scores.edit(c)[node.heads.open().size()] = -kInfinity;
      node.heads.push(head);
    }
    node.heads.close();
  }
  return true;
}

bool Branching::run(Incumbent& best, Budget& budget) {
  while (depth_ > 0 && !budget.is_spent()) {
    Node& node = nodes_[depth_ - 1];
    FactorGraph& graph = node.sub.graph;
    if (node.next == Next::leave || graph.bound <= best.score + least_gain_) {
      --depth_;
    } else if (node.next == Next::relax) {
      node.next = relax(node, best, budget);
    } else if (node.bytes > kMostBytes) {
      return false;
    } else if (node.next == Next::take) {
      node.next = Next::rule_out;
      descend(graph, budget, node.choice, node.option);
    } else {
      node.next = Next::leave;
      graph.scores.edit(node.choice)[node.option] = -kInfinity;
      descend(graph, budget);
    }
  }
  return depth_ == 0;
}

Branching::Next Branching::relax(Node& node, Incumbent& best, Budget& budget) {
  FactorGraph& graph = node.sub.graph;
  const auto gap = [&] { return graph.bound - (best.score + least_gain_); };
  const auto is_closed = [&] { return graph.bound <= best.score + least_gain_; };
  passing_.attach(graph, budget);
  for (int wakings = 0;; ++wakings) {
    for (int sweeps = 0; sweeps < kMostSweeps; ++sweeps) {
      const double before = graph.bound;
      passing_.sweep(best.score + least_gain_, budget);
      if (is_closed()) return Next::leave;
      if ((sweeps > 0 && kSweepsAhead * (before - graph.bound) < gap()) || budget.is_cut_short())
        break;
    }
    passing_.decode(taken_, budget);
    offer(taken_, best, budget);
    if (is_closed() || graph.size() == 0) return Next::leave;
    if (wakings == kMostWakings || !passing_.wake_broken(taken_, budget)) break;
  }
  if (!heads_.empty() && (!offer_tree(node, best, budget) || is_closed())) return Next::leave;
  pick_branch(node, gap());
  budget.charge(2 * std::ssize(graph.scopes.items()));
  return Next::take;
}

// Returns false if the options that are left make no tree.
bool Branching::offer_tree(const Node& node, Incumbent& best, Budget& budget) {
  budget.charge(kWorkOfArc * std::ssize(node.heads.items()));
  if (!take_best_tree(node.heads, passing_.regrets(), taken_)) return false;
  offer(taken_, best, budget);
  return true;
}

void Branching::offer(const Taken& taken, Incumbent& best, Budget& budget) {
  const FactorGraph& graph = nodes_[depth_ - 1].sub.graph;
  budget.charge(2 * std::ssize(graph.scopes.items()));
  const double score = graph.score(taken);
  if (score <= best.score + least_gain_) return;
  Taken whole = taken;
  for (std::size_t depth = depth_; depth-- > 0;) {
    Taken above = nodes_[depth].settled;
    nodes_[depth].sub.lift(whole, above);
    whole = std::move(above);
  }
  if (!is_lawful_ || is_lawful_(whole)) best = {score, std::move(whole)};
}

// Prefers a choice whose best options are nearly tied, and whose factors disagree with the
// favourites.
void Branching::pick_branch(Node& node, double gap) {
  const FactorGraph& graph = node.sub.graph;
  const double scale = gap < kInfinity ? gap : 1;
  passing_.find_favourites(taken_);
  disputes_.assign(graph.size(), 1e-6 * scale);
  for (std::uint32_t f = 0; f < graph.factors.size(); ++f) {
    const double dispute = std::clamp(-graph.score(f, taken_), 0.0, scale);
    for (const std::uint32_t choice : graph.scopes[f]) disputes_[choice] += dispute;
  }
  double most = -1;
  for (std::uint32_t choice = 0; choice < graph.size(); ++choice) {
    double runner_up = kInfinity;
    for (std::uint32_t i = 0; i < graph.width(choice); ++i) {
      if (i != taken_[choice]) runner_up = std::min(runner_up, passing_.regrets(choice)[i]);
    }
    const double merit = disputes_[choice] / (kTie * scale + runner_up);
    if (merit <= most) continue;
    most = merit;
    node.choice = choice;
  }
  node.option = taken_[node.choice];
}

double Branching::progress() const {
  double done = 0;
  double share = 1;
  for (std::size_t depth = 0; depth < depth_; ++depth) {
    share /= 2;
    if (nodes_[depth].next == Next::leave) done += share;
  }
  return depth_ == 0 ? 1 : done;
}

double Branching::bound() const {
  double bound = -kInfinity;
  for (std::size_t depth = 0; depth < depth_; ++depth) {
    if (nodes_[depth].next != Next::leave) bound = std::max(bound, nodes_[depth].sub.graph.bound);
  }
  return bound;
}

}  // namespace kumiko
