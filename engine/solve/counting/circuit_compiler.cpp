#include "engine/solve/counting/circuit_compiler.h"

#include <algorithm>
#include <cmath>
#include <optional>

#include "engine/solve/counting/definitions.h"
#include "engine/solve/counting/graph_clauses.h"
#include "engine/world/watch.h"

namespace kumiko {
namespace {

using counting::AndOrSearch;
using counting::Component;
using counting::Strategy;

// A unit takes a few nanoseconds and a few bytes. The part that grows with the component lets
// chains and trees be of any length.
constexpr std::size_t kBaseWork = 30'000'000;
constexpr std::size_t kWorkPerLiteral = 200;
constexpr std::size_t kMostWork = 1'000'000'000;  // Numbers of nodes and states must fit 32 bits.
// A search whose estimate is past the limit goes on while it keeps this pace, since hard factors
// can make an estimate far too high. One that really is too wide falls behind within a few choices.
constexpr double kPacePerLiteral = 300;
constexpr double kHeadStartPerLiteral = 3;
constexpr double kHeadStart = 3000;
// A search that is sure to end lets the others catch up only by this share of its work.
constexpr double kShareOfDoubtful = 0.1;
constexpr double kPlanningWork = 1e6;
constexpr std::size_t kTurnsBetweenCheckpoints = 256;
constexpr std::size_t kGraphSteps = 100'000;
constexpr std::size_t kStepsPerEdge = 20;

std::size_t work_limit(const Problem& component, double effort = 1) {
  return std::min<std::size_t>(effort * kBaseWork + kWorkPerLiteral * component.size(), kMostWork);
}

std::uint32_t count_gates(const Problem& component) {
  const counting::Definitions definitions(component);
  std::uint32_t count = 0;
  for (std::uint32_t v = 0; v < component.variable_count(); ++v) {
    count += definitions.is_defined(v) ? 1 : 0;
  }
  return count;
}

bool has_every_gain(const Problem& component, std::span<const double> gains,
                    const Assignment& witness) {
  const auto has = [&](std::uint32_t place, bool is_earned) {
    return place == kNoId || gains[place] == 0 || is_earned == (gains[place] > 0);
  };
  for (std::uint32_t i = 0; i < component.counts.size(); ++i) {
    const auto held = std::ranges::count_if(component.literals[i], [&](Literal literal) {
      return (witness[component.origins[variable_of(literal)]] != 0) != is_negative(literal);
    });
    if (!has(component.places[i], held >= component.counts[i].need)) return false;
  }
  return std::ranges::all_of(component.origins,
                             [&](std::uint32_t v) { return has(v, witness[v] != 0); });
}

void add_loose(Components::Loose variable, SumCircuit& circuit) {
  if (variable.origin == variable_of(kFalse)) return;
  SumCircuit::Node earned = SumCircuit::kOne;
  if (variable.score != 0) {
    earned = SumCircuit::leaf_node(circuit.leaves.size());
    circuit.leaves.add(std::array{variable.origin});
  }
  circuit.add_root(SumCircuit::sum_node(circuit.sums.size()));
  circuit.sums.push({earned, SumCircuit::kOne});
  circuit.sums.push({SumCircuit::kOne, SumCircuit::kOne});
  circuit.sums.close();
}

}  // namespace

// Estimates are too rough to choose a strategy by, so the searches race.
AndOrSearch* CircuitCompiler::search(const Problem& component) {
  checkpoint();
  const auto limit = static_cast<double>(work_limit(component, effort_));
  const auto size = static_cast<double>(component.size());
  std::vector<AndOrSearch*> started;
  const auto start = [&](Strategy strategy) {
    AndOrSearch& search = searches_[static_cast<int>(strategy)];
    if (search.start(component, strategy,
                     std::min(limit, kPlanningWork + kPacePerLiteral * size))) {
      started.push_back(&search);
    }
    return search.view().has_other_groups();
  };
  bool is_small = false;
  const auto is_sure = [&](const AndOrSearch* search) {
    return is_small || search->estimated_work() <= limit;
  };
  const auto race = [&]() -> AndOrSearch* {
    std::vector<AndOrSearch*> left = started;
    for (std::size_t turn = 0; !left.empty(); ++turn) {
      const auto next = std::ranges::min_element(left, {}, [&](const AndOrSearch* search) {
        return static_cast<double>(search->work()) * (is_sure(search) ? kShareOfDoubtful : 1);
      });
      AndOrSearch* const search = *next;
      const double pace =
          kHeadStart + size * (kHeadStartPerLiteral + kPacePerLiteral * search->progress());
      if (is_sure(search) ? static_cast<double>(search->work()) > 2 * limit
                          : search->work_ahead() > std::min(pace, limit)) {
        left.erase(next);
      } else if (!search->advance()) {
        return search;
      }
      if (turn % kTurnsBetweenCheckpoints == 0) checkpoint();
    }
    return nullptr;
  };
  if (start(Strategy::smallest_first)) start(Strategy::largest_first);
  if (AndOrSearch* const winner = race()) return winner;
  const std::uint32_t gates = count_gates(component);
  if (gates > 0) start(Strategy::as_numbered);
  is_small = std::exp2(component.variable_count() - gates) * size <= limit;
  return race();
}

Outcome CircuitCompiler::add(const Component& component, Trees trees, SumCircuit& circuit) {
  if (trees == Trees::by_determinant && component.equivalences.empty() &&
      forests_.compile(component, work_limit(component.problem), circuit)) {
    return Outcome::solved;
  }
  std::optional<Problem> with_clauses;
  for (const auto& [graphs, add_clauses] :
       {std::pair(component.graphs, &counting::add_cycle_clauses),
        std::pair(component.equivalences, &counting::add_triangle_clauses)}) {
    for (const AcyclicGraph& graph : graphs) {
      if (!with_clauses) with_clauses = component.problem;
      const Outcome outcome =
          add_clauses(graph, kGraphSteps + kStepsPerEdge * graph.edges.size(), *with_clauses);
      if (outcome != Outcome::solved) return outcome;
    }
  }
  AndOrSearch* const ended = search(with_clauses ? *with_clauses : component.problem);
  if (ended == nullptr) return Outcome::gave_up;
  const SumCircuit* const part = ended->finish();
  if (part == nullptr) return Outcome::infeasible;
  circuit.add_root(pass_.append(*part, circuit)[0]);
  return Outcome::solved;
}

bool CircuitCompiler::start(const Network& network, const counting::Splitter::Request& request,
                            SumCircuit& circuit) {
  effort_ = 1;
  circuit.clear();
  if (!splitter_.split(network, request)) return false;
  circuit.certain = splitter_.certain();
  for (const Components::Loose variable : splitter_.loose()) add_loose(variable, circuit);
  return true;
}

Outcome CircuitCompiler::add_all(Trees trees, SumCircuit& circuit) {
  for (std::uint32_t i = 0; i < splitter_.size(); ++i) {
    const Outcome outcome = add(splitter_[i], trees, circuit);
    if (outcome != Outcome::solved) return outcome;
  }
  return Outcome::solved;
}

Outcome CircuitCompiler::compile(const Network& network, std::span<const double> matters,
                                 SumCircuit& circuit) {
  if (!start(network, {matters}, circuit)) return Outcome::infeasible;
  return add_all(Trees::by_determinant, circuit);
}

bool CircuitCompiler::compile_some(const Network& network, std::span<const double> matters,
                                   const Rest& rest, SumCircuit& circuit,
                                   std::vector<Component>& left) {
  left.clear();
  if (!start(network, {matters, nullptr, rest.equivalences, rest.is_one_component}, circuit)) {
    return false;
  }
  effort_ = rest.effort;
  for (std::uint32_t i = 0; i < splitter_.size(); ++i) {
    const Outcome outcome =
        effort_ == 0 ? Outcome::gave_up : add(splitter_[i], Trees::by_determinant, circuit);
    if (outcome == Outcome::infeasible) return false;
    if (outcome == Outcome::gave_up) left.push_back(splitter_[i]);
  }
  return true;
}

Outcome CircuitCompiler::compile_best(const Network& network, std::span<const double> matters,
                                      std::span<const double> gains, const Assignment& witness,
                                      SumCircuit& circuit) {
  if (!splitter_.split(network, {matters})) return Outcome::infeasible;
  CountList gained;
  for (std::uint32_t i = 0; i < splitter_.size(); ++i) {
    const Problem& component = splitter_[i].problem;
    if (!has_every_gain(component, gains, witness)) continue;
    for (const std::uint32_t v : component.origins) {
      if (gains[v] != 0)
        gained.add(std::array{gains[v] > 0 ? positive(v) : negated(positive(v))}, 1);
    }
  }
  if (!start(network, {matters, &gained}, unpruned_)) return Outcome::infeasible;
  const Outcome outcome = add_all(Trees::by_search, unpruned_);
  circuit.clear();
  if (outcome == Outcome::solved) pass_.append_best(unpruned_, gains, circuit);
  return outcome;
}

}  // namespace kumiko
