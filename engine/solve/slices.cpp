#include "engine/solve/slices.h"

#include <algorithm>
#include <map>

namespace kumiko {
namespace {

constexpr Literal kTruth = positive(1);

}  // namespace

// Calls `visit(member, literals)` for each factor that can make a difference.
template <class Visit>
void Slices::for_each_factor(Visit&& visit) {
  const Network& network = grounding_->network;
  const Scores& scores = grounding_->scores;
  for (std::uint32_t i = 0; i < network.clauses.size(); ++i) {
    visit({List::clauses, i}, both(network.clauses[i]));
  }
  for (std::uint32_t i = 0; i < network.constraints.size(); ++i) {
    visit({List::constraints, i}, network.constraints[i]);
  }
  for (std::uint32_t i = 0; i < network.pairs.size(); ++i) {
    if (scores.pairs[i] != 0) visit({List::pairs, i}, both(network.pairs[i]));
  }
  for (std::uint32_t i = 0; i < network.counts.size(); ++i) {
    if (scores.counts[i] != 0) visit({List::counts, i}, network.counts[i]);
  }
  for (std::uint32_t i = 0; i < network.graphs.size(); ++i) {
    for (const Value stage : stages_.stages_of(network.graphs[i])) {
      literals_.clear();
      for (const AcyclicGraph::Edge& edge : network.graphs[i].edges) {
        if (stages_[edge.variable] == stage) literals_.push_back(positive(edge.variable));
      }
      visit({List::graphs, i}, literals_);
    }
  }
}

void Slices::connect(Cut cut) {
  connections_.start(stages_.size());
  std::map<Value, std::uint32_t> firsts;  // By stage.
  for (std::uint32_t v = 1; v < stages_.size(); ++v) {
    connections_.join(v, cut == Cut::stages ? firsts.try_emplace(stages_[v], v).first->second : v);
  }
  if (cut == Cut::stages) return;
  for_each_factor([&](Member, std::span<const Literal> literals) {
    const std::uint32_t latest = stages_.latest(literals);
    for (const Literal literal : literals) {
      const std::uint32_t v = variable_of(literal);
      if (stages_[v] == stages_[latest]) connections_.join(v, latest);
    }
  });
}

void Slices::cut(const Grounding& grounding, Cut cut) {
  grounding_ = &grounding;
  stages_.read(grounding);
  connect(cut);
  slices_.resize(connections_.finish());
  std::vector<std::uint32_t> firsts;  // Of each part.
  for (std::uint32_t v = 1; v < stages_.size(); ++v) {
    if (connections_.number(v) == 0) firsts.push_back(v);
  }
  std::ranges::sort(firsts, {}, [&](std::uint32_t v) { return std::pair(stages_[v], v); });
  for (std::uint32_t i = 0; i < firsts.size(); ++i) slices_[connections_.part_of(firsts[i])] = i;
  members_.fill(slices_.size(), [&](auto put) {
    for (std::uint32_t v = 1; v < stages_.size(); ++v) put(slice_of(v), {List::variables, v});
    for_each_factor([&](Member member, std::span<const Literal> literals) {
      put(slice_of(stages_.latest(literals)), member);
    });
  });
}

void Slices::copy(std::uint32_t slice, const Assignment& values, Slice& copied) {
  const Network& whole = grounding_->network;
  const Scores& whole_scores = grounding_->scores;
  auto& [network, scores, origins, atoms_end] = copied;
  network.clear_factors();
  network.fixed = {Fixed::as_false, Fixed::as_true};
  origins.assign(atoms_end = Slice::kFirstVariable, 0);
  clear(scores);
  fit(scores, network);
  const auto rename = [&](Literal literal) {
    if (slice_of(variable_of(literal)) == slice) {
      return connections_.renamed(literal) + positive(Slice::kFirstVariable);
    }
    return holds(literal, values) ? kTruth : negated(kTruth);
  };
  const auto renamed = [&](LiteralPair pair) {
    return LiteralPair{rename(pair.first), rename(pair.second)};
  };
  const auto copy_count = [&](const CountList& from, std::size_t i, CountList& to) {
    literals_.resize(from[i].size());
    std::ranges::transform(from[i], literals_.begin(), rename);
    to.add(literals_, from.need(i));
  };
  for (const auto [list, i] : members_[slice]) {
    switch (list) {
      case List::variables:
        origins.push_back(i);
        if (i < grounding_->atom_variables()) ++atoms_end;
        network.fixed.push_back(whole.fixed[i]);
        scores.variables.push_back(whole_scores.variables[i]);
        break;
      case List::clauses:
        network.clauses.push_back(renamed(whole.clauses[i]));
        break;
      case List::constraints:
        copy_count(whole.constraints, i, network.constraints);
        break;
      case List::pairs:
        network.pairs.push_back(renamed(whole.pairs[i]));
        scores.pairs.push_back(whole_scores.pairs[i]);
        break;
      case List::counts:
        copy_count(whole.counts, i, network.counts);
        scores.counts.push_back(whole_scores.counts[i]);
        break;
      case List::graphs:
        network.graphs.push_back(stages_.up_to(stage(slice), whole.graphs[i], rename));
    }
  }
}

}  // namespace kumiko
