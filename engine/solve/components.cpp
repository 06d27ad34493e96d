#include "engine/solve/components.h"

#include <utility>

#include "engine/world/watch.h"

namespace kumiko {

std::uint32_t Connections::finish() {
  sizes_.clear();
  numbers_.resize(parts_.size());
  for (std::uint32_t v = 0; v < parts_.size(); ++v) {
    if (parts_[v] == kNoId) continue;
    const std::uint32_t root = sets_.root(v);
    if (root == v) sizes_.push_back(0);
    parts_[v] = root == v ? sizes_.size() - 1 : parts_[root];
    numbers_[v] = sizes_[parts_[v]]++;
  }
  return sizes_.size();
}

void Components::connect(const Problem& problem, std::span<const AcyclicGraph> graphs) {
  connections_.start(problem.variable_count());
  for (std::uint32_t g = 0; g < problem.groups.size(); ++g) {
    for (const std::uint32_t v : problem.groups[g]) connections_.join(problem.groups[g].front(), v);
  }
  for (const Product& product : problem.products) connections_.join(product.first, product.second);
  for (std::uint32_t c = 0; c < problem.counts.size(); ++c) {
    checkpoint_at(c);
    const std::uint32_t first = variable_of(problem.literals[c].front());
    for (const Literal each : problem.literals[c]) connections_.join(first, variable_of(each));
  }
  for (const AcyclicGraph& graph : graphs) {
    std::uint32_t first = kNoId;
    for (const AcyclicGraph::Edge& edge : graph.edges) {
      if (first == kNoId) first = edge.variable;
      if (edge.variable != kNoId) connections_.join(first, edge.variable);
    }
  }
  count_ = connections_.finish();
}

void Components::split(Problem& problem, std::span<const AcyclicGraph> graphs) {
  connect(problem, graphs);
  if (count_ > parts_.size()) parts_.resize(count_);
  for (Problem& part : parts()) part.clear();
  loose_.clear();
  for (std::uint32_t v = 0; v < problem.variable_count(); ++v) {
    if (connections_.part_of(v) == kNoId) {
      loose_.push_back({problem.origins[v], problem.scores[v]});
      continue;
    }
    Problem& part = parts_[connections_.part_of(v)];
    part.scores.push_back(problem.scores[v]);
    part.origins.push_back(problem.origins[v]);
  }
  if (count_ == 1 && loose_.empty()) {
    std::swap(parts_[0], problem);
  } else {
    deal_factors(problem);
    problem.release_if_large();
  }
}

void Components::deal_factors(const Problem& problem) {
  for (const auto& [first, second, score] : problem.products) {
    parts_[connections_.part_of(first)].products.push_back(
        {connections_.number(first), connections_.number(second), score});
  }
  for (std::uint32_t g = 0; g < problem.groups.size(); ++g) {
    Problem& part = parts_[connections_.part_of(problem.groups[g].front())];
    for (const std::uint32_t v : problem.groups[g]) part.groups.push(connections_.number(v));
    part.groups.close();
    part.required.push_back(problem.required[g]);
  }
  for (std::uint32_t c = 0; c < problem.counts.size(); ++c) {
    checkpoint_at(c);
    Problem& part = parts_[connections_.part_of(variable_of(problem.literals[c].front()))];
    for (const Literal each : problem.literals[c]) part.literals.push(connections_.renamed(each));
    part.literals.close();
    part.counts.push_back(problem.counts[c]);
    if (!problem.places.empty()) part.places.push_back(problem.places[c]);
  }
}

}  // namespace kumiko
