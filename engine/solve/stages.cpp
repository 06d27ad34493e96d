#include "engine/solve/stages.h"

#include <algorithm>
#include <set>

namespace kumiko {
namespace {

enum List : std::uint8_t { kVariables, kClauses, kConstraints, kPairs, kCounts, kGraphs };

Value latest(const std::vector<Value>& stages, std::span<const Literal> literals) {
  Value stage = INT64_MIN;
  for (const Literal literal : literals) stage = std::max(stage, stages[variable_of(literal)]);
  return stage;
}

Value latest(const std::vector<Value>& stages, LiteralPair pair) {
  return latest(stages, std::array{pair.first, pair.second});
}

// A cycle belongs to the latest stage on it, so a graph is checked in each stage that adds edges.
std::set<Value> stages_of(const std::vector<Value>& stages, const AcyclicGraph& graph) {
  std::set<Value> found;
  for (const AcyclicGraph::Edge& edge : graph.edges) found.insert(stages[edge.variable]);
  return found;
}

void find_variable_stages(const Grounding& grounding, std::vector<Value>& stages) {
  stages = grounding.stages;
  for (std::size_t gate = 0; gate < grounding.gates.size(); ++gate) {
    stages.push_back(latest(stages, grounding.gates[gate]));
  }
}

// The graph so far. `rename` gives an earlier literal's stand-in, whose variable is fixed as true.
template <class Rename>
AcyclicGraph up_to(Value stage, const std::vector<Value>& stages, AcyclicGraph graph,
                   Rename&& rename) {
  std::erase_if(graph.edges, [&](const auto& edge) {
    return stages[edge.variable] > stage || is_negative(rename(positive(edge.variable)));
  });
  for (AcyclicGraph::Edge& edge : graph.edges)
    edge.variable = variable_of(rename(positive(edge.variable)));
  return graph;
}

}  // namespace

void StagedSolver::list_members(const Network& network) {
  members_.clear();
  const auto add_all = [&](List list, const auto& factors) {
    for (std::uint32_t i = 0; i < factors.size(); ++i)
      members_.push_back({latest(stages_, factors[i]), list, i});
  };
  for (std::uint32_t i = 1; i < stages_.size(); ++i)
    members_.push_back({stages_[i], kVariables, i});
  add_all(kClauses, network.clauses);
  add_all(kConstraints, network.constraints);
  add_all(kPairs, network.pairs);
  add_all(kCounts, network.counts);
  for (std::uint32_t i = 0; i < network.graphs.size(); ++i) {
    for (const Value stage : stages_of(stages_, network.graphs[i]))
      members_.push_back({stage, kGraphs, i});
  }
  std::ranges::stable_sort(members_, {}, &Member::stage);
}

void StagedSolver::copy_stage(const Grounding& grounding, std::span<const Member> members) {
  const Network& whole = grounding.network;
  network_.clear_factors();
  network_.fixed = {Fixed::as_false, Fixed::as_true};
  clear(scores_);
  fit(scores_, network_);
  const auto rename = [&](Literal literal) {
    const std::uint32_t variable = variable_of(literal);
    if (stages_[variable] == members.front().stage)
      return positive(numbers_[variable]) | (literal & 1);
    return holds(literal, solution_.values) ? positive(1) : negated(positive(1));
  };
  const auto copy_count = [&](const CountList& from, std::size_t i, CountList& to) {
    literals_.clear();
    for (const Literal literal : from[i]) literals_.push_back(rename(literal));
    to.add(literals_, from.need(i));
  };
  for (const auto [stage, list, i] : members) {
    if (list == kVariables) {
      numbers_[i] = network_.variable_count();
      network_.fixed.push_back(whole.fixed[i]);
      scores_.variables.push_back(grounding.scores.variables[i]);
    } else if (list == kClauses) {
      network_.clauses.push_back({rename(whole.clauses[i].first), rename(whole.clauses[i].second)});
    } else if (list == kConstraints) {
      copy_count(whole.constraints, i, network_.constraints);
    } else if (list == kPairs) {
      network_.pairs.push_back({rename(whole.pairs[i].first), rename(whole.pairs[i].second)});
      scores_.pairs.push_back(grounding.scores.pairs[i]);
    } else if (list == kCounts) {
      copy_count(whole.counts, i, network_.counts);
      scores_.counts.push_back(grounding.scores.counts[i]);
    } else {
      network_.graphs.push_back(up_to(stage, stages_, whole.graphs[i], rename));
    }
  }
}

const Solution& StagedSolver::solve(const Grounding& grounding, Solver& solver) {
  find_variable_stages(grounding, stages_);
  list_members(grounding.network);
  numbers_.resize(stages_.size());
  solution_.status =
      grounding.network.contradictory ? Status::infeasible : Status::optimal_by_stage;
  solution_.values.assign(stages_.size(), 0);
  solution_.score = solution_.bound = grounding.scores.constant;
  solution_.rounds = 0;
  for (auto first = members_.begin(); first != members_.end() && has_answer(solution_.status);) {
    const std::span members(
        first, std::ranges::upper_bound(first, members_.end(), first->stage, {}, &Member::stage));
    first += members.size();
    copy_stage(grounding, members);
    const Solution& part = solver.solve(network_, scores_);
    solution_.status = std::max(solution_.status, part.status);
    if (!has_answer(part.status)) break;
    solution_.score += part.score;
    solution_.bound += part.bound;
    solution_.rounds += part.rounds;
    for (const Member& member : members) {
      if (member.list == kVariables)
        solution_.values[member.index] = part.values[numbers_[member.index]];
    }
  }
  return solution_;
}

Network separate_stages(const Grounding& grounding, const Assignment& earlier) {
  std::vector<Value> stages;
  find_variable_stages(grounding, stages);
  Network network = grounding.network;
  const Literal truth = positive(network.variable_count());
  network.fixed.push_back(Fixed::as_true);
  const auto renamer = [&](Value stage) {
    return [&, stage](Literal literal) {
      if (stages[variable_of(literal)] == stage) return literal;
      return holds(literal, earlier) ? truth : negated(truth);
    };
  };
  for (std::vector<LiteralPair>* pairs : {&network.clauses, &network.pairs}) {
    for (LiteralPair& pair : *pairs) {
      const auto rename = renamer(latest(stages, pair));
      pair = {rename(pair.first), rename(pair.second)};
    }
  }
  for (CountList* counts : {&network.constraints, &network.counts}) {
    auto next = counts->literals.begin();
    for (std::size_t i = 0; i < counts->size(); ++i) {
      next = std::ranges::transform((*counts)[i], next, renamer(latest(stages, (*counts)[i]))).out;
    }
  }
  network.graphs.clear();
  for (const AcyclicGraph& graph : grounding.network.graphs) {
    for (const Value stage : stages_of(stages, graph))
      network.graphs.push_back(up_to(stage, stages, graph, renamer(stage)));
  }
  return network;
}

}  // namespace kumiko
