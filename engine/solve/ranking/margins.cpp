#include "engine/solve/ranking/margins.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <map>

#include "engine/solve/counting/circuit_compiler.h"
#include "engine/solve/slices.h"
#include "engine/world/watch.h"

namespace kumiko {
namespace {

// With fewer true atoms in a slice, solving it again for each is quicker than making a circuit.
constexpr std::size_t kFewestForCircuit = 4;
// The circuit may take little more than the work that grows with the slice.
constexpr double kCircuitEffort = 0.001;

class MarginFinder {
 public:
  MarginFinder(const Grounding& grounding, Assignment best, Solver& solver, Separator* separator)
      : grounding_(grounding), best_(std::move(best)), solver_(solver), separator_(separator) {
    slices_.cut(grounding_, Cut::components_of_stages);
  }

  double margin_of(std::uint32_t variable) {
    while (true) {
      load(slices_.slice_of(variable));
      const std::uint32_t own = in_slice(variable);
      slice_.network.fixed[own] = Fixed::as_false;
      const Solution& rival = solve();
      slice_.network.fixed[own] = Fixed::open;
      if (rival.status == Status::infeasible) return HUGE_VAL;
      if (!has_answer(rival.status) || !grounds_more(rival.values)) {
        return std::max(best_score_ - rival.bound, 0.0);
      }
    }
  }

  // Finds the margins of variables of one slice in a single pass, if the slice is narrow enough.
  bool find_together(std::span<const std::uint32_t> variables, std::span<double> margins) {
    if (separator_ != nullptr || variables.size() < kFewestForCircuit) return false;
    load(slices_.slice_of(variables[0]));
    if (!slice_.network.graphs.empty()) return false;
    // A factor without a score marks the answers in which each variable is false.
    Network marked = slice_.network;
    for (const std::uint32_t v : variables) {
      marked.counts.add(std::array{negated(positive(in_slice(v)))}, 1);
    }
    std::vector<double> scores;
    ScoreLayout(marked).flatten(slice_.scores, scores);
    std::vector<double> matters = scores;
    std::ranges::fill(std::span(matters).last(variables.size()), 1);
    std::vector<counting::Component> too_wide;
    if (!compiler_.compile_some(marked, matters, {.effort = kCircuitEffort}, circuit_, too_wide) ||
        !too_wide.empty()) {
      return false;
    }
    const std::vector<double> regrets = pass_.find_regrets(circuit_, scores);
    const std::span<const double> of_marks = std::span(regrets).last(variables.size());
    for (std::size_t i = 0; i < variables.size(); ++i) margins[variables[i]] = of_marks[i];
    return true;
  }

  [[nodiscard]] std::uint32_t slice_of(std::uint32_t variable) const {
    return slices_.slice_of(variable);
  }

  bool is_exact = true;

 private:
  [[nodiscard]] std::uint32_t in_slice(std::uint32_t variable) const {
    return std::ranges::lower_bound(slice_.origins, variable) - slice_.origins.begin();
  }

  const Solution& solve() {
    const Solution& solution = solver_.solve(slice_.network, slice_.scores);
    is_exact &= is_conclusive(solution.status);
    return solution;
  }

  void load(std::uint32_t slice) {
    if (std::exchange(loaded_, slice) == slice) return;
    slices_.copy(slice, best_, slice_);
    Assignment own;
    slice_.read(best_, own);
    best_score_ = slice_.scores.of(slice_.network, own);
  }

  // What is added takes nothing from the best answer, which violates none of it.
  bool grounds_more(const Assignment& rival) {
    if (separator_ == nullptr) return false;
    Assignment whole = best_;
    slice_.write(rival, whole);
    if (!separator_->add_violated(whole)) return false;
    grounding_.set_gates(best_);
    slices_.cut(grounding_, Cut::components_of_stages);
    loaded_ = kNoId;
    return true;
  }

  const Grounding& grounding_;
  Assignment best_;
  Solver& solver_;
  Separator* separator_;
  Slices slices_;
  Slice slice_;
  std::uint32_t loaded_ = kNoId;
  double best_score_ = 0;  // Of the loaded slice.
  CircuitCompiler compiler_;
  SumCircuit circuit_;
  CircuitPass pass_;
};

}  // namespace

bool find_margins(const Grounding& grounding, Assignment best, Solver& solver, Separator* separator,
                  std::vector<double>& margins) {
  margins.assign(grounding.atom_variables(), HUGE_VAL);
  std::vector<std::uint32_t> chosen;
  for (std::uint32_t v = 0; v < margins.size(); ++v) {
    if (best[v] != 0 && grounding.network.fixed[v] == Fixed::open) chosen.push_back(v);
  }
  for (const std::uint32_t v : chosen) margins[v] = 0;
  try {
    checkpoint();  // A solve that ran out of time may have left the grounding incomplete.
    grounding.set_gates(best);
    MarginFinder finder(grounding, std::move(best), solver, separator);
    std::map<std::uint32_t, std::vector<std::uint32_t>> by_slice;
    for (const std::uint32_t v : chosen) by_slice[finder.slice_of(v)].push_back(v);
    for (const auto& [slice, variables] : by_slice) {
      if (finder.find_together(variables, margins)) continue;
      for (const std::uint32_t v : variables) {
        if (Watch::seconds_left() == 0) return false;
        margins[v] = finder.margin_of(v);
      }
    }
    return finder.is_exact;
  } catch (const OutOfTime&) {
    return false;
  }
}

}  // namespace kumiko
