#include "engine/ground/transitivity.h"

#include <algorithm>
#include <array>

namespace kumiko {

TransitivityCheck::TransitivityCheck(const AtomSpace& atoms, PredicateId predicate,
                                     const Network& network)
    : network_(network) {
  Table table(2);
  atoms.list(predicate, atoms.exists(), table);
  for (std::size_t row = 0; row < table.size(); ++row) {
    const std::uint32_t from = nodes_.insert(table[row].first(1));
    const std::uint32_t to = nodes_.insert(table[row].last(1));
    const std::uint32_t out = atoms.find(predicate, table[row]);
    const std::uint32_t back = atoms.find(predicate, std::array{table[row][1], table[row][0]});
    edges_.resize(nodes_.size());
    edges_[from].push_back({to, out, back});
    if (back == 0) edges_[to].push_back({from, 0, out});
  }
  for (std::vector<Edge>& edges : edges_) std::ranges::sort(edges, {}, &Edge::other);
  ranks_.resize(edges_.size());
}

bool TransitivityCheck::is_symmetric() const {
  std::vector<std::pair<Literal, Literal>> clauses;
  for (const auto [first, second] : network_.clauses)
    clauses.emplace_back(std::minmax(first, second));
  std::ranges::sort(clauses);
  const auto has_clause = [&](Literal first, Literal second) {
    return std::ranges::binary_search(clauses,
                                      std::pair<Literal, Literal>(std::minmax(first, second)));
  };
  const auto is_certain = [&](Literal literal) {
    return has_clause(literal, literal) ||
           network_.fixed[variable_of(literal)] ==
               (is_negative(literal) ? Fixed::as_false : Fixed::as_true);
  };
  for (std::uint32_t node = 0; node < node_count(); ++node) {
    for (const auto [other, out, back] : edges_[node]) {
      if (other == node || out == 0 || back == 0) continue;
      const Literal premise = negated(positive(out));
      if (!has_clause(premise, positive(back)) && !is_certain(premise) &&
          !is_certain(positive(back))) {
        return false;
      }
    }
  }
  return true;
}

void TransitivityCheck::start_node(std::uint32_t node, Table& atoms) {
  atoms = Table(2);
  degree_ = 0;
  const Value own = nodes_.rows()[node][0];
  for (const auto [other, out, back] : edges_[node]) {
    const Value value = nodes_.rows()[other][0];
    if (can_hold(out)) atoms.add(std::array{own, value});
    if (other == node) continue;
    if (can_hold(back)) atoms.add(std::array{value, own});
    if (can_hold(out) || can_hold(back)) ranks_[other] = degree_++;
  }
  is_covered_.assign(degree_ * degree_, false);
  uncovered_ = (degree_ * degree_ - degree_) / 2;
}

bool TransitivityCheck::note(Value middle, Value first_end, Value second_end) {
  if (first_end == second_end || first_end == middle || second_end == middle) return true;
  const std::uint32_t from = nodes_.find({&first_end, 1});
  const std::uint32_t to = nodes_.find({&second_end, 1});
  const auto [low, high] = std::minmax(ranks_[from], ranks_[to]);
  if (!is_covered_[low * degree_ + high]) --uncovered_;
  is_covered_[low * degree_ + high] = true;
  // A conclusion that does not exist forbids the premises, although the atom the other way may
  // hold.
  const auto side = std::ranges::lower_bound(edges_[from], to, {}, &Edge::other);
  return side != edges_[from].end() && side->other == to && side->out == 0;
}

AcyclicGraph TransitivityCheck::relation() const {
  AcyclicGraph graph{.node_count = node_count()};
  for (std::uint32_t node = 0; node < node_count(); ++node) {
    for (const auto [other, out, back] : edges_[node]) {
      if (node < other) graph.edges.push_back({node, other, out != 0 ? out : back});
    }
  }
  return graph;
}

}  // namespace kumiko
