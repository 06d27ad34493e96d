#include "engine/ground/weigher.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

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
  const double largest = largest_scale(world) * (factor_.weight ? compiled.largest_weight : 1);
  may_be_large_ = is_large(largest) && !compiled.options.training;
  if (inverted_) scale_ = -scale_;
}

double Weigher::largest_scale(const World& world) const {
  double largest = 0;
  for (std::size_t row = 0; row < (scales_ == nullptr ? 1 : rows_); ++row) {
    const double scale = scale_ * own_scale(row);
    largest = std::max(largest, std::abs(scale));
    if (std::abs(scale) <= kMaxScore) continue;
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

void Weigher::add_blocks() {
  const Value* blocks = evaluator_.column(walk_.step, walk_.atom_block);
  const std::size_t width = walk_.width;
  if (learned_) {
    for (std::size_t row = 0; row < rows_; ++row) {
      if (blocks[row] != 0) record({.width = static_cast<std::uint8_t>(width)}, blocks[row], row);
    }
    grounding_.features.close();
    return;
  }
  if (may_be_large_) {
    for (std::size_t row = 0; row < rows_; ++row) {
      for (std::uint32_t place = 0; place < width && blocks[row] != 0; ++place) {
        const auto variable = static_cast<std::uint32_t>(blocks[row] + place);
        if (grounding_.network.fixed[variable] == Fixed::as_false) continue;
        add_score({Part::variables, variable},
                  scale_ * own_scale(row) * weights_[slots_[row] + place]);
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
    writer.weigh(row, [&](Target target) {
      if (target.part != Part::constant)
        record({.part = target.part, .inverted = target.inverted}, target.index, row);
    });
    return;
  }
  const double value = score(row);
  if (value == 0) return;
  writer.weigh(row, [&](Target target) { add_score(target, value); });
}

[[gnu::flatten]] void Weigher::add(std::size_t first_row, std::size_t end_row,
                                   NetworkWriter& writer) {
  for (std::size_t row = first_row; row < end_row; ++row) add_row(row, writer);
}

void Weigher::add_constant() {
  for (std::size_t row = 0; row < rows_; ++row) scores_.constant -= score(row);
}

std::string spell_binding(const Factor& factor, const Walk& walk, Evaluator& evaluator,
                          const World& world, std::size_t row) {
  std::string text;
  for (const auto& [id, column] : walk.binding) {
    const Variable& variable = factor.variables[id];
    text += fmt::format("{}{} = {}", text.empty() ? "" : ", ", variable.name,
                        world.spell(variable.type, evaluator.column(walk.step, column)[row]));
  }
  return text.empty() ? "its one grounding" : text;
}

}  // namespace kumiko
