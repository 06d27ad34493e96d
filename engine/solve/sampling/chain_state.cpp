#include "engine/solve/sampling/chain_state.h"

#include <algorithm>
#include <cassert>
#include <utility>

namespace kumiko::sampling {
namespace {

constexpr std::size_t kWorkPerOption = 8;
constexpr double kWorkPerFlip = 6;

}  // namespace

ChainState::ChainState(const ChainModel& model, Assignment values)
    : model_(&model),
      values_(std::move(values)),
      taken_(model.choices.encode(values_)),
      fields_(model.own_scores),
      slacks_(model.rules.size()),
      positions_(model.has_hard_rules ? model.rules.size() : 0),
      tried_signs_(values_.size()),
      parents_(model.node_count),
      visits_(model.node_count) {
  for (const AcyclicGraph::Edge& edge : model.certain_edges) parents_[edge.to].push_back(edge.from);
  for (std::uint32_t v = 0; v < values_.size(); ++v) {
    if (values_[v] == 0) continue;
    update_links(v, true);
    for (const AcyclicGraph::Edge& edge : model.edges[v]) parents_[edge.to].push_back(edge.from);
  }
  for (std::uint32_t rule = 0; rule < slacks_.size(); ++rule) {
    slacks_[rule] = -model.rules[rule].need;
    for (const Literal each : model.literals[rule]) slacks_[rule] += holds(each, values_) ? 1 : 0;
    assert(slacks_[rule] >= 0 || model.rules[rule].penalty != kHard);
  }
}

void ChainState::set_verdicts() {
  for (const auto [rule, literal] : model_->verdicts) {
    values_[variable_of(literal)] = (slacks_[rule] >= 0) != is_negative(literal) ? 1 : 0;
  }
}

inline void ChainState::update_links(std::uint32_t variable, bool value) {
  const double sign = value ? 1 : -1;
  const std::span<const ChainModel::Link> links = model_->links[variable];
  for (const auto [other, score] : links) fields_[other] += sign * score;
  work += static_cast<double>(links.size());
}

inline void ChainState::mark_broken(std::uint32_t rule, bool is_broken) {
  if (is_broken) {
    positions_[rule] = broken_.size();
    return broken_.push_back(rule);
  }
  positions_[broken_.back()] = positions_[rule];
  broken_[positions_[rule]] = broken_.back();
  broken_.pop_back();
}

// Flips the variable in all but the links and the definitions' outputs.
inline void ChainState::update_rules(std::uint32_t variable) {
  const std::int32_t sign = (values_[variable] ^= 1) != 0 ? 1 : -1;
  gain_ += sign * fields_[variable];
  const std::span<const ChainModel::Use> uses = model_->uses[variable];
  work += kWorkPerFlip + static_cast<double>(uses.size());
  for (const auto [id, change] : uses) {
    const std::int32_t before = slacks_[id];
    const std::int32_t after = slacks_[id] += sign * change;
    if ((before | after) >= 0) continue;
    const ChainModel::Rule& rule = model_->rules[id];
    if (rule.penalty == kHard) breaks_ += std::min(before, 0) - std::min(after, 0);
    if ((before ^ after) >= 0) continue;
    if (rule.output != kNoId) {
      changed_definitions_.push_back(id);
    } else if (rule.penalty == kHard) {
      mark_broken(id, after < 0);
    } else {
      gain_ += after < 0 ? -rule.penalty : rule.penalty;
    }
  }
  if (model_->node_count == 0) return;
  for (const AcyclicGraph::Edge& edge : model_->edges[variable]) {
    std::vector<std::uint32_t>& parents = parents_[edge.to];
    missed_ = kNoId;
    if (sign < 0) {
      parents.erase(std::ranges::find(parents, edge.from));
    } else {
      parents.push_back(edge.from);
      new_edges_.push_back(edge);
    }
  }
}

// Definitions are brought up to date in the order in which their inputs changed.
void ChainState::flip(std::uint32_t variable) {
  update_rules(variable);
  update_links(variable, values_[variable] != 0);
  // The list grows as definitions follow each other.
  for (std::size_t next = 0; next < changed_definitions_.size();) {
    const std::uint32_t id = changed_definitions_[next++];
    const Literal output = model_->rules[id].output;
    if (holds(output, values_) == (slacks_[id] >= 0)) continue;
    update_rules(variable_of(output));
    update_links(variable_of(output), values_[variable_of(output)] != 0);
  }
  changed_definitions_.clear();
}

bool ChainState::closes_cycle(const AcyclicGraph::Edge& edge) {
  walk_.assign(1, edge.from);
  if (std::exchange(missed_, kNoId) != edge.to) ++walks_;
  while (!walk_.empty()) {
    const std::uint32_t node = walk_.back();
    walk_.pop_back();
    if (node == edge.to) return true;
    work += static_cast<double>(2 * parents_[node].size());
    for (const std::uint32_t parent : parents_[node]) {
      if (std::exchange(visits_[parent], walks_) != walks_) walk_.push_back(parent);
    }
  }
  missed_ = edge.to;
  return false;
}

bool ChainState::has_new_cycle() {
  return std::ranges::any_of(new_edges_, [&](const AcyclicGraph::Edge& edge) {
    return values_[edge.variable] != 0 && closes_cycle(edge);
  });
}

ChainState::Effect ChainState::try_by_flipping(std::uint32_t variable) {
  const double gain = std::exchange(gain_, 0);
  const std::size_t edges = new_edges_.size();
  flip(variable);
  const Effect effect{gain_, !new_edges_.empty() && has_new_cycle() ? kCycle : breaks_};
  flip(variable);
  new_edges_.resize(edges);
  gain_ = gain;
  return effect;
}

// Adds what flipping the variable would bring, and lists the definitions that would change.
template <bool StopsAtBreak>
[[gnu::always_inline]] inline void ChainState::add_effect(std::uint32_t variable, std::int32_t sign,
                                                          Effect& effect) {
  effect.gain += sign * fields_[variable];
  const std::span<const ChainModel::Use> uses = model_->uses[variable];
  std::size_t visited = 0;
  for (const auto [id, change] : uses) {
    ++visited;
    const std::int32_t before = slacks_[id];
    const std::int32_t after = before + sign * change;
    if ((before | after) >= 0) continue;
    const ChainModel::Rule& rule = model_->rules[id];
    if (rule.penalty == kHard) {
      effect.breaks += std::min(before, 0) - std::min(after, 0);
      if (StopsAtBreak) break;
    } else if ((before ^ after) < 0) {
      if (rule.output != kNoId) changed_definitions_.push_back(id);
      effect.gain += after < 0 ? -rule.penalty : rule.penalty;
    }
  }
  work += static_cast<double>(visited);
}

template <bool StopsAtBreak>
ChainState::Effect ChainState::try_with_followers(std::uint32_t variable, std::int32_t sign,
                                                  Effect effect) {
  if (model_->has_separate_followers[variable] == 0) {
    changed_definitions_.clear();
    return try_by_flipping(variable);
  }
  tried_signs_[variable] = static_cast<std::int8_t>(sign);
  for (std::size_t next = 0; next < changed_definitions_.size();) {
    if (StopsAtBreak && effect.breaks > 0) break;
    const std::uint32_t follower = variable_of(model_->rules[changed_definitions_[next++]].output);
    const std::int8_t own = tried_signs_[follower] = values_[follower] != 0 ? -1 : 1;
    for (const auto [other, score] : model_->links[follower]) {
      effect.gain += own * tried_signs_[other] * score;
    }
    work += kWorkPerFlip + static_cast<double>(model_->links[follower].size());
    add_effect<StopsAtBreak>(follower, own, effect);
  }
  tried_signs_[variable] = 0;
  for (const std::uint32_t id : changed_definitions_) {
    tried_signs_[variable_of(model_->rules[id].output)] = 0;
  }
  changed_definitions_.clear();
  return effect;
}

// Most flips can be weighed without being made.
template <bool StopsAtBreak>
[[gnu::always_inline]] inline ChainState::Effect ChainState::try_flip(std::uint32_t variable,
                                                                      std::int32_t sign) {
  Effect effect{0, breaks_};
  add_effect<StopsAtBreak>(variable, sign, effect);
  // A follower that shares a rule with the variable may mend what that breaks.
  const bool may_be_mended = StopsAtBreak && effect.breaks > 0 &&
                             model_->has_followers[model_->choices.place(variable).choice] != 0;
  if (!changed_definitions_.empty() || may_be_mended) {
    effect = try_with_followers<StopsAtBreak>(variable, sign, effect);
  }
  if (model_->node_count == 0) return effect;
  const std::span<const AcyclicGraph::Edge> edges = model_->edges[variable];
  if (!new_edges_.empty() || edges.size() > 1) return try_by_flipping(variable);
  if (sign > 0 && !edges.empty() && effect.breaks != kCycle && closes_cycle(edges[0])) {
    effect.breaks = kCycle;
  }
  return effect;
}

double ChainState::gain_of_flip(std::uint32_t variable) {
  new_edges_.clear();
  work += 2 * kWorkPerOption;
  const Effect effect = try_flip<true>(variable, values_[variable] != 0 ? -1 : 1);
  return effect.breaks == 0 ? effect.gain : -kInfinity;
}

// Of making a variable true that has no followers and is no edge. Whether a rule changes is hard to
// predict, so this has no branch for it.
inline ChainState::Effect ChainState::plain_effect(std::uint32_t variable) const {
  Effect effect{fields_[variable], breaks_};
  for (const auto [id, change] : model_->uses[variable]) {
    const std::int32_t before = std::min(slacks_[id], 0);
    const std::int32_t after = std::min(slacks_[id] + change, 0);
    const ChainModel::Stake stake = model_->stakes[id];
    effect.breaks += stake.hardness * (before - after);
    effect.gain += stake.penalty * (static_cast<int>(before < 0) - static_cast<int>(after < 0));
  }
  return effect;
}

// No link joins two options of a choice. So unless definitions follow them, the links can wait
// until it is known whether the choice changes.
std::span<const ChainState::Effect> ChainState::open(std::uint32_t choice) {
  const std::span<const std::uint32_t> options = model_->choices[choice];
  new_edges_.clear();
  if (const std::uint32_t old = options[taken_[choice]]; old != kNoId) {
    model_->has_followers[choice] != 0 ? flip(old) : update_rules(old);
  }
  effects_.resize(std::max(effects_.size(), options.size()));
  const bool is_plain = model_->has_followers[choice] == 0 && model_->node_count == 0;
  std::size_t plain_uses = 0;
  for (std::size_t i = 0; i < options.size(); ++i) {
    if (options[i] == kNoId) {
      effects_[i] = {0, !new_edges_.empty() && has_new_cycle() ? kCycle : breaks_};
    } else if (is_plain) {
      effects_[i] = plain_effect(options[i]);
      plain_uses += model_->uses[options[i]].size();
    } else {
      effects_[i] = try_flip<false>(options[i], 1);
    }
  }
  work += static_cast<double>(kWorkPerOption * options.size() + plain_uses);
  return std::span(effects_).first(options.size());
}

void ChainState::settle(std::uint32_t choice, std::uint32_t index) {
  const std::span<const std::uint32_t> options = model_->choices[choice];
  const std::uint32_t old = std::exchange(taken_[choice], index);
  if (old != index) history_.emplace_back(choice, old);
  if (model_->has_followers[choice] != 0) {
    if (options[index] != kNoId) flip(options[index]);
    return;
  }
  if (options[index] != kNoId) update_rules(options[index]);
  if (old == index) return;
  if (options[old] != kNoId) update_links(options[old], false);
  if (options[index] != kNoId) update_links(options[index], true);
}

void ChainState::replace(std::uint32_t choice, std::uint32_t index) {
  const std::span<const std::uint32_t> options = model_->choices[choice];
  for (const std::uint32_t v : {options[std::exchange(taken_[choice], index)], options[index]}) {
    if (v != kNoId) flip(v);
  }
}

void ChainState::begin() {
  score_ += std::exchange(gain_, 0);
  history_.clear();
  new_edges_.clear();
}

void ChainState::take(std::uint32_t choice, std::uint32_t index) {
  if (taken_[choice] == index) return;
  history_.emplace_back(choice, taken_[choice]);
  replace(choice, index);
}

void ChainState::undo() {
  for (; !history_.empty(); history_.pop_back()) {
    replace(history_.back().first, history_.back().second);
  }
  gain_ = 0;
}

}  // namespace kumiko::sampling
