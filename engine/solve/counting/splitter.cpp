#include "engine/solve/counting/splitter.h"

#include <algorithm>
#include <array>
#include <iterator>

#include "engine/ground/grounding.h"
#include "engine/solve/counting/graph_pieces.h"
#include "engine/world/watch.h"

namespace kumiko::counting {

void Splitter::add_weighted(std::span<const Literal> literals, std::int64_t need,
                            std::uint32_t place) {
  checkpoint_at(place);
  Problem& problem = reduction_.problem();
  for (const Literal literal : literals) {
    const std::uint32_t number = numbers_[variable_of(literal)];
    if (number != kNoId) {
      problem.literals.push(positive(number) | (literal & 1));
    } else if (holds(literal, values_)) {
      --need;
    }
  }
  if (need <= 0) certain_.push_back(place);
  if (need <= 0 || need > std::ssize(problem.literals.open())) return problem.literals.discard();
  problem.literals.close();
  problem.counts.push_back({static_cast<std::uint32_t>(need), 1});
  problem.places.push_back(place);
}

AcyclicGraph Splitter::reduced(AcyclicGraph graph) const {
  std::erase_if(graph.edges, [&](const AcyclicGraph::Edge& edge) {
    return numbers_[edge.variable] == kNoId && values_[edge.variable] == 0;
  });
  for (AcyclicGraph::Edge& edge : graph.edges) edge.variable = numbers_[edge.variable];
  return graph;
}

void Splitter::deal(std::span<AcyclicGraph> pieces,
                    std::vector<std::vector<AcyclicGraph>>& by_component) {
  by_component.assign(components_.parts().size(), {});
  const Connections& connections = components_.connections();
  for (AcyclicGraph& piece : pieces) {
    if (first_variable(piece) == kNoId) continue;
    const std::uint32_t part = connections.part_of(first_variable(piece));
    for (AcyclicGraph::Edge& edge : piece.edges) {
      if (edge.variable != kNoId) edge.variable = connections.number(edge.variable);
    }
    by_component[part].push_back(std::move(piece));
  }
}

// False if certain edges make a cycle by themselves, and touch no others.
bool Splitter::split_with_graphs(const Network& network, const Request& request) {
  std::vector<AcyclicGraph> pieces;
  for (const AcyclicGraph& whole : network.graphs) {
    AcyclicGraph graph = reduced(whole);
    drop_edges_off_cycles(graph);
    std::ranges::move(connected_pieces(graph), std::back_inserter(pieces));
  }
  if (std::ranges::find(pieces, kNoId, first_variable) != pieces.end()) return false;
  const std::size_t acyclic = pieces.size();
  for (const AcyclicGraph& relation : request.equivalences) {
    std::ranges::move(connected_pieces(reduced(relation)), std::back_inserter(pieces));
  }
  const std::size_t real = pieces.size();
  if (request.is_one_component) {
    AcyclicGraph& all = pieces.emplace_back();
    for (const std::uint32_t v : std::span(numbers_).subspan(1)) all.edges.push_back({0, 0, v});
  }
  components_.split(reduction_.problem(), pieces);
  deal(std::span(pieces).first(acyclic), graphs_);
  deal(std::span(pieces).subspan(acyclic, real - acyclic), equivalences_);
  return true;
}

bool Splitter::split(const Network& network, const Request& request) {
  const std::span<const double> matters = request.matters;
  const CountList none;
  const CountList& also = request.also == nullptr ? none : *request.also;
  graphs_.clear();
  fit(zeros_, network);
  values_.assign(network.variable_count(), 0);
  if (!reduction_.run(network, zeros_, also, /*keeps_all=*/true, values_)) return false;
  Problem& problem = reduction_.problem();
  problem.places.assign(problem.counts.size(), kNoId);
  numbers_.assign(network.variable_count(), kNoId);
  for (std::uint32_t v = 0; v < problem.variable_count(); ++v) {
    numbers_[problem.origins[v]] = v;
    problem.scores[v] = matters[problem.origins[v]];
  }

  certain_.clear();
  std::uint32_t place = 0;
  for (; place < network.variable_count(); ++place) {
    if (matters[place] == 0 || numbers_[place] != kNoId) continue;
    if (values_[place] != 0) certain_.push_back(place);
  }
  for (const auto [a, b] : network.pairs) {
    if (matters[place] != 0) add_weighted(std::array{a, b}, 2, place);
    ++place;
  }
  for (std::size_t i = 0; i < network.counts.size(); ++i, ++place) {
    if (matters[place] != 0) add_weighted(network.counts[i], network.counts.need(i), place);
  }
  return split_with_graphs(network, request);
}

}  // namespace kumiko::counting
