#include "engine/learn/relaxation.h"

#include <algorithm>
#include <array>

#include "engine/solve/counting/score_layout.h"

namespace kumiko {
namespace {

// The hard factors that say "at most one" or "at least one" of several atoms.
Network keep_group_factors(const Network& network, std::size_t atom_variables) {
  const auto is_grouping = [&](std::span<const Literal> literals, std::size_t need) {
    const bool are_negative = is_negative(literals[0]);
    return literals.front() != literals.back() &&
           need == (are_negative ? literals.size() - 1 : 1) &&
           std::ranges::all_of(literals, [&](Literal literal) {
             return is_negative(literal) == are_negative && variable_of(literal) < atom_variables;
           });
  };
  Network kept{.fixed = network.fixed};
  for (const auto [a, b] : network.clauses) {
    if (is_grouping(std::array{a, b}, 1)) kept.clauses.push_back({a, b});
  }
  for (std::size_t i = 0; i < network.constraints.size(); ++i) {
    const std::uint32_t need = network.constraints.need(i);
    if (is_grouping(network.constraints[i], need))
      kept.constraints.add(network.constraints[i], need);
  }
  return kept;
}

// A literal that counts `need` times meets a constraint by itself.
void define_gate(Literal gate, std::span<const Literal> inputs, std::uint32_t need,
                 CountList& constraints) {
  std::vector<Literal> literals(inputs.begin(), inputs.end());
  literals.insert(literals.end(), need, negated(gate));
  constraints.add(literals, need);
  const std::uint32_t failures = inputs.size() - need + 1;
  literals.assign(failures, gate);
  for (const Literal input : inputs) literals.push_back(negated(input));
  constraints.add(literals, failures);
}

// By place: whether a learned weight or a loss depends on it, even if only through a gate.
std::vector<double> find_learned_places(const Grounding& grounding, const ScoreLayout& layout) {
  const Network& network = grounding.network;
  std::vector<double> is_used;
  layout.flatten(grounding.losses, is_used);
  for_each_use(grounding.features, layout,
               [&](std::uint32_t place, std::uint32_t, double) { is_used[place] = 1; });
  const auto pass_down = [&](std::size_t place, std::span<const Literal> literals) {
    if (is_used[place] == 0) return;
    for (const Literal literal : literals) is_used[variable_of(literal)] = 1;
  };
  for (std::size_t i = 0; i < network.pairs.size(); ++i) {
    pass_down(layout.start(Part::pairs) + i,
              std::array{network.pairs[i].first, network.pairs[i].second});
  }
  for (std::size_t i = 0; i < network.counts.size(); ++i) {
    pass_down(layout.start(Part::counts) + i, network.counts[i]);
  }
  for (std::size_t i = grounding.gates.size(); i-- > 0;) {
    pass_down(grounding.atom_variables() + i, grounding.gates[i]);
  }
  return is_used;
}

}  // namespace

DisjointGroups::DisjointGroups(counting::Splitter& splitter, std::size_t atom_variables) {
  std::vector<bool> is_taken(atom_variables);
  std::vector<std::uint32_t> order;
  for (std::uint32_t part = 0; part < splitter.size(); ++part) {
    const Problem& problem = splitter[part].problem;
    order.resize(problem.groups.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, std::greater(), [&](std::uint32_t group) {
      return std::pair(problem.required[group], problem.groups[group].size());
    });
    for (const std::uint32_t group : order) {
      for (const std::uint32_t v : problem.groups[group]) {
        const std::uint32_t origin = problem.origins[v];
        if (origin < atom_variables && !is_taken[origin]) members.push(origin);
      }
      if (members.open().size() < 2) {
        members.discard();
        continue;
      }
      for (const std::uint32_t member : members.open()) is_taken[member] = true;
      const bool is_whole = members.open().size() == problem.groups[group].size();
      required.push_back(is_whole ? problem.required[group] : 0);
      members.close();
    }
  }
}

Network only_choices(const Network& network, std::size_t atom_variables) {
  counting::Splitter splitter;
  const std::vector<double> no_scores(network.variable_count());
  splitter.split(keep_group_factors(network, atom_variables), {no_scores});
  const DisjointGroups groups(splitter, atom_variables);
  Network choices{.fixed = network.fixed};
  std::vector<Literal> literals;
  for (std::uint32_t i = 0; i < groups.members.size(); ++i) {
    literals.clear();
    for (const std::uint32_t v : groups.members[i]) literals.push_back(positive(v));
    if (groups.required[i] != 0) choices.constraints.add(literals, 1);
    for (Literal& literal : literals) literal = negated(literal);
    choices.constraints.add(literals, literals.size() - 1);
  }
  return choices;
}

Grounding without_constraints(const Grounding& grounding) {
  const Network& network = grounding.network;
  Grounding relaxed{.network = only_choices(network, grounding.atom_variables()),
                    .scores = grounding.scores,
                    .gates = grounding.gates,
                    .stages = grounding.stages,
                    .losses = grounding.losses};
  relaxed.network.pairs = network.pairs;
  relaxed.network.counts = network.counts;
  const ScoreLayout layout(network);
  const std::vector<double> is_used = find_learned_places(grounding, layout);
  for (const Part part : kFactorParts) {
    std::vector<double>& scores = part_of(relaxed.scores, part);
    const std::size_t first = part == Part::variables ? grounding.atom_variables() : 0;
    for (std::size_t i = first; i < scores.size(); ++i) {
      if (is_used[layout.start(part) + i] == 0) scores[i] = 0;
    }
  }
  for (std::size_t i = 0; i < grounding.gates.size(); ++i) {
    const std::uint32_t gate = grounding.atom_variables() + i;
    if (is_used[gate] == 0) continue;
    define_gate(positive(gate), grounding.gates[i], grounding.gates.need(i),
                relaxed.network.constraints);
  }
  return relaxed;
}

}  // namespace kumiko
