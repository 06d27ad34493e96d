#include "engine/world/weights.h"

namespace kumiko {

BlockShape::BlockShape(const Program& program, const std::vector<TypeId>& types)
    : key_size(types.size()) {
  if (types.empty()) return;
  const Type& last = program.types[types.back()];
  if (!last.closed || last.constants.empty() || last.constants.size() > kMaxBlockWidth) return;
  --key_size;
  width = last.constants.size();
  has_tail = true;
}

Weights::Weights(const Program& program) : values(kMaxBlockWidth), listed(kMaxBlockWidth) {
  families_.reserve(program.weights.size());
  for (const Weight& weight : program.weights) {
    families_.push_back({.shape = BlockShape(program, weight.types)});
  }
}

std::uint32_t Weights::add_block(WeightId weight, Tuple key) {
  Family& family = families_[weight];
  const std::size_t fresh = family.entries.size() / family.stride();
  const std::uint32_t id = family.index.insert(
      hash_of(key), fresh, [&](std::uint32_t old) { return family.has_key(old, key); });
  if (id == fresh) {
    family.entries.push_back(static_cast<Value>(values.size()));
    family.entries.insert(family.entries.end(), key.begin(), key.end());
    values.resize(values.size() + family.shape.width);
    listed.resize(values.size());
  }
  return family.entries[id * family.stride()];
}

void Weights::find_blocks(WeightId weight, Columns keys, std::span<Value> slots) const {
  const Family& family = families_[weight];
  for_each_tuple(keys, slots.size(),
                 [&](std::size_t row, const auto& key) { slots[row] = family.find(key); });
}

void Weights::reserve(WeightId weight, std::size_t keys) {
  families_[weight].index.reserve(keys);
  families_[weight].entries.reserve(keys * families_[weight].stride());
}

void Weights::set(WeightId weight, Tuple arguments, double value) {
  const BlockShape& block = shape(weight);
  const std::size_t slot = add_block(weight, block.key(arguments)) + block.place(arguments);
  values[slot] = value;
  listed[slot] = 1;
}

std::optional<double> Weights::get(WeightId weight, Tuple arguments) const {
  const BlockShape& block = shape(weight);
  const std::size_t slot = families_[weight].find(block.key(arguments)) + block.place(arguments);
  if (listed[slot] == 0) return std::nullopt;
  return values[slot];
}

void Weights::for_each(WeightId weight, const std::function<void(Tuple, double)>& visit) const {
  const Family& family = families_[weight];
  std::vector<Value> arguments;
  for (auto entry = family.entries.begin(); entry != family.entries.end();
       entry += family.stride()) {
    for (std::size_t place = 0; place < family.shape.width; ++place) {
      if (listed[*entry + place] == 0) continue;
      arguments.assign(entry + 1, entry + family.stride());
      if (family.shape.has_tail) arguments.push_back(static_cast<Value>(place));
      visit(arguments, values[*entry + place]);
    }
  }
}

void Weights::for_each_slot(WeightId weight, const std::function<void(std::size_t)>& visit) const {
  const Family& family = families_[weight];
  for (std::size_t entry = 0; entry < family.entries.size(); entry += family.stride()) {
    for (std::size_t place = 0; place < family.shape.width; ++place)
      visit(family.entries[entry] + place);
  }
}

}  // namespace kumiko
