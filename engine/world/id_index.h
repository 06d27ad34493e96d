#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <span>
#include <vector>

#include "formulas/value.h"

namespace kumiko {

inline constexpr std::uint32_t kNoId = UINT32_MAX;

// Folds one more value into a tuple's hash, whose high bits are the good ones.
constexpr std::uint64_t mix(std::uint64_t hash, Value value) {
  return (std::rotl(hash, 27) ^ static_cast<std::uint64_t>(value)) * 0x9E3779B97F4A7C15;
}

constexpr std::uint64_t hash_of(std::span<const Value> tuple) {
  std::uint64_t hash = 0;
  for (const Value value : tuple) hash = mix(hash, value);
  return hash;
}

// A hash index over keys that their owner stores in flat arrays. Unlike a map it holds no key, so
// variable-length tuples and strings cost no allocation, and `is_key(id)` has the last word on a
// match.
class IdIndex {
 public:
  template <class IsKey>
  [[nodiscard]] std::uint32_t find(std::uint64_t hash, IsKey&& is_key) const {
    return slots_[position(hash, is_key)].id;
  }

  // Returns the key's id, which is `fresh` if the key is new.
  template <class IsKey>
  std::uint32_t insert(std::uint64_t hash, std::uint32_t fresh, IsKey&& is_key) {
    Slot& slot = slots_[position(hash, is_key)];
    if (slot.id != kNoId) return slot.id;
    slot = {tag_of(hash), fresh};
    if (2 * ++size_ > slots_.size()) reserve(size_);
    return fresh;
  }

  void reserve(std::size_t keys) {
    if (2 * keys <= slots_.size()) return;
    std::vector<Slot> old;
    old.swap(slots_);
    reset(keys);
    for (const Slot& slot : old) {
      if (slot.id == kNoId) continue;
      slots_[position(std::uint64_t{slot.tag} << 32, [](std::uint32_t) { return false; })] = slot;
    }
  }

  // Keeps room for as many keys as there were, so one large world does not slow all later ones.
  void clear() {
    if (size_ > 0) reset(2 * size_);
    size_ = 0;
  }

 private:
  struct Slot {
    std::uint32_t tag = 0;
    std::uint32_t id = kNoId;
  };
  static constexpr std::size_t kMinSlots = 16;

  static std::uint32_t tag_of(std::uint64_t hash) { return hash >> 32; }

  void reset(std::size_t keys) {
    slots_.assign(std::bit_ceil(std::max(2 * keys, kMinSlots)), Slot{});
    shift_ = 32 - std::countr_zero(slots_.size());
  }

  template <class IsKey>
  [[nodiscard]] std::size_t position(std::uint64_t hash, IsKey&& is_key) const {
    const std::uint32_t tag = tag_of(hash);
    for (std::size_t at = tag >> shift_;; at = (at + 1) & (slots_.size() - 1)) {
      const Slot& slot = slots_[at];
      if (slot.id == kNoId || (slot.tag == tag && is_key(slot.id))) return at;
    }
  }

  std::vector<Slot> slots_ = std::vector<Slot>(kMinSlots);
  std::size_t size_ = 0;
  int shift_ = 32 - std::countr_zero(kMinSlots);
};

}  // namespace kumiko
