#include "engine/solve/dense/block_chain.h"

#include <algorithm>
#include <cmath>

#include "engine/world/watch.h"

namespace kumiko {

BlockChain::BlockChain(const CompiledModel& compiled) : compiled_(compiled) {
  bool is_tagger = compiled.stages.empty();
  for (FactorId id = 0; id < compiled.factors.size(); ++id) {
    const Factor& factor = compiled.program.factors[id];
    const FactorPlan& plan = compiled.factors[id];
    if (factor.formula.kind == Formula::Kind::acyclic) {
      is_tagger = false;
    } else if (const std::optional<BlockChoice> choice = as_block_choice(compiled, id)) {
      choices_.push_back(*choice);
      left_out_.push_back(id);
    } else if (const std::optional<BlockLink> link = as_block_link(compiled, id)) {
      links_.push_back(*link);
      left_out_.push_back(id);
    } else if (factor.kind == Factor::Kind::weighted) {
      // It must score single atoms, or be held back until an answer violates it.
      is_tagger &= plan.all.circuit.size() <= 1 || plan.violated.has_value();
    }
  }
  if (!is_tagger || choices_.empty()) links_.clear();
}

bool BlockChain::read_choice(const BlockChoice& choice, Evaluator& evaluator) {
  const std::size_t rows = evaluator.rows(choice.step);
  for (const Value block : std::span(evaluator.column(choice.step, choice.block), rows)) {
    if (block == 0 && choice.needs_one) return false;
    if (block == 0) continue;
    if (node_at_[block] == kNoId) {
      node_at_[block] = nodes_.size();
      nodes_.push_back({static_cast<std::uint32_t>(block), choice.width});
    }
    nodes_[node_at_[block]].needs_one |= choice.needs_one;
    nodes_[node_at_[block]].allows_one |= choice.allows_one;
  }
  return true;
}

// False if the node then has a third neighbour.
bool BlockChain::join(std::uint32_t node, std::uint32_t other) {
  for (std::uint32_t& neighbour : nodes_[node].neighbours) {
    if (neighbour == kNoId) neighbour = other;
    if (neighbour == other) return true;
  }
  return false;
}

bool BlockChain::read_link(std::uint32_t link, Evaluator& evaluator) {
  const std::size_t rows = evaluator.rows(links_[link].step);
  const Columns blocks = evaluator.columns(links_[link].step, links_[link].blocks);
  for (std::uint32_t row = 0; row < rows; ++row) {
    if (blocks[0][row] == 0 || blocks[1][row] == 0) continue;
    const std::uint32_t a = node_at_[blocks[0][row]];
    const std::uint32_t b = node_at_[blocks[1][row]];
    if (a == kNoId || b == kNoId || a == b || !join(a, b) || !join(b, a)) return false;
    uses_.push_back({link, row, {a, b}});
  }
  return true;
}

// Walks along each chain from one end. A ring has none, so its nodes are left over.
bool BlockChain::lay_out_steps() {
  order_.clear();
  chain_.steps.clear();
  std::uint32_t cells = 0;
  for (std::uint32_t end = 0; end < nodes_.size(); ++end) {
    if (nodes_[end].neighbours[1] != kNoId) continue;
    for (std::uint32_t at = end; at != kNoId && nodes_[at].step == kNoId;) {
      Node& node = nodes_[at];
      node.step = order_.size();
      order_.push_back(at);
      chain_.steps.push_back({cells, node.first_option() + node.width});
      cells += chain_.steps.back().width();
      const auto [one, other] = node.neighbours;
      at = one != kNoId && nodes_[one].step == kNoId ? one : other;
    }
  }
  scores_.assign(cells, -HUGE_VAL);
  return order_.size() == nodes_.size() && std::ranges::all_of(nodes_, &Node::allows_one);
}

bool BlockChain::is_turned(const Use& use) const {
  return nodes_[use.nodes[0]].step > nodes_[use.nodes[1]].step;
}

bool BlockChain::repeats_table(std::size_t step, Evaluator& evaluator) const {
  const auto scores_alike = [&](const Use& a, const Use& b) {
    const auto is_equal = [&](ColumnId input) {
      const Value* column = evaluator.column(links_[a.link].step, input);
      return column[a.row] == column[b.row];
    };
    return a.link == b.link && is_turned(a) == is_turned(b) &&
           std::ranges::all_of(links_[a.link].inputs, is_equal);
  };
  const std::vector<DenseChain::Step>& steps = chain_.steps;
  return std::ranges::equal(uses_by_step_[step], uses_by_step_[step - 1], scores_alike) &&
         steps[step].size == steps[step - 1].size && steps[step - 1].size == steps[step - 2].size;
}

bool BlockChain::lay_out_tables(Evaluator& evaluator) {
  uses_by_step_.fill(order_.size(), [&](auto put) {
    for (const Use& use : uses_) put(nodes_[use.nodes[is_turned(use) ? 0 : 1]].step, use);
  });
  chain_.tables.clear();
  for (std::size_t i = 1; i < order_.size(); ++i) {
    DenseChain::Step& step = chain_.steps[i];
    if (uses_by_step_[i].empty()) continue;
    if (repeats_table(i, evaluator)) {
      step.table = chain_.steps[i - 1].table;
      continue;
    }
    const std::uint32_t first = scores_.size();
    if (first > kMaxGroundings) return false;
    for (std::uint32_t option = 0; option < chain_.steps[i - 1].size; ++option) {
      scores_.resize(scores_.size() + step.size, 0);
      scores_.resize(scores_.size() + step.width() - step.size, -HUGE_VAL);
    }
    checkpoint_at(chain_.tables.size());
    step.table = chain_.tables.size();
    chain_.tables.push_back({first, static_cast<std::uint32_t>(scores_.size() - first)});
    double* of_atoms = &scores_[first + nodes_[order_[i - 1]].first_option() * step.width() +
                                nodes_[order_[i]].first_option()];
    for (const Use& use : uses_by_step_[i]) {
      std::array<std::size_t, 2> strides{step.width(), 1};
      if (is_turned(use)) std::swap(strides[0], strides[1]);
      const BlockLink& link = links_[use.link];
      if (!link_scores_.add(compiled_, link, evaluator, use.row, strides, of_atoms)) return false;
    }
  }
  return true;
}

// An atom outside the chain is true if it gains by that.
bool BlockChain::find_best(const Grounding& grounding) {
  const Network& network = grounding.network;
  const Scores& scores = grounding.scores;
  if (!network.pairs.empty() || !scores.are_within(kLargeScore)) return false;
  Assignment& values = solution_.values;
  values.assign(grounding.atom_variables(), 0);
  for (std::size_t i = 0; i < order_.size(); ++i) {
    const Node& node = nodes_[order_[i]];
    double* cell = &scores_[chain_.steps[i].first];
    if (!node.needs_one) *cell++ = 0;
    for (std::uint32_t v = node.first; v < node.first + node.width; ++v, ++cell) {
      if (network.fixed[v] == Fixed::as_true) return false;
      if (network.fixed[v] == Fixed::open) *cell = scores.variables[v];
    }
  }
  double total = pass_.find_best(chain_, scores_, taken_);
  if (total == -HUGE_VAL) return false;
  for (std::uint32_t v = 1; v < values.size();) {
    if (node_at_[v] == kNoId) {
      const bool gains = network.fixed[v] == Fixed::open && scores.variables[v] > 0;
      values[v] = gains || network.fixed[v] == Fixed::as_true ? 1 : 0;
      total += values[v] * scores.variables[v];
      ++v;
      continue;
    }
    const Node& node = nodes_[node_at_[v]];
    const std::uint32_t option = taken_[node.step];
    if (option >= node.first_option()) values[v + option - node.first_option()] = 1;
    v += node.width;
  }
  grounding.set_gates(values);
  solution_.status = Status::optimal;
  solution_.score = solution_.bound = scores.constant + total;
  solution_.rounds = 1;
  return network.allows(values);
}

const Solution* BlockChain::solve(const World& world, Grounder& grounder) {
  if (links_.empty()) return nullptr;
  Evaluator& evaluator = grounder.start(world);
  nodes_.clear();
  uses_.clear();
  node_at_.assign(grounder.atoms().exists().size(), kNoId);
  try {
    for (const BlockChoice& choice : choices_) {
      if (!read_choice(choice, evaluator)) return nullptr;
    }
    for (std::uint32_t link = 0; link < links_.size(); ++link) {
      if (!read_link(link, evaluator)) return nullptr;
    }
    if (!lay_out_steps() || !lay_out_tables(evaluator)) return nullptr;
  } catch (const GroundingFault&) {
    return nullptr;  // The grounder meets the same fault, and says whose it is.
  }
  if (!find_best(grounder.ground_all_but(left_out_))) return nullptr;
  return grounder.holds_back() && grounder.add_violated(solution_.values) ? nullptr : &solution_;
}

}  // namespace kumiko
