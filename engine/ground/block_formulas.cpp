#include "engine/ground/block_formulas.h"

#include <algorithm>
#include <cmath>

namespace kumiko {
namespace {

// An atom whose last argument ranges over its whole block, in a step that does nothing else.
struct RangedAtom {
  ColumnId block;
  ColumnId place;
  StepId range;
};

std::optional<RangedAtom> as_ranged_atom(const CompiledModel& compiled, const Gate& gate) {
  const Plan& plan = compiled.main_plan;
  if (gate.kind != Gate::Kind::literal) return std::nullopt;
  const Column& literal = plan.columns[gate.column];
  if (literal.kind != Column::Kind::atom_literal) return std::nullopt;
  const Column& place = plan.columns[literal.operands[1]];
  const Step& range = plan.steps[place.step];
  const Predicate& predicate =
      compiled.program.predicates[plan.columns[literal.operands[0]].parameter];
  if (place.kind != Column::Kind::field || range.kind != Step::Kind::range ||
      range.parameter != predicate.types.back()) {
    return std::nullopt;
  }
  return RangedAtom{literal.operands[0], literal.operands[1], place.step};
}

std::uint32_t width_at(const CompiledModel& compiled, ColumnId place) {
  const Plan& plan = compiled.main_plan;
  return compiled.program.types[plan.steps[plan.columns[place].step].parameter].constants.size();
}

}  // namespace

std::optional<BlockChoice> as_block_choice(const CompiledModel& compiled, FactorId id) {
  const Factor& factor = compiled.program.factors[id];
  const Formula& count = factor.formula;
  if (factor.kind != Factor::Kind::hard || count.kind != Formula::Kind::count ||
      count.operands[0].kind != Formula::Kind::atom ||
      count.terms[0].kind != Term::Kind::constant || count.terms[0].value != 1) {
    return std::nullopt;
  }
  const Plan& plan = compiled.main_plan;
  const Walk& walk = compiled.factors[id].all;
  const std::optional<RangedAtom> atom = as_ranged_atom(compiled, walk.circuit.front());
  const bool needs_one = count.relation == Relation::equal || count.relation == Relation::at_least;
  const bool allows_one = count.relation == Relation::equal || count.relation == Relation::at_most;
  if (!atom || !(needs_one || allows_one) || walk.circuit.front().step != atom->range ||
      plan.steps[atom->range].parent != walk.step || plan.columns[atom->block].step > walk.step) {
    return std::nullopt;
  }
  return BlockChoice{id,        walk.step, atom->block, width_at(compiled, atom->place),
                     needs_one, allows_one};
}

std::optional<BlockLink> as_block_link(const CompiledModel& compiled, FactorId id) {
  const Plan& plan = compiled.main_plan;
  const Walk& walk = compiled.factors[id].all;
  const Circuit& circuit = walk.circuit;
  // A circuit has a & b as !(!a || !b).
  if (compiled.program.factors[id].kind != Factor::Kind::weighted ||
      compiled.factors[id].inverted || circuit.size() != 3 ||
      circuit.back().kind != Gate::Kind::any || !std::ranges::all_of(circuit, &Gate::negated)) {
    return std::nullopt;
  }
  const std::optional<RangedAtom> first = as_ranged_atom(compiled, circuit[0]);
  const std::optional<RangedAtom> second = as_ranged_atom(compiled, circuit[1]);
  if (!first || !second || std::max(first->range, second->range) != walk.step ||
      std::min(first->range, second->range) != plan.steps[walk.step].parent) {
    return std::nullopt;
  }
  BlockLink link{.factor = id,
                 .step = plan.steps[plan.steps[walk.step].parent].parent,
                 .blocks = {first->block, second->block},
                 .places = {first->place, second->place},
                 .inputs = walk.arguments};
  std::erase(link.inputs, first->place);
  std::erase(link.inputs, second->place);
  if (walk.scale != kNoId) link.inputs.push_back(walk.scale);
  const auto is_outer = [&](ColumnId column) { return plan.columns[column].step <= link.step; };
  if (!std::ranges::all_of(link.blocks, is_outer) || !std::ranges::all_of(link.inputs, is_outer)) {
    return std::nullopt;
  }
  return link;
}

bool LinkScores::add(const CompiledModel& compiled, const BlockLink& link, Evaluator& evaluator,
                     std::size_t row, std::array<std::size_t, 2> strides, double* table) {
  const Factor& factor = compiled.program.factors[link.factor];
  const Walk& walk = compiled.factors[link.factor].all;
  const Weights& weights = compiled.model.weights;
  const double scale = to_real(walk.scale == kNoId ? factor.scale.value
                                                   : evaluator.column(link.step, walk.scale)[row]);
  if (!(std::abs(scale) <= kMaxScore)) return false;

  // An argument's value in the cell (a, b) is base + a * steps[0] + b * steps[1].
  struct Argument {
    Value base = 0;
    std::array<Value, 2> steps{};
  };
  const auto argument = [&](ColumnId column) {
    if (column == link.places[0]) return Argument{.steps = {1, 0}};
    if (column == link.places[1]) return Argument{.steps = {0, 1}};
    return Argument{.base = evaluator.column(link.step, column)[row]};
  };
  const std::array<Value, 2> widths{width_at(compiled, link.places[0]),
                                    width_at(compiled, link.places[1])};
  // A key is looked up once for each value of the places that it has.
  std::array<Value, 2> spans{1, 1};
  Argument tail;
  if (factor.weight) {
    const BlockShape& shape = weights.shape(*factor.weight);
    const std::span key = std::span(walk.arguments).first(shape.key_size);
    if (shape.has_tail) tail = argument(walk.arguments.back());
    for (const int side : {0, 1}) {
      if (std::ranges::count(key, link.places[side]) > 0) spans[side] = widths[side];
    }
    slots_.resize(spans[0] * spans[1]);
    keys_.resize(key.size() * slots_.size());
    key_columns_.clear();
    Value* cell = keys_.data();
    for (const ColumnId column : key) {
      key_columns_.push_back(cell);
      const auto [base, steps] = argument(column);
      for (Value a = 0; a < spans[0]; ++a) {
        for (Value b = 0; b < spans[1]; ++b) *cell++ = base + a * steps[0] + b * steps[1];
      }
    }
    weights.find_blocks(*factor.weight, key_columns_, slots_);
  }
  bool is_moderate = true;
  for (Value a = 0; a < widths[0]; ++a) {
    for (Value b = 0; b < widths[1]; ++b) {
      double score = scale;
      if (factor.weight) {
        const Value block = slots_[(spans[0] > 1 ? a * spans[1] : 0) + (spans[1] > 1 ? b : 0)];
        score *= weights.values[block + tail.base + a * tail.steps[0] + b * tail.steps[1]];
      }
      is_moderate &= std::abs(score) <= kLargeScore;
      table[a * strides[0] + b * strides[1]] += score;
    }
  }
  return is_moderate;
}

}  // namespace kumiko
