#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "engine/world/packed_column.h"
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
  // Forgets each key that has no listed weight. The other keys get new slots.
  void drop_unlisted();
  // Frees the memory with which keys are found. None may be looked up or added until
  // drop_unlisted().
  void drop_index();

  [[nodiscard]] const BlockShape& shape(WeightId weight) const { return families_[weight].shape; }
  // For each row of `keys`, the slot at which its block starts.
  void find_blocks(WeightId weight, Columns keys, std::span<Value> slots) const;
  // Gets ready for add_block().
  void prefetch(WeightId weight, Tuple key) const {
    families_[weight].index.prefetch(hash_of(key));
  }
  // Keys are found by their 64-bit hashes alone; two with the same one are an InputError.
  std::uint32_t add_block(WeightId weight, Tuple key);
  // The same for each row of `keys`, and much quicker if most are new.
  void add_blocks(WeightId weight, Columns keys, std::span<Value> slots);

  // By slot. A slot that is not listed holds zero.
  std::vector<double> values;
  std::vector<std::uint8_t> listed;

 private:
  struct Family {
    std::string name;
    BlockShape shape;
    SlotTable index;
    // By entry, of which each key has one.
    PackedColumn slots;  // Where its block starts.
    std::vector<PackedColumn> keys = std::vector<PackedColumn>(shape.key_size);

    void add(Tuple key, std::uint64_t hash, std::uint32_t slot);
    void read_key(std::size_t entry, std::span<Value> key) const;
    [[nodiscard]] bool has_key_at(std::uint32_t slot, Tuple key) const;
  };

  std::vector<Family> families_;
};

}  // namespace kumiko
