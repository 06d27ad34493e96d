#include "engine/ground/tracer.h"

#include <algorithm>
#include <cmath>
#include <functional>
#include <numeric>

#include "engine/ground/graphs.h"
#include "engine/ground/weigher.h"

namespace kumiko {
namespace {

// Enough for a rule on each pair of neighbouring labels, of which there may be hundreds.
constexpr std::size_t kThriftyGroundingsPerAtom = 256;

Summand opposite(Summand summand) { return {summand.number, -summand.factor}; }

// Where a weight's box lies among the inputs.
struct BoxedWeight {
  const WeightBox* box = nullptr;
  std::size_t first = 0;

  BoxedWeight(const TraceRequest& request, std::optional<WeightId> weight)
      : first(request.inputs.size()) {
    for (auto each = request.boxes.rbegin(); each != request.boxes.rend() && box == nullptr;
         ++each) {
      first -= std::accumulate(each->lengths.begin(), each->lengths.end(), std::size_t{1},
                               std::multiplies());
      if (each->weight == weight) box = &*each;
    }
  }

  // A last argument that has no column is `place`.
  [[nodiscard]] std::optional<Value> mark(Columns arguments, std::size_t row, Value place) const {
    if (box == nullptr) return std::nullopt;
    std::size_t index = 0;
    for (std::size_t axis = 0; axis < box->lengths.size(); ++axis) {
      const auto argument =
          static_cast<std::size_t>(axis < arguments.size() ? arguments[axis][row] : place);
      if (argument - box->firsts[axis] >= box->lengths[axis]) return std::nullopt;
      index = index * box->lengths[axis] + (argument - box->firsts[axis]);
    }
    return Calculation::mark(first + index);
  }
};

}  // namespace

Tracer::Tracer(const CompiledModel& compiled)
    : compiled_(compiled),
      context_(compiled.context(grounding_.network.fixed)),
      evaluator_(compiled.main_plan, context_),
      derivation_(compiled, context_, evaluator_),
      writer_(grounding_.network, grounding_.gates) {
  context_.tape = &tape_;
}

bool Tracer::trace(const World& world, const TraceRequest& request) {
  request_ = request;
  context_.world = &world;
  tape_.start(request.inputs);
  evaluator_.reset();
  evaluator_.set_row_limit(kMaxGroundings);
  derivation_.run();
  context_.atoms.fix(world, grounding_.network.fixed);
  grounding_.network.clear_factors();
  writer_.reset();
  contributions_.clear();
  could_hold_back_ = false;
  bool is_whole = true;
  for (FactorId id = 0; is_whole && id < compiled_.factors.size(); ++id) {
    const Factor& factor = compiled_.program.factors[id];
    if (factor.kind == Factor::Kind::gold || std::ranges::count(request.left_out, id) > 0) continue;
    evaluator_.trim();
    blaming(factor, compiled_.program, world, [&] {
      is_whole = trace_factor(id);
      writer_.check_size();
    });
  }
  evaluator_.release();
  return is_whole;
}

// If the factor is not finite, the score is that infinity, or no score at all for NaN.
Summand Tracer::product(Value scale, Value weight) {
  if (Calculation::is_mark(weight)) std::swap(scale, weight);
  if (!Calculation::is_mark(scale)) return {kNoId, to_real(scale) * to_real(weight)};
  if (!Calculation::is_mark(weight) && std::isfinite(to_real(weight))) {
    return {Calculation::index_of(scale), to_real(weight)};
  }
  return product(tape_.apply(Term::Kind::multiply, scale, weight), from_real(1));
}

// Calls `take(row, place, summand)` for each score that is not plainly zero.
template <class Take>
void Tracer::for_each_score(FactorId id, const Walk& walk, Take&& take) {
  const Factor& factor = compiled_.program.factors[id];
  const std::size_t rows = evaluator_.rows(walk.step);
  if (rows == 0) return;
  const Weigher checks_scales(compiled_, id, walk, evaluator_, *context_.world, grounding_);
  const Value* scales = walk.scale == kNoId ? nullptr : evaluator_.column(walk.step, walk.scale);
  const Value* slots = walk.slot == kNoId ? nullptr : evaluator_.column(walk.step, walk.slot);
  const BoxedWeight boxed(request_, factor.weight);
  const Columns arguments =
      boxed.box == nullptr ? Columns() : evaluator_.columns(walk.step, walk.arguments);
  for_each_step(rows, [&](std::size_t row) {
    for (std::uint32_t place = 0; place < walk.width; ++place) {
      const double stored = slots == nullptr ? 1 : context_.weights.values[slots[row] + place];
      const Summand summand =
          product(scales == nullptr ? factor.scale.value : scales[row],
                  boxed.mark(arguments, row, place).value_or(from_real(stored)));
      if (summand.factor != 0 && !std::isnan(summand.factor)) take(row, place, summand);
    }
  });
}

void Tracer::contribute(Target target, Summand summand) {
  if (target.inverted) contributions_.push_back({Part::constant, 0, summand});
  contributions_.push_back(
      {target.part, target.index, target.inverted ? opposite(summand) : summand});
}

bool Tracer::trace_factor(FactorId id) {
  const Factor& factor = compiled_.program.factors[id];
  const FactorPlan& plan = compiled_.factors[id];
  Network& network = grounding_.network;
  could_hold_back_ |= plan.violated.has_value();
  if (request_.is_thrifty && plan.violated &&
      (plan.triangle ||
       !evaluator_.has_at_most(kThriftyGroundingsPerAtom * atoms().atom_count(), plan.all.step))) {
    return false;
  }
  if (plan.constant && !request_.is_thrifty) {
    for_each_score(id, *plan.constant, [&](std::size_t, std::uint32_t, Summand summand) {
      if (std::isfinite(summand.factor)) contribute({}, summand);
    });
  }
  const std::size_t rows = evaluator_.rows(plan.all.step);
  if (rows == 0) return true;
  if (plan.all.atom_block != kNoId) {
    const Value* blocks = evaluator_.column(plan.all.step, plan.all.atom_block);
    for_each_score(id, plan.all, [&](std::size_t row, std::uint32_t place, Summand summand) {
      const std::uint32_t variable = blocks[row] + place;
      if (blocks[row] == 0 || network.fixed[variable] != Fixed::open) return;
      if (std::isfinite(summand.factor)) return contribute({Part::variables, variable}, summand);
      const Literal required = positive(variable) ^ (summand.factor > 0 ? 0 : 1);
      network.clauses.push_back({required, required});
    });
  } else if (factor.formula.kind == Formula::Kind::acyclic) {
    network.graphs.push_back(graph_of(atoms(), factor.formula.predicate));
  } else if (writer_.select(plan.all.circuit, evaluator_); factor.kind == Factor::Kind::hard) {
    for_each_step(rows, [&](std::size_t row) { writer_.require(row); });
  } else {
    for_each_score(id, plan.all, [&](std::size_t row, std::uint32_t, Summand summand) {
      if (plan.inverted) summand = opposite(summand);
      if (std::isinf(summand.factor)) return writer_.impose(row, summand.factor > 0);
      writer_.weigh(row, /*may_share=*/false, [&](Target target) { contribute(target, summand); });
    });
  }
  return true;
}

}  // namespace kumiko
