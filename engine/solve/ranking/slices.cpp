#include "engine/solve/ranking/slices.h"

#include <algorithm>
#include <array>

#include "engine/world/id_index.h"

namespace kumiko {
namespace {

constexpr Literal kTruth = positive(1);

std::array<Literal, 2> both(LiteralPair pair) { return {pair.first, pair.second}; }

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
    literals_.clear();
    for (const auto& edge : network.graphs[i].edges) literals_.push_back(positive(edge.variable));
    if (!literals_.empty()) visit({List::graphs, i}, literals_);
  }
}

std::uint32_t Slices::latest_variable(std::span<const Literal> literals) const {
  return variable_of(
      std::ranges::max(literals, {}, [&](Literal each) { return stages_[variable_of(each)]; }));
}

void Slices::number_slices() {
  std::vector<std::uint32_t> roots;
  for (std::uint32_t v = 1; v < stages_.size(); ++v) {
    if (components_.root(v) == v) roots.push_back(v);
  }
  std::ranges::stable_sort(roots, {}, [&](std::uint32_t v) { return stages_[v]; });
  slice_of_.assign(stages_.size(), kNoId);
  for (std::uint32_t slice = 0; slice < roots.size(); ++slice) slice_of_[roots[slice]] = slice;
  for (std::uint32_t v = 1; v < stages_.size(); ++v) slice_of_[v] = slice_of_[components_.root(v)];
  members_.fill(roots.size(), [&](auto put) {
    for (std::uint32_t v = 1; v < stages_.size(); ++v) put(slice_of_[v], {List::variables, v});
    for_each_factor([&](Member member, std::span<const Literal> literals) {
      put(slice_of_[latest_variable(literals)], member);
    });
  });
}

void Slices::cut(const Grounding& grounding) {
  grounding_ = &grounding;
  stages_ = grounding.stages;
  stages_.resize(grounding.atom_variables());
  for (std::size_t gate = 0; gate < grounding.gates.size(); ++gate) {
    stages_.push_back(stages_[latest_variable(grounding.gates[gate])]);
  }
  numbers_.resize(stages_.size());
  components_.reset(stages_.size());
  for_each_factor([&](Member, std::span<const Literal> literals) {
    const std::uint32_t latest = latest_variable(literals);
    for (const Literal literal : literals) {
      const std::uint32_t v = variable_of(literal);
      if (stages_[v] == stages_[latest]) components_.join(v, latest);
    }
  });
  number_slices();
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
        network.graphs.push_back({whole.graphs[i].node_count});
        for (const auto [from, to, v] : whole.graphs[i].edges) {
          const Literal edge = rename(positive(v));
          if (!is_negative(edge))
            network.graphs.back().edges.push_back({from, to, variable_of(edge)});
        }
    }
  }
}

}  // namespace kumiko
