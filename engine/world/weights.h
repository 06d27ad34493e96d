#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "engine/world/rows.h"
#include "engine/world/slot_table.h"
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
  // Visits each slot of one name, listed or not.
  void for_each_slot(WeightId weight, const std::function<void(std::size_t)>& visit) const;
  void reserve(WeightId weight, std::size_t keys);

  [[nodiscard]] const BlockShape& shape(WeightId weight) const { return families_[weight].shape; }
  // For each row of `keys`, the slot at which its block starts.
  void find_blocks(WeightId weight, Columns keys, std::span<Value> slots) const;
  // Keys are found by their 64-bit hashes alone; two with the same one are an InputError.
  std::uint32_t add_block(WeightId weight, Tuple key);

  // By slot. A slot that is not listed holds zero.
  std::vector<double> values;
  std::vector<std::uint8_t> listed;

 private:
  struct Family {
    std::string name;
    BlockShape shape;
    SlotTable index;
    std::vector<Value> entries;  // For each key: its block's slot, then the key.

    [[nodiscard]] std::size_t stride() const { return shape.key_size + 1; }
    [[nodiscard]] Tuple key_at(std::uint32_t slot) const;
  };

  std::vector<Family> families_;
};

}  // namespace kumiko
