#include "engine/ground/weigher.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "engine/ground/tape.h"
#include "engine/world/watch.h"

namespace kumiko {

Weigher::Weigher(const CompiledModel& compiled, FactorId id, const Walk& walk, Evaluator& evaluator,
                 const World& world, Grounding& grounding)
    : factor_(compiled.program.factors[id]),
      walk_(walk),
      evaluator_(evaluator),
      grounding_(grounding),
      scores_(factor_.kind == Factor::Kind::gold ? grounding.losses : grounding.scores),
      rows_(evaluator.rows(walk.step)),
      weights_(compiled.model.weights.values.data()),
      inverted_(compiled.factors[id].inverted && factor_.kind == Factor::Kind::weighted),
      learned_(compiled.options.training && factor_.weight) {
  if (walk.slot != kNoId) slots_ = evaluator.column(walk.step, walk.slot);
  if (learned_)
    key_ = evaluator.columns(
        walk.step,
        std::span(walk.arguments).first(compiled.model.weights.shape(*factor_.weight).key_size));
  if (walk.scale == kNoId) {
    scale_ = to_real(factor_.scale.value);
  } else {
    scales_ = evaluator.column(walk.step, walk.scale);
  }
  const double largest = check_scales(world, compiled.options.infinite_scores) *
                         (factor_.weight ? compiled.largest_weight : 1);
  may_be_large_ = is_large(largest) && !compiled.options.training;
  if (inverted_) scale_ = -scale_;
}

bool Weigher::reads_infinity(std::size_t row) const {
  return std::ranges::any_of(walk_.binding, [&](const auto& bound) {
    return factor_.variables[bound.first].type == kDoubleType &&
           std::isinf(to_real(evaluator_.column(walk_.step, bound.second)[row]));
  });
}

double Weigher::check_scales(const World& world, bool allows_infinite) {
  double largest = 0;
  for (std::size_t row = 0; row < (scales_ == nullptr ? 1 : rows_); ++row) {
    const double scale = scale_ * own_scale(row);
    if (std::abs(scale) <= kMaxScore) {
      largest = std::max(largest, std::abs(scale));
      continue;
    }
    if (allows_infinite && (std::isinf(scale) || (std::isnan(scale) && reads_infinity(row)))) {
      has_infinite_ = true;
      continue;
    }
    throw GroundingFault(
        fmt::format("this formula's scale is {}, which is {}, for {}",
                    std::isnan(scale) ? "nan" : fmt::format("{}", scale),
                    std::isfinite(scale) ? "past the limit of 1e100" : "not finite",
                    spell_binding(factor_, walk_, evaluator_, world, row)));
  }
  return largest;
}

inline void Weigher::add_score(Target target, double value) {
  if (target.part == Part::constant || target.inverted) scores_.constant += value;
  if (target.part == Part::constant) return;
  if (may_be_large_ && target.part == Part::variables && is_large(value)) {
    std::vector<LiteralPair>& pairs = grounding_.network.pairs;
    pairs.push_back({positive(target.index), positive(target.index)});
    target = {Part::pairs, static_cast<std::uint32_t>(pairs.size() - 1), target.inverted};
  }
  std::vector<double>& part = part_of(scores_, target.part);
  while (part.size() <= target.index) part.push_back(0);
  part[target.index] += target.inverted ? -value : value;
}

inline void Weigher::record(FeatureRows::Run kind, std::uint32_t target, std::size_t row) {
  kind.has_scales = scales_ != nullptr;
  kind.scale = kind.inverted ? -scale_ : scale_;
  kind.inverted = kind.inverted != inverted_;
  grounding_.features.add(kind, target, slots_[row], own_scale(row));
  if (slots_[row] < static_cast<Value>(kMaxBlockWidth))
    grounding_.features.defer(*factor_.weight, key_, row);
}

void Weigher::add_to_atom(std::uint32_t variable, double value) {
  Network& network = grounding_.network;
  if (network.fixed[variable] == Fixed::as_false) return;
  if (std::isfinite(value)) return add_score({Part::variables, variable}, value);
  if (std::isnan(value) || network.fixed[variable] != Fixed::open) return;
  const Literal required = value > 0 ? positive(variable) : negated(positive(variable));
  network.clauses.push_back({required, required});
}

void Weigher::add_blocks() {
  const Value* blocks = evaluator_.column(walk_.step, walk_.atom_block);
  const std::size_t width = walk_.width;
  if (learned_) {
    for_each_step(rows_, [&](std::size_t row) {
      if (blocks[row] != 0) record({.width = static_cast<std::uint8_t>(width)}, blocks[row], row);
    });
    grounding_.features.close();
    return;
  }
  if (may_be_large_ || has_infinite_) {
    for (std::size_t row = 0; row < rows_; ++row) {
      for (std::uint32_t place = 0; place < width && blocks[row] != 0; ++place) {
        add_to_atom(blocks[row] + place, scale_ * own_scale(row) * weights_[slots_[row] + place]);
      }
    }
    return;
  }
  add_weight_blocks(width, rows_, scores_.variables.data(), weights_, [&](std::size_t row) {
    return std::tuple(blocks[row], slots_[row], scale_ * own_scale(row));
  });
}

inline void Weigher::add_row(std::size_t row, NetworkWriter& writer) {
  if (learned_) {
    writer.weigh(row, shares_pairs_, [&](Target target) {
      if (target.part != Part::constant)
        record({.part = target.part, .inverted = target.inverted}, target.index, row);
    });
    return;
  }
  const double value = score(row);
  if (value == 0) return;
  if (has_infinite_ && !std::isfinite(value)) {
    if (std::isinf(value)) writer.impose(row, value > 0);
    return;
  }
  writer.weigh(row, shares_pairs_, [&](Target target) { add_score(target, value); });
}

[[gnu::flatten]] void Weigher::add(std::size_t first_row, std::size_t end_row,
                                   NetworkWriter& writer) {
  for (std::size_t row = first_row; row < end_row; ++row) add_row(row, writer);
}

void Weigher::add_constant() {
  for (std::size_t row = 0; row < rows_; ++row) {
    if (std::isfinite(score(row))) scores_.constant -= score(row);
  }
}

std::string spell_binding(const Factor& factor, const Walk& walk, Evaluator& evaluator,
                          const World& world, std::size_t row) {
  std::string text;
  for (const auto& [id, column] : walk.binding) {
    const Variable& variable = factor.variables[id];
    Value value = evaluator.column(walk.step, column)[row];
    if (variable.type == kDoubleType && evaluator.tape() != nullptr) {
      value = evaluator.tape()->plain(value);
    }
    text += fmt::format("{}{} = {}", text.empty() ? "" : ", ", variable.name,
                        world.spell(variable.type, value));
  }
  return text.empty() ? "its one grounding" : text;
}

}  // namespace kumiko
