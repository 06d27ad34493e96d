#pragma once

// Random networks for the solver's tests.

#include <algorithm>
#include <optional>
#include <random>
#include <utility>

#include "engine/ground/network.h"

namespace kumiko::samples {

using Literals = std::vector<Literal>;

// A network under construction, and a plain evaluator that shares no code with the solver.
struct Sample {
  Network network{.fixed = {Fixed::as_false}};
  Scores scores{.variables = {0}};
  std::vector<AcyclicGraph> relations;

  Literal atom(double score) {
    network.fixed.push_back(Fixed::open);
    scores.variables.push_back(score);
    return positive(network.fixed.size() - 1);
  }
  void imply(Literal premise, Literal consequence) {
    network.clauses.push_back({negated(premise), consequence});
  }
  void at_least(const Literals& literals, std::size_t need) {
    if (literals.size() == 2 && need == 1) {
      network.clauses.push_back({literals[0], literals[1]});
    } else if (need > 0) {
      network.constraints.add(literals, need);
    }
  }
  void at_most_one(Literals literals) {
    for (Literal& literal : literals) literal = negated(literal);
    at_least(literals, literals.size() - 1);
  }
  void exactly_one(const Literals& literals) {
    at_most_one(literals);
    at_least(literals, 1);
  }
  Literal any_of(Literals inputs, double score) {
    const Literal output = atom(score);
    for (const Literal input : inputs) imply(input, output);
    inputs.push_back(negated(output));
    at_least(inputs, 1);
    return output;
  }
  void pair(Literal first, Literal second, double score) {
    network.pairs.push_back({first, second});
    scores.pairs.push_back(score);
  }
  void count(const Literals& literals, std::uint32_t need, double score) {
    network.counts.add(literals, need);
    scores.counts.push_back(score);
  }

  static bool is_acyclic(const AcyclicGraph& graph, const Assignment& values) {
    std::vector<std::uint32_t> depths(graph.node_count);
    for (bool changed = true; std::exchange(changed, false);) {
      for (const auto& [from, to, variable] : graph.edges) {
        if (values[variable] == 0 || depths[to] > depths[from]) continue;
        depths[to] = depths[from] + 1;
        if (depths[to] > graph.node_count) return false;
        changed = true;
      }
    }
    return true;
  }

  [[nodiscard]] std::optional<double> score(const Assignment& values) const {
    for (const auto [first, second] : network.clauses) {
      if (!holds(first, values) && !holds(second, values)) return {};
    }
    for (std::size_t i = 0; i < network.constraints.size(); ++i) {
      if (!network.constraints.is_met(i, values)) return {};
    }
    double total = scores.constant;
    for (std::size_t v = 0; v < values.size(); ++v) {
      if (network.fixed[v] != Fixed::open && network.fixed[v] != Fixed{values[v]}) return {};
      total += values[v] * scores.variables[v];
    }
    for (const AcyclicGraph& graph : network.graphs) {
      if (!is_acyclic(graph, values)) return {};
    }
    for (std::size_t i = 0; i < network.pairs.size(); ++i) {
      const auto [first, second] = network.pairs[i];
      if (holds(first, values) && holds(second, values)) total += scores.pairs[i];
    }
    for (std::size_t i = 0; i < network.counts.size(); ++i) {
      if (network.counts.is_met(i, values)) total += scores.counts[i];
    }
    return total;
  }

  [[nodiscard]] std::optional<double> best_score() const {
    std::optional<double> best;
    Assignment values(network.variable_count());
    for (std::uint32_t bits = 0; bits < 1U << values.size(); bits += 2) {
      for (std::size_t v = 0; v < values.size(); ++v) values[v] = (bits >> v) & 1;
      best = std::max(best, score(values));
    }
    return best;
  }
};

// Holds back every `step`-th constraint and penalised count of a sample.
class Holder : public Separator {
 public:
  Holder(const Sample& whole, std::size_t step) : whole_(whole), known(whole) {
    known.network.constraints.clear();
    known.network.counts.clear();
    known.scores.counts.clear();
    for (std::size_t i = 0; i < whole.network.constraints.size(); ++i) {
      if (i % step != 0) add_constraint(i);
    }
    for (std::size_t i = 0; i < whole.network.counts.size(); ++i) {
      is_counted_.push_back(false);
      if (i % step != 0 || whole.scores.counts[i] >= 0) add_count(i);
    }
  }

  bool add_violated(const Assignment& values) override {
    const std::size_t before = known.network.constraints.size() + known.network.counts.size();
    for (std::size_t i = 0; i < whole_.network.constraints.size(); ++i) {
      if (!whole_.network.constraints.is_met(i, values)) add_constraint(i);
    }
    for (std::size_t i = 0; i < whole_.network.counts.size(); ++i) {
      if (!is_counted_[i] && whole_.network.counts.is_met(i, values)) add_count(i);
    }
    return known.network.constraints.size() + known.network.counts.size() > before;
  }

  [[nodiscard]] std::vector<AcyclicGraph> relations() const override { return whole_.relations; }

 private:
  void add_constraint(std::size_t i) {
    known.network.constraints.add(whole_.network.constraints[i],
                                  whole_.network.constraints.need(i));
  }
  void add_count(std::size_t i) {
    known.network.counts.add(whole_.network.counts[i], whole_.network.counts.need(i));
    known.scores.counts.push_back(whole_.scores.counts[i]);
    is_counted_[i] = true;
  }

  const Sample& whole_;
  std::vector<bool> is_counted_;

 public:
  Sample known;
};

class Generator {
 public:
  explicit Generator(std::uint32_t seed) : random_(seed), has_ties_(below(2) == 0) {}

  std::uint32_t below(std::size_t limit) { return random_() % limit; }
  double weight() { return has_ties_ ? below(7) - 3.0 : below(60001) / 1e4 - 3; }

  Literals atoms(std::size_t count, double shift = 0) {
    Literals made;
    while (made.size() < count) made.push_back(sample_.atom(weight() + shift));
    return made;
  }

  // Any mixture of factors, small enough to enumerate.
  Sample small() {
    const std::uint32_t shape = below(6);
    if (shape == 0) {
      roles(1 + below(2), 2, 1 + below(2));
    } else if (shape == 1) {
      chain(2 + below(3), 2 + below(2));
    } else if (shape == 2) {
      tree(2 + below(2));
    } else if (shape == 3) {
      rivals(7 + below(4));
    } else {
      atoms(1 + below(8));
      for (std::uint32_t i = below(4); i > 0; --i) sample_.any_of(some(false), weight());
    }
    for (std::uint32_t i = below(shape < 4 ? 4 : 14); i > 0; --i) add_any_factor();
    sample_.scores.constant = weight();
    return sample_;
  }

  // Labels of predicate-argument pairs, with atoms that sum them up.
  Sample roles(std::size_t predicates, std::size_t arguments, std::size_t labels) {
    std::vector<Literals> slots(predicates * labels);
    for (std::size_t a = 0; a < arguments; ++a) {
      Literals links;
      Literals earlier;
      for (std::size_t p = 0; p < predicates; ++p) {
        const Literals own = atoms(labels, -1);
        if (below(4) > 0) sample_.at_most_one(own);
        links.push_back(sample_.any_of(own, weight()));
        for (std::size_t r = 0; r < labels; ++r) {
          slots[p * labels + r].push_back(own[r]);
          sample_.pair(links.back() ^ below(2), own[r] ^ below(2), weight() / 2);
          for (const Literal other : earlier) sample_.pair(own[r], other, weight() / 4);
        }
        earlier.insert(earlier.end(), own.begin(), own.end());
      }
      sample_.any_of(links, weight());
    }
    for (const Literals& slot : slots) sample_.at_most_one(slot);
    return sample_;
  }

  Sample chain(std::size_t length, std::size_t tags) {
    Literals before;
    for (std::size_t i = 0; i < length; ++i) {
      const Literals own = atoms(tags);
      below(4) > 0 ? sample_.exactly_one(own) : sample_.at_most_one(own);
      for (const Literal first : before) {
        for (const Literal second : own) sample_.pair(first, second, weight() / 2);
      }
      before = own;
    }
    return sample_;
  }

  // A chain in which each tag begins once at most, by gates or by clauses, or else pays for it.
  Sample runs(std::size_t length, std::size_t tags) {
    chain(length, tags);
    const auto has = [&](std::size_t i, std::size_t tag) { return positive(1 + i * tags + tag); };
    for (std::size_t tag = 0; tag < tags; ++tag) {
      const std::uint32_t spelling = below(3);
      Literals starts{has(0, tag)};
      for (std::size_t i = 1; i < length; ++i) {
        for (std::size_t j = i + 1; spelling == 0 && j < length; ++j) {
          sample_.at_least({has(i - 1, tag) ^ 1, has(i, tag), has(j, tag) ^ 1}, 1);
        }
        if (spelling == 0) continue;
        starts.push_back(sample_.atom(0));
        sample_.imply(starts.back(), has(i, tag));
        sample_.imply(starts.back(), has(i - 1, tag) ^ 1);
        sample_.at_least({starts.back(), has(i, tag) ^ 1, has(i - 1, tag)}, 1);
      }
      if (spelling == 1) sample_.at_most_one(starts);
      if (spelling == 2) sample_.count(starts, 2, -std::abs(weight()));
    }
    return sample_;
  }

  // Bids for three goods each. Some goods must be sold, and some can be sold twice.
  Sample packing(std::size_t bids, std::size_t goods) {
    std::vector<Literals> bidders(goods);
    for (const Literal bid : atoms(bids, 4)) {
      for (int i = 0; i < 3; ++i) bidders[below(goods)].push_back(bid ^ 1);
    }
    for (Literals& refused : bidders) {
      if (refused.size() < 3) continue;
      sample_.at_least(refused, refused.size() - (below(5) == 0 ? 2 : 1));
      for (Literal& bid : refused) bid = negated(bid);
      if (refused.size() > 10) sample_.at_least(refused, 1);
    }
    return sample_;
  }

  // Random pairs of atoms that gain or lose by agreeing.
  Sample spins(std::size_t count, std::size_t bonds) {
    atoms(count);
    while (bonds-- > 0) {
      const Literal first = literal();
      const Literal second = literal();
      const double score = weight();
      sample_.pair(first, second, score);
      sample_.pair(negated(first), negated(second), score);
    }
    for (std::uint32_t i = below(3); i > 0; --i) add_any_factor();
    return sample_;
  }

  // Labels on a square grid, whose neighbours gain or lose by agreeing. With `quotas`, weighted and
  // hard counts also limit how often a label occurs in a row.
  Sample grid(std::size_t side, std::size_t labels, bool quotas) {
    std::vector<Literals> cells;
    for (std::size_t cell = 0; cell < side * side; ++cell) {
      sample_.exactly_one(cells.emplace_back(atoms(labels)));
      for (std::size_t label = 0; label < labels; ++label) {
        if (cell % side > 0) sample_.pair(cells[cell][label], cells[cell - 1][label], weight());
        if (cell >= side) sample_.pair(cells[cell][label], cells[cell - side][label], weight());
      }
    }
    for (std::size_t row = 0; quotas && row < side; ++row) {
      Literals firsts;
      for (std::size_t i = 0; i < side; ++i) firsts.push_back(cells[row * side + i][0]);
      sample_.count(firsts, 1 + below(side), 2 * weight());
      sample_.at_least(firsts, 1 + below(side / 2));
    }
    return sample_;
  }

  // A matching of two sets of one size, with scores for some pairs of its edges.
  Sample matching(std::size_t size, std::size_t pairs) {
    std::vector<Literals> columns(size);
    for (std::size_t row = 0; row < size; ++row) {
      const Literals own = atoms(size);
      sample_.exactly_one(own);
      for (std::size_t i = 0; i < size; ++i) columns[i].push_back(own[i]);
    }
    for (const Literals& column : columns) sample_.at_most_one(column);
    while (pairs-- > 0) sample_.pair(positive(variable()), positive(variable()), weight());
    return sample_;
  }

  // Atoms that exclude their near neighbours, pair by pair.
  Sample rivals(std::size_t count) {
    const Literals made = atoms(count, 2);
    for (std::size_t b = 0; b < count; ++b) {
      for (std::size_t a = b - std::min<std::size_t>(b, 5); a < b; ++a) {
        if (below(8) > 0) sample_.at_most_one({made[a], made[b]});
      }
    }
    return sample_;
  }

  // Each word has one head, which may be the root.
  Sample tree(std::uint32_t words) {
    AcyclicGraph graph{.node_count = words + 1};
    const bool points_up = below(2) == 0;
    for (std::uint32_t word = 1; word <= words; ++word) {
      const Literals heads = atoms(words + 1);
      sample_.exactly_one(heads);
      for (std::uint32_t head = 0; head <= words; ++head) {
        graph.edges.push_back(
            {points_up ? word : head, points_up ? head : word, variable_of(heads[head])});
      }
    }
    sample_.network.graphs.push_back(graph);
    return sample_;
  }

  // The same, with pairs and any other factors.
  Sample tree_with_factors(std::uint32_t words, std::size_t pairs) {
    tree(words);
    while (pairs-- > 0) sample_.pair(positive(variable()), positive(variable()), weight());
    for (std::uint32_t i = below(3); i > 0; --i) add_any_factor();
    return sample_;
  }

  // Clusters with factors that moving a mention knows nothing of.
  Sample clusters_with_factors(std::size_t mentions) {
    clusters(mentions, 0);
    for (std::uint32_t i = below(4); i > 0; --i) add_any_factor();
    return sample_;
  }

  // Links between mentions, which must be transitive.
  Sample clusters(std::size_t mentions, double shift) {
    std::vector<Literals> links;
    AcyclicGraph& relation = sample_.relations.emplace_back();
    relation.node_count = mentions;
    for (std::uint32_t c = 0; c < mentions; ++c) {
      links.push_back(atoms(c, shift));
      for (std::uint32_t b = 0; b < c; ++b) {
        relation.edges.push_back({b, c, variable_of(links[c][b])});
        for (std::size_t a = 0; a < b; ++a) {
          const Literals sides{links[b][a] ^ 1, links[c][a] ^ 1, links[c][b] ^ 1};
          for (std::size_t implied = 0; implied < 3; ++implied) {
            Literals clause = sides;
            clause[implied] ^= 1;
            sample_.at_least(clause, 1);
          }
        }
      }
    }
    return sample_;
  }

 private:
  std::uint32_t variable() { return 1 + below(sample_.network.variable_count() - 1); }
  Literal literal() { return positive(variable()) ^ below(2); }
  Literals some(bool of_both_signs) {
    Literals made(1 + below(4));
    for (Literal& each : made) each = of_both_signs ? literal() : positive(variable());
    if (below(4) == 0) return made;
    std::ranges::sort(made);
    made.erase(std::unique(made.begin(), made.end()), made.end());
    return made;
  }

  void add_any_factor() {
    const Literals literals = some(true);
    const std::uint32_t kind = below(14);
    if (kind < 3) return sample_.pair(literal(), literal(), weight());
    if (kind < 6) return sample_.count(literals, 1 + below(literals.size()), weight());
    if (kind < 7) return sample_.at_least(literals, 1 + below(literals.size()));
    if (kind < 8) return sample_.at_least({literal(), literal(), literal()}, 1);
    if (kind < 9) return sample_.imply(literal(), literal());
    if (kind < 11) return sample_.at_most_one(some(false));
    if (kind < 12) return sample_.exactly_one(some(false));
    if (kind < 13) {
      sample_.network.fixed[variable()] = below(2) == 0 ? Fixed::as_false : Fixed::as_true;
      return;
    }
    AcyclicGraph graph{.node_count = 4};
    for (std::uint32_t i = below(8); i > 0; --i) {
      graph.edges.push_back({below(4), below(4), variable()});
    }
    sample_.network.graphs.push_back(graph);
  }

  std::mt19937 random_;
  bool has_ties_;
  Sample sample_;
};

}  // namespace kumiko::samples
