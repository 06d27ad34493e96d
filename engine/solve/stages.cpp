#include "engine/solve/stages.h"

#include <algorithm>

namespace kumiko {

const Solution& StagedSolver::solve(const Grounding& grounding, Solver& solver) {
  slices_.cut(grounding, Cut::stages);
  solution_.status =
      grounding.network.contradictory ? Status::infeasible : Status::optimal_by_stage;
  solution_.values.assign(grounding.network.variable_count(), 0);
  solution_.score = solution_.bound = grounding.scores.constant;
  solution_.rounds = 0;
  for (std::uint32_t i = 0; i < slices_.size() && has_answer(solution_.status); ++i) {
    slices_.copy(i, solution_.values, slice_);
    const Solution& part = solver.solve(slice_.network, slice_.scores);
    // A better answer to an earlier stage might have left a way on.
    const bool is_in_doubt =
        part.status == Status::infeasible && solution_.status == Status::limit_reached;
    solution_.status = is_in_doubt ? Status::unsolved : std::max(solution_.status, part.status);
    if (!has_answer(part.status)) break;
    solution_.score += part.score;
    solution_.bound += part.bound;
    solution_.rounds += part.rounds;
    slice_.write(part.values, solution_.values);
  }
  return solution_;
}

Network separate_stages(const Grounding& grounding, const Assignment& earlier) {
  Staging stages;
  stages.read(grounding);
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
      const auto rename = renamer(stages[stages.latest(both(pair))]);
      pair = {rename(pair.first), rename(pair.second)};
    }
  }
  for (CountList* counts : {&network.constraints, &network.counts}) {
    auto next = counts->literals.begin();
    for (std::size_t i = 0; i < counts->size(); ++i) {
      next =
          std::ranges::transform((*counts)[i], next, renamer(stages[stages.latest((*counts)[i])]))
              .out;
    }
  }
  network.graphs.clear();
  for (const AcyclicGraph& graph : grounding.network.graphs) {
    for (const Value stage : stages.stages_of(graph))
      network.graphs.push_back(stages.up_to(stage, graph, renamer(stage)));
  }
  return network;
}

}  // namespace kumiko
