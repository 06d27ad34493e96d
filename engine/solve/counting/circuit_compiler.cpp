#include "engine/solve/counting/circuit_compiler.h"

#include <algorithm>
#include <cmath>
#include <optional>

#include "engine/solve/counting/cycle_clauses.h"
#include "engine/solve/counting/definitions.h"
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
// Each search gets this much whatever its estimate, and within it the last strategy is not tried.
constexpr std::size_t kEasyWorkPerLiteral = 100;
// Beyond that, a search goes on only if its estimate is within this factor of the limit.
constexpr double kOverestimate = 30;
constexpr std::size_t kPlanningWork = 1'000'000;
constexpr std::size_t kLargestForGates = 100'000;  // As a size.
constexpr std::size_t kCycleSteps = 100'000;
constexpr std::size_t kCycleStepsPerEdge = 200;

std::size_t work_limit(const Problem& component) {
  return std::min(kBaseWork + kWorkPerLiteral * component.size(), kMostWork);
}

// A bound for components that are wide only for their gates.
double count_all_answers(const Problem& component) {
  if (component.size() > kLargestForGates) return kInfinity;
  const counting::Definitions definitions(component);
  double count = 1;
  for (std::uint32_t v = 0; v < component.variable_count(); ++v) {
    count *= definitions.is_defined(v) ? 1 : 2;
  }
  return count;
}

// Advances whichever search has done least, and returns the one that ends.
AndOrSearch* race(std::span<AndOrSearch* const> searches, std::size_t limit) {
  for (std::size_t next_check = kStepsBetweenCheckpoints; !searches.empty();) {
    AndOrSearch& behind = **std::ranges::min_element(searches, {}, &AndOrSearch::work);
    if (behind.work() > limit) break;
    if (behind.work() > next_check) {
      checkpoint();
      next_check = behind.work() + kStepsBetweenCheckpoints;
    }
    if (!behind.advance()) return &behind;
  }
  return nullptr;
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
  const std::size_t limit = work_limit(component);
  const std::size_t easy = kEasyWorkPerLiteral * component.size();
  std::vector<AndOrSearch*> started;
  const auto start = [&](Strategy strategy) {
    AndOrSearch& search = searches_[static_cast<int>(strategy)];
    if (search.start(component, strategy, std::min(limit, kPlanningWork + easy))) {
      started.push_back(&search);
    }
    return search.view().has_other_groups();
  };
  if (start(Strategy::smallest_first)) start(Strategy::largest_first);
  if (AndOrSearch* const winner = race(started, easy)) return winner;
  start(Strategy::as_numbered);
  if (AndOrSearch* const winner = race(started, easy)) return winner;
  if (count_all_answers(component) * component.size() > kOverestimate * limit) {
    std::erase_if(started, [&](const AndOrSearch* search) {
      return search->estimated_work() > kOverestimate * limit;
    });
  }
  return race(started, limit);
}

Outcome CircuitCompiler::add(const Component& component, Trees trees, SumCircuit& circuit) {
  if (trees == Trees::by_determinant &&
      forests_.compile(component, work_limit(component.problem), circuit)) {
    return Outcome::solved;
  }
  std::optional<Problem> without_cycles;
  for (const AcyclicGraph& graph : component.graphs) {
    if (!without_cycles) without_cycles = component.problem;
    const Outcome outcome = counting::add_cycle_clauses(
        graph, kCycleSteps + kCycleStepsPerEdge * graph.edges.size(), *without_cycles);
    if (outcome != Outcome::solved) return outcome;
  }
  AndOrSearch* const ended = search(without_cycles ? *without_cycles : component.problem);
  if (ended == nullptr) return Outcome::gave_up;
  const SumCircuit* const part = ended->finish();
  if (part == nullptr) return Outcome::infeasible;
  circuit.add_root(pass_.append(*part, circuit)[0]);
  return Outcome::solved;
}

Outcome CircuitCompiler::compile(const Network& network, const CountList& also,
                                 std::span<const double> matters, Trees trees,
                                 SumCircuit& circuit) {
  circuit.clear();
  if (!splitter_.split(network, also, matters)) return Outcome::infeasible;
  circuit.certain = splitter_.certain();
  for (const Components::Loose variable : splitter_.loose()) add_loose(variable, circuit);
  for (std::uint32_t i = 0; i < splitter_.size(); ++i) {
    const Outcome outcome = add(splitter_[i], trees, circuit);
    if (outcome != Outcome::solved) return outcome;
  }
  return Outcome::solved;
}

Outcome CircuitCompiler::compile(const Network& network, std::span<const double> matters,
                                 SumCircuit& circuit) {
  return compile(network, {}, matters, Trees::by_determinant, circuit);
}

Outcome CircuitCompiler::compile_best(const Network& network, std::span<const double> matters,
                                      std::span<const double> gains, const Assignment& witness,
                                      SumCircuit& circuit) {
  if (!splitter_.split(network, {}, matters)) return Outcome::infeasible;
  CountList gained;
  for (std::uint32_t i = 0; i < splitter_.size(); ++i) {
    const Problem& component = splitter_[i].problem;
    if (!has_every_gain(component, gains, witness)) continue;
    for (const std::uint32_t v : component.origins) {
      if (gains[v] != 0)
        gained.add(std::array{gains[v] > 0 ? positive(v) : negated(positive(v))}, 1);
    }
  }
  const Outcome outcome = compile(network, gained, matters, Trees::by_search, unpruned_);
  circuit.clear();
  if (outcome == Outcome::solved) pass_.append_best(unpruned_, gains, circuit);
  return outcome;
}

double CircuitCompiler::estimate(const Network& network, std::span<const double> matters) {
  if (!splitter_.split(network, {}, matters)) return kInfinity;
  double total = 0;
  for (std::uint32_t i = 0; i < splitter_.size(); ++i) {
    const auto [component, graphs] = splitter_[i];
    double least = kInfinity;
    for (const Strategy strategy : {Strategy::smallest_first, Strategy::largest_first}) {
      if (!graphs.empty() || !searches_[0].start(component, strategy, work_limit(component))) break;
      least = std::min(least, searches_[0].estimated_work());
    }
    total += least;
  }
  return std::log2(total);
}

}  // namespace kumiko
