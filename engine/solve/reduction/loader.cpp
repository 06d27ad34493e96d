#include "engine/solve/reduction/loader.h"

#include <algorithm>
#include <numeric>
#include <ranges>
#include <utility>

#include "engine/world/watch.h"

namespace kumiko {
namespace {

// Keeps the problem's size linear in the network's, however gates are nested.
constexpr std::uint32_t kMaxCopies = 8;

}  // namespace

void Loader::load(const Network& network, const Scores& scores, const CountList& cuts,
                  ProblemBuilder& builder, Problem& problem) {
  builder_ = &builder;
  builder.start(problem);
  problem.scores = scores.variables;
  problem.scores[0] = 0;
  problem.origins.resize(network.variable_count());
  std::iota(problem.origins.begin(), problem.origins.end(), 0);
  variables_.assign(network.variable_count(), {});
  gates_.clear();
  inputs_.clear();
  halved_.clear();
  stamp_ = 0;
  if (network.contradictory) builder.contradict();

  link_implications(network);
  add_hard_factors(network, cuts);
  add_weighted_factors(network, scores, problem);
  if (!gates_.empty()) find_sums(problem);
  choose_substitutions();
  add_gates(problem);
  builder.finish();
}

void Loader::complete(Assignment& values) const {
  const auto set = [&](std::uint32_t gate) {
    std::uint8_t any = 0;
    for (const std::uint32_t input : inputs_[gate]) any |= values[input];
    values[gates_[gate].output] = any;
  };
  std::ranges::for_each(halved_, set);
  std::ranges::for_each(std::views::reverse(substituted_), set);
}

void Loader::link_implications(const Network& network) {
  implications_.resize(network.clauses.size());
  for (std::uint32_t i = 0; i < network.clauses.size(); ++i) {
    const auto [first, second] = network.clauses[i];
    if (!substitutes_ || !is_negative(first ^ second) || first == negated(second)) {
      implications_[i] = {.premise = kNoId};
      continue;
    }
    const std::uint32_t premise = variable_of(is_negative(first) ? first : second);
    const std::uint32_t consequence = variable_of(first ^ second) ^ premise;
    implications_[i] = {premise, consequence, variables_[consequence].last_implication, false};
    variables_[consequence].last_implication = i;
  }
}

// Makes a gate of the clause, if implications complete it to a definition.
bool Loader::define(std::span<const Literal> clause) {
  std::uint32_t output = 0;
  std::uint32_t negatives = 0;
  const std::uint32_t wanted = ++stamp_;
  for (const Literal literal : clause) {
    if (is_negative(literal)) {
      output = variable_of(literal);
      ++negatives;
    } else {
      variables_[variable_of(literal)].stamp = wanted;
    }
  }
  if (negatives != 1 || clause.size() == 1 || variables_[output].gate != kNoId) return false;

  // The walk is cut short so that a variable in very many clauses cannot take quadratic time.
  std::size_t steps = 2 * clause.size() + 4;
  for (std::uint32_t i = variables_[output].last_implication; i != kNoId && steps-- > 0;
       i = implications_[i].previous) {
    std::uint32_t& stamp = variables_[implications_[i].premise].stamp;
    if (stamp != wanted || implications_[i].is_in_gate) continue;
    stamp = 0;
    inputs_.push(i);
  }
  if (inputs_.open().size() + 1 != clause.size()) {
    inputs_.discard();
    return false;
  }
  for (std::uint32_t& entry : inputs_.open()) {
    implications_[entry].is_in_gate = true;
    entry = implications_[entry].premise;
    Variable& input = variables_[entry];
    input.feeds = {output, input.feeds[0]};
    ++input.readers;
  }
  inputs_.close();
  variables_[output].gate = gates_.size();
  gates_.push_back({.output = output, .is_sum = clause.size() == 2});
  return true;
}

void Loader::add_count(std::span<const Literal> literals) {
  for (const Literal literal : literals) {
    variables_[variable_of(literal)].is_wanted[literal & 1] = true;
    builder_->push(literal);
  }
}

void Loader::add_hard_factors(const Network& network, const CountList& cuts) {
  const auto add = [&](std::span<const Literal> literals, std::uint32_t need) {
    add_count(literals);
    builder_->close_count(need, kHard);
  };
  const CountList& constraints = network.constraints;
  const bool may_define = substitutes_ && !network.clauses.empty();
  for (std::size_t i = 0; i < constraints.size(); ++i) {
    checkpoint_at(i);
    if (may_define && constraints.need(i) == 1 && define(constraints[i])) continue;
    add(constraints[i], constraints.need(i));
  }
  for (std::size_t i = 0; i < cuts.size(); ++i) add(cuts[i], cuts.need(i));

  // An equivalence is a gate with one input. Any of its two clauses may turn out to define it.
  const auto clause = [&](std::size_t i) {
    return std::array{network.clauses[i].first, network.clauses[i].second};
  };
  for (std::size_t i = 0; i < implications_.size(); ++i) {
    Implication& implication = implications_[i];
    if (implication.is_in_gate || implication.premise == kNoId) continue;
    implication.is_in_gate = define(clause(i));
  }
  for (std::size_t i = 0; i < implications_.size(); ++i) {
    checkpoint_at(i);
    if (!implications_[i].is_in_gate) add(clause(i), 1);
  }

  for (std::uint32_t v = 1; v < network.variable_count(); ++v) {
    if (network.fixed[v] == Fixed::open) continue;
    add(std::array{network.fixed[v] == Fixed::as_true ? positive(v) : negated(positive(v))}, 1);
  }
}

void Loader::add_weighted_factors(const Network& network, const Scores& scores, Problem& problem) {
  for (std::size_t i = 0; i < network.pairs.size(); ++i) {
    checkpoint_at(i);
    auto [input, output] = network.pairs[i];
    const double score = scores.pairs[i];
    if (variables_[variable_of(output)].is_input_of(variable_of(input))) std::swap(input, output);
    Variable& first = variables_[variable_of(input)];
    if (!first.is_input_of(variable_of(output))) {
      if (score == 0) continue;
      first.is_wanted = variables_[variable_of(output)].is_wanted = {true, true};
      builder_->add_pair(input, output, score);
    } else if (!is_negative(input)) {
      if (!is_negative(output)) builder_->add_score(input, score);
    } else {
      // The input implies the output, so the pair is linear in the two.
      builder_->add_score(output, score);
      if (!is_negative(output)) problem.scores[variable_of(input)] -= score;
    }
  }
  for (std::size_t i = 0; i < network.counts.size(); ++i) {
    checkpoint_at(i);
    if (scores.counts[i] == 0) continue;
    for (const Literal literal : network.counts[i]) {
      variables_[variable_of(literal)].is_wanted = {true, true};
      builder_->push(literal);
    }
    builder_->close_scored_count(network.counts.need(i), scores.counts[i]);
  }
}

void Loader::find_sums(const Problem& problem) {
  for (std::uint32_t g = 0; g < problem.groups.size(); ++g) {
    const std::span<const std::uint32_t> members = problem.groups[g];
    for (const std::uint32_t output : variables_[members.front()].feeds) {
      if (output == kNoId) break;
      const std::uint32_t gate = variables_[output].gate;
      if (gates_[gate].is_sum) continue;
      std::size_t covered = 0;
      for (const std::uint32_t v : members) covered += variables_[v].is_input_of(output) ? 1 : 0;
      gates_[gate].is_sum = covered == inputs_[gate].size();
    }
  }
}

// A gate can go once all gates that read it have gone, which never happens in a cycle of gates.
void Loader::choose_substitutions() {
  substituted_.clear();
  const auto consider = [&](const Variable& variable) {
    if (variable.gate == kNoId || variable.is_wanted[0] || variable.is_wanted[1]) return;
    if (variable.readers > 0 || variable.copies > kMaxCopies) return;
    gates_[variable.gate].is_substituted = true;
    substituted_.push_back(variable.gate);
  };
  for (const Gate& gate : gates_) consider(variables_[gate.output]);
  for (std::size_t next = 0; next < substituted_.size();) {
    const std::uint32_t gate = substituted_[next++];
    const std::uint32_t copies = variables_[gates_[gate].output].copies;
    for (const std::uint32_t v : inputs_[gate]) {
      Variable& input = variables_[v];
      input.copies += copies;
      --input.readers;
      consider(input);
    }
  }
}

void Loader::push_leaves(std::uint32_t gate) {
  for (const std::uint32_t v : inputs_[gate]) {
    const std::uint32_t inner = variables_[v].gate;
    if (inner != kNoId && gates_[inner].is_substituted) {
      push_leaves(inner);
    } else {
      builder_->push(positive(v));
    }
  }
}

void Loader::add_gates(Problem& problem) {
  for (const std::uint32_t gate : substituted_) {
    const double score = std::exchange(problem.scores[gates_[gate].output], 0);
    if (gates_[gate].is_sum) {
      for (const std::uint32_t input : inputs_[gate]) problem.scores[input] += score;
    } else {
      push_leaves(gate);
      builder_->close_scored_count(1, score);
    }
  }
  if (substituted_.size() == gates_.size()) return;
  for (std::uint32_t gate = 0; gate < gates_.size(); ++gate) {
    if (gates_[gate].is_substituted) continue;
    const Variable& variable = variables_[gates_[gate].output];
    const bool is_halved = !variable.is_wanted[0] && variable.feeds[0] == kNoId &&
                           problem.scores[gates_[gate].output] <= 0;
    const Literal output = positive(gates_[gate].output);
    for (const std::uint32_t input : inputs_[gate]) {
      add_count(std::array{negated(positive(input)), output});
      builder_->close_count(1, kHard);
    }
    if (is_halved) {
      halved_.push_back(gate);
      continue;
    }
    builder_->push(negated(output));
    for (const std::uint32_t input : inputs_[gate]) builder_->push(positive(input));
    builder_->close_count(1, kHard);
  }
}

}  // namespace kumiko
