#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "engine/world/table.h"
#include "formulas/program.h"

namespace kumiko {

// Weights and hidden atoms that differ only in a last argument of a closed type up to this size
// sit side by side, so that one look-up serves them all.
inline constexpr std::size_t kMaxBlockWidth = 64;

// How a signature's tuples are split into a key and a place within the key's block.
struct BlockShape {
  BlockShape(const Program& program, const std::vector<TypeId>& types);

  std::size_t key_size;
  std::size_t width = 1;
  bool has_tail = false;  // The last argument is the place within the block.

  [[nodiscard]] Tuple key(Tuple tuple) const { return tuple.first(key_size); }
  [[nodiscard]] std::size_t place(Tuple tuple) const { return has_tail ? tuple.back() : 0; }
};

// Every weight of a model, in one flat vector. A weight's slot is its index there.
class Weights {
 public:
  // What find_block() gives for an unknown key: a block of zeros that is never listed.
  static constexpr std::uint32_t kAbsent = 0;

  explicit Weights(const Program& program);

  // Lists the weight.
  void set(WeightId weight, Tuple arguments, double value);
  // Nothing if the weight is not listed.
  [[nodiscard]] std::optional<double> get(WeightId weight, Tuple arguments) const;
  // Visits the listed weights of one name, in the order that their keys were added.
  void for_each(WeightId weight, const std::function<void(Tuple, double)>& visit) const;
  void reserve(WeightId weight, std::size_t keys);

  [[nodiscard]] const BlockShape& shape(WeightId weight) const { return families_[weight].shape; }
  // The slot at which a key's block starts. `hash` is hash_of(key), and `key(i)` its i-th value.
  template <class Key>
  [[nodiscard]] std::uint32_t find_block(WeightId weight, std::uint64_t hash, Key&& key) const {
    const Family& family = families_[weight];
    const std::uint32_t id = family.index.find(hash, family.matcher(key));
    return id == kNoId ? kAbsent : family.entries[id * family.stride()];
  }
  std::uint32_t add_block(WeightId weight, Tuple key);

  // By slot. A slot that is not listed holds zero.
  std::vector<double> values;
  std::vector<std::uint8_t> listed;

 private:
  struct Family {
    BlockShape shape;
    IdIndex index;
    std::vector<Value> entries;  // For each key: its block's slot, then the key.

    [[nodiscard]] std::size_t stride() const { return shape.key_size + 1; }
    template <class Key>
    [[nodiscard]] auto matcher(Key& key) const {
      return [this, &key](std::uint32_t id) {
        const Value* stored = &entries[id * stride()] + 1;
        Value difference = 0;
        for (std::size_t i = 0; i < shape.key_size; ++i) difference |= stored[i] ^ key(i);
        return difference == 0;
      };
    }
  };

  std::vector<Family> families_;
};

}  // namespace kumiko
