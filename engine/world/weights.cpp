#include "engine/world/weights.h"

#include <algorithm>

namespace kumiko {
namespace {

// Weights often have four or five arguments, so this goes column by column for any number.
void hash_and_prefetch(const SlotTable& index, Columns keys, std::span<Value> hashes) {
  std::ranges::fill(hashes, 0);
  for (const Value* column : keys) {
    for_each_step(hashes.size(), [&](std::size_t row) {
      hashes[row] = static_cast<Value>(mix(hashes[row], column[row]));
    });
  }
  for (const Value hash : hashes) index.prefetch(hash);
}

}  // namespace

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
    families_.push_back({.name = weight.name, .shape = BlockShape(program, weight.types)});
  }
}

void Weights::Family::add(Tuple key, std::uint64_t hash, std::uint32_t slot) {
  index.insert(hash, slot);
  slots.push_back(slot);
  for (std::size_t i = 0; i < key.size(); ++i) keys[i].push_back(key[i]);
}

void Weights::Family::read_key(std::size_t entry, std::span<Value> key) const {
  for (std::size_t i = 0; i < keys.size(); ++i) key[i] = keys[i][entry];
}

// Slots rise with the entries, and a key that comes again is usually a recent one.
bool Weights::Family::has_key_at(std::uint32_t slot, Tuple key) const {
  std::size_t entry = slots.size() - 1;
  for (std::size_t jump = 1; slots[entry] != slot;) {
    const bool fits = jump <= entry && slots[entry - jump] >= slot;
    if (fits) entry -= jump;
    jump = fits ? jump * 2 : jump / 2;
  }
  return std::ranges::equal(keys, key, {},
                            [&](const PackedColumn& column) { return column[entry]; });
}

std::uint32_t Weights::add_block(WeightId weight, Tuple key) {
  Family& family = families_[weight];
  const std::uint64_t hash = hash_of(key);
  if (const std::uint32_t old = family.index.find(hash); old != kAbsent) {
    if (family.has_key_at(old, key)) return old;
    throw InputError(Code::past_limit,
                     "two keys of the weight '" + family.name +
                         "' have the same hash; giving its arguments in another order avoids that");
  }
  const std::size_t slot = values.size();
  family.add(key, hash, slot);
  for (std::size_t place = 0; place < family.shape.width; ++place) {
    values.push_back(0);
    listed.push_back(0);
  }
  return slot;
}

void Weights::add_blocks(WeightId weight, Columns keys, std::span<Value> slots) {
  Family& family = families_[weight];
  hash_and_prefetch(family.index, keys, slots);
  std::vector<Value> key;
  for (std::size_t row = 0; row < slots.size(); ++row) {
    // A run of new keys is indexed one by one, and then stored a column at a time.
    const std::size_t first = row;
    std::size_t end = values.size();
    for (; row < slots.size() && family.index.find(slots[row]) == kAbsent; ++row) {
      family.index.insert(slots[row], end);
      slots[row] = static_cast<Value>(std::exchange(end, end + family.shape.width));
    }
    family.slots.append(slots.subspan(first, row - first));
    for (std::size_t i = 0; i < keys.size(); ++i)
      family.keys[i].append({keys[i] + first, row - first});
    values.resize(end);
    listed.resize(end);
    if (row == slots.size()) return;
    key.clear();
    for (const Value* column : keys) key.push_back(column[row]);
    slots[row] = add_block(weight, key);
  }
}

void Weights::find_blocks(WeightId weight, Columns keys, std::span<Value> slots) const {
  const SlotTable& index = families_[weight].index;
  hash_and_prefetch(index, keys, slots);
  for (Value& slot : slots) {
    slot = index.find(slot);
    __builtin_prefetch(&values[slot]);
  }
}

void Weights::reserve(WeightId weight, std::size_t keys) { families_[weight].index.reserve(keys); }

void Weights::drop_index() {
  for (Family& family : families_) family.index = {};
}

void Weights::drop_unlisted() {
  drop_index();
  // By slot: 1 if its block stays, and then the place that it moves to.
  std::vector<std::uint32_t> moves(values.size());
  for (Family& family : families_) {
    for (std::size_t entry = 0; entry < family.slots.size(); ++entry) {
      const auto block = std::span(listed).subspan(family.slots[entry], family.shape.width);
      if (std::ranges::count(block, 1) > 0)
        std::fill_n(&moves[family.slots[entry]], block.size(), 1);
    }
  }
  std::size_t end = kMaxBlockWidth;
  for (std::size_t slot = end; slot < moves.size(); ++slot) {
    if (moves[slot] == 0) continue;
    values[end] = values[slot];
    listed[end] = listed[slot];
    moves[slot] = end++;
  }
  values = std::vector(values.begin(), values.begin() + end);
  listed = std::vector(listed.begin(), listed.begin() + end);
  for (Family& family : families_) {
    const Family old = std::exchange(family, {.name = family.name, .shape = family.shape});
    std::size_t kept = 0;
    for (std::size_t entry = 0; entry < old.slots.size(); ++entry)
      kept += moves[old.slots[entry]] != 0 ? 1 : 0;
    family.index.reserve(kept);
    std::vector<Value> key(family.shape.key_size);
    for (std::size_t entry = 0; entry < old.slots.size(); ++entry) {
      if (moves[old.slots[entry]] == 0) continue;
      old.read_key(entry, key);
      family.add(key, hash_of(key), moves[old.slots[entry]]);
    }
  }
}

void Weights::set(WeightId weight, Tuple arguments, double value) {
  const BlockShape& block = shape(weight);
  const std::size_t slot = add_block(weight, block.key(arguments)) + block.place(arguments);
  values[slot] = value;
  listed[slot] = 1;
}

std::optional<double> Weights::get(WeightId weight, Tuple arguments) const {
  const BlockShape& block = shape(weight);
  const std::size_t slot =
      families_[weight].index.find(hash_of(block.key(arguments))) + block.place(arguments);
  if (listed[slot] == 0) return std::nullopt;
  return values[slot];
}

void Weights::for_each(WeightId weight, const std::function<void(Tuple, double)>& visit) const {
  const Family& family = families_[weight];
  std::vector<Value> arguments(family.shape.key_size + (family.shape.has_tail ? 1 : 0));
  for (std::size_t entry = 0; entry < family.slots.size(); ++entry) {
    const std::size_t slot = family.slots[entry];
    family.read_key(entry, arguments);
    for (std::size_t place = 0; place < family.shape.width; ++place) {
      if (listed[slot + place] == 0) continue;
      if (family.shape.has_tail) arguments.back() = static_cast<Value>(place);
      visit(arguments, values[slot + place]);
    }
  }
}

void Weights::for_each_slot(WeightId weight, const std::function<void(std::size_t)>& visit) const {
  const Family& family = families_[weight];
  for (std::size_t entry = 0; entry < family.slots.size(); ++entry) {
    for (std::size_t place = 0; place < family.shape.width; ++place)
      visit(family.slots[entry] + place);
  }
}

}  // namespace kumiko
