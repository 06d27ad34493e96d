#include "engine/arrays/scored_shape.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "engine/arrays/shape.h"
#include "engine/ground/graphs.h"
#include "engine/solve/distribution.h"
#include "engine/solve/solver.h"

namespace kumiko {
namespace {

constexpr Finding kNoAnswer{.status = Status::infeasible, .value = -HUGE_VAL};

Finding as_exact_sum(Finding finding) {
  if (has_answer(finding.status)) finding.summation = {.log_partition = finding.value};
  return finding;
}

}  // namespace

struct ScoredShape::Methods {
  ChainPass chains;
  TreePass trees;
  Taken taken;
  CircuitPass circuits;
  std::optional<Solver> solver;
};

ScoredShape::ScoredShape() : methods_(std::make_unique<Methods>()) {}
ScoredShape::~ScoredShape() = default;

void ScoredShape::set_options(const InferenceOptions& options) {
  options_ = options;
  methods_->solver.reset();
}

void ScoredShape::score(const Shape& shape, std::span<const double> numbers) {
  shape_ = &shape;
  is_ruled_out_ = shape.kind == Shape::Kind::infeasible;
  required_.clear();
  if (!is_ruled_out_) shape.form.scores.apply(numbers, scores_);
}

void ScoredShape::add_constant(double score) { scores_[DenseForm::kAlways] += score; }

void ScoredShape::require(std::uint32_t cell, bool value) {
  if (shape_->kind == Shape::Kind::dense && cell <= DenseForm::kNever) {
    is_ruled_out_ |= value != (cell == DenseForm::kAlways);
    return;
  }
  required_.push_back(positive(cell) ^ (value ? 0 : 1));
  if (shape_->kind != Shape::Kind::dense) return;
  if (!value) {
    scores_[cell] = -HUGE_VAL;
    return;
  }
  const auto& steps = shape_->form.chain.steps;
  const DenseChain::Step& step =
      *(std::ranges::upper_bound(steps, cell, {}, &DenseChain::Step::first) - 1);
  const double own = scores_[cell];
  std::fill_n(&scores_[step.first], step.size, -HUGE_VAL);
  scores_[cell] = own;
}

void ScoredShape::clear_earned() {
  vectors::fill_with_zeros(earned_, scores_.size());
  earned_[DenseForm::kAlways] = 1;
}

Finding ScoredShape::with_constant(double value) const {
  return value == -HUGE_VAL ? kNoAnswer : Finding{.value = value + scores_[DenseForm::kAlways]};
}

// Whether what is required leaves at most one answer.
bool ScoredShape::is_settled() const {
  if (required_.empty()) return false;
  if (shape_->kind == Shape::Kind::network) {
    std::size_t atoms = 0;
    for (const Shape::Atoms& each : shape_->atoms) atoms += each.cells.size();
    return required_.size() == atoms;
  }
  return std::ranges::all_of(shape_->form.chain.steps, [&](const DenseChain::Step& step) {
    return std::count(&scores_[step.first], &scores_[step.first] + step.size, -HUGE_VAL) + 1 >=
           step.size;
  });
}

const Network& ScoredShape::required_network() {
  if (required_.empty()) return shape_->grounding.network;
  with_required_ = shape_->grounding.network;
  for (const Literal literal : required_) with_required_.clauses.push_back({literal, literal});
  return with_required_;
}

void ScoredShape::note_earned(const Assignment& values) {
  const Network& network = shape_->grounding.network;
  earned_.assign(values.begin(), values.begin() + network.variable_count());
  earned_[DenseForm::kAlways] = 1;
  for (const auto [a, b] : network.pairs)
    earned_.push_back(holds(a, values) && holds(b, values) ? 1 : 0);
  for (std::size_t i = 0; i < network.counts.size(); ++i) {
    earned_.push_back(network.counts.is_met(i, values) ? 1 : 0);
  }
}

Finding ScoredShape::solve_network() {
  const Network& network = shape_->grounding.network;
  fit(network_scores_, network);
  for (const Part part : kFactorParts) {
    std::vector<double>& own = part_of(network_scores_, part);
    std::copy_n(scores_.begin() + ScoreLayout(network).start(part), own.size(), own.begin());
  }
  network_scores_.constant = std::exchange(network_scores_.variables[0], 0);
  Finding finding;
  if (is_settled()) {
    values_.assign(shape_->grounding.atom_variables(), 0);
    for (const Literal literal : required_)
      values_[variable_of(literal)] = is_negative(literal) ? 0 : 1;
    shape_->grounding.set_gates(values_);
    const auto is_cyclic = [&](const AcyclicGraph& graph) { return has_cycle(graph, values_); };
    if (!network.allows(values_) || std::ranges::any_of(network.graphs, is_cyclic))
      return kNoAnswer;
    finding.value = network_scores_.of(network, values_);
  } else {
    if (!methods_->solver) methods_->solver.emplace(options_.solver);
    const Solution& solution = methods_->solver->solve(required_network(), network_scores_);
    if (!has_answer(solution.status)) return {.status = solution.status, .value = -HUGE_VAL};
    finding = {solution.status, solution.score, solution.bound};
    values_ = solution.values;
  }
  note_earned(values_);
  return finding;
}

Finding ScoredShape::find_best() {
  if (is_ruled_out_) return kNoAnswer;
  if (shape_->kind == Shape::Kind::network) return solve_network();
  const DenseForm& form = shape_->form;
  clear_earned();
  if (form.tree) return with_constant(methods_->trees.find_best(*form.tree, scores_, earned_));
  const double best = methods_->chains.find_best(form.chain, scores_, methods_->taken);
  if (best > -HUGE_VAL) form.chain.add_earned(methods_->taken, earned_);
  return with_constant(best);
}

bool ScoredShape::is_imprecise(const Finding& best) const {
  if (!has_answer(best.status)) return false;
  if (shape_->kind == Shape::Kind::network) return !network_scores_.are_within(kLargeScore);
  const auto choices = static_cast<double>(shape_->form.chain.steps.size());
  return vectors::largest(std::span(scores_).subspan(vectors::kLanes)) > kLargeScore ||
         best.value - scores_[DenseForm::kAlways] < -kLargeScore * choices;
}

Finding ScoredShape::sample_network(std::size_t draws, std::uint64_t seed,
                                    const std::function<void()>& take) {
  if (const Finding start = solve_network(); !has_answer(start.status)) return start;
  MarginalsRequest request{.sampling = options_.sampling,
                           .interruption = options_.solver.interruption,
                           .share_of_time = draws > 0 ? 0.5 : 1};
  request.sampling.seed = seed;
  Distribution distribution;
  distribution.prepare(required_network(), shape_->matters, {}, request.sampling);
  clear_earned();
  const Summation summation = distribution.add_marginals(scores_, values_, request, earned_);
  if (draws > 0) {
    distribution.draw(scores_, draws, request, [&](const Assignment& values) {
      note_earned(values);
      take();
    });
  }
  return {.value = NAN, .summation = summation};
}

std::optional<Finding> ScoredShape::find_marginals(bool of_factors, bool may_sample) {
  if (is_ruled_out_ || is_settled()) return as_exact_sum(find_best());
  const DenseForm& form = shape_->form;
  clear_earned();
  if (shape_->kind == Shape::Kind::dense) {
    return as_exact_sum(with_constant(
        form.tree ? methods_->trees.find_marginals(*form.tree, scores_, earned_)
                  : methods_->chains.find_marginals(form.chain, scores_, of_factors, earned_)));
  }
  const SumCircuit* circuit = shape_->circuit ? &*shape_->circuit : nullptr;
  SumCircuit narrowed;
  if (!required_.empty()) {
    const Outcome outcome =
        CircuitCompiler().compile(required_network(), shape_->matters, narrowed);
    if (outcome == Outcome::infeasible) return kNoAnswer;
    circuit = outcome == Outcome::solved ? &narrowed : nullptr;
  }
  if (circuit != nullptr)
    return as_exact_sum(
        with_constant(methods_->circuits.add_marginals(*circuit, scores_, 1, earned_)));
  if (!may_sample) return std::nullopt;
  return sample_network(0, options_.sampling.seed, nullptr);
}

Finding ScoredShape::draw(std::size_t count, std::uint64_t seed,
                          const std::function<void()>& take) {
  if (is_ruled_out_) return kNoAnswer;
  const DenseForm& form = shape_->form;
  Random random(seed);
  if (shape_->kind == Shape::Kind::network) {
    if (!shape_->circuit) return sample_network(count, seed, take);
    methods_->circuits.draw(*shape_->circuit, scores_, count, random,
                            [&](std::span<const std::uint32_t> places) {
                              clear_earned();
                              for (const std::uint32_t place : places) earned_[place] = 1;
                              take();
                            });
    return as_exact_sum({.value = NAN});
  }
  if (form.tree ? !methods_->trees.prepare_draws(*form.tree, scores_)
                : methods_->chains.prepare_draws(form.chain, scores_) == -HUGE_VAL) {
    return kNoAnswer;
  }
  for (; count > 0; --count) {
    checkpoint();
    clear_earned();
    if (form.tree) {
      methods_->trees.draw(random, earned_);
    } else {
      methods_->chains.draw(random, methods_->taken);
      form.chain.add_earned(methods_->taken, earned_);
    }
    take();
  }
  return as_exact_sum({.value = NAN});
}

}  // namespace kumiko
