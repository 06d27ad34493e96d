#include "engine/solve/slices.h"

#include <algorithm>

#include "engine/world/id_index.h"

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

void Slices::join_components() {
  for_each_factor([&](Member, std::span<const Literal> literals) {
    const std::uint32_t latest = stages_.latest(literals);
    for (const Literal literal : literals) {
      const std::uint32_t v = variable_of(literal);
      if (stages_[v] == stages_[latest]) components_.join(v, latest);
    }
  });
}

// Returns how many there are.
std::uint32_t Slices::number_slices(Cut cut) {
  roots_.clear();
  for (std::uint32_t v = 1; v < stages_.size(); ++v) {
    if (cut == Cut::stages && v > 1 && stages_[v] == stages_[v - 1]) components_.join(v, v - 1);
    if (components_.root(v) == v) roots_.push_back(v);
  }
  std::ranges::sort(roots_, {}, [&](std::uint32_t v) { return std::pair(stages_[v], v); });
  slice_of_.assign(stages_.size(), kNoId);
  std::uint32_t count = 0;
  for (std::size_t i = 0; i < roots_.size(); ++i) {
    if (i == 0 || cut != Cut::stages || stages_[roots_[i]] != stages_[roots_[i - 1]]) ++count;
    slice_of_[roots_[i]] = count - 1;
  }
  for (std::uint32_t v = 1; v < stages_.size(); ++v) slice_of_[v] = slice_of_[components_.root(v)];
  return count;
}

void Slices::cut(const Grounding& grounding, Cut cut) {
  grounding_ = &grounding;
  stages_.read(grounding);
  numbers_.resize(stages_.size());
  components_.reset(stages_.size());
  if (cut == Cut::components_of_stages) join_components();
  members_.fill(number_slices(cut), [&](auto put) {
    for (std::uint32_t v = 1; v < stages_.size(); ++v) put(slice_of_[v], {List::variables, v});
    for_each_factor([&](Member member, std::span<const Literal> literals) {
      put(slice_of_[stages_.latest(literals)], member);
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
    const std::uint32_t v = variable_of(literal);
    if (slice_of_[v] == slice) return positive(numbers_[v]) | (literal & 1);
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
        numbers_[i] = origins.size();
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
