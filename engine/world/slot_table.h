#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <vector>

namespace kumiko {

// Maps 64-bit hashes to slots other than 0. Looking weights up is most of inference, and a general
// map branches on whether it found the key, which no processor can predict here. This one reads a
// single cache line and does not branch, so a column of look-ups overlaps in memory.
class SlotTable {
 public:
  // 0 if the hash is not there.
  [[nodiscard]] std::uint32_t find(std::uint64_t hash) const {
    for (std::size_t at = home(hash);; at = next(at)) {
      const Bucket& bucket = buckets_[at];
      std::uint32_t slot = 0;
#pragma GCC unroll 5
      for (std::size_t i = 0; i < kLanes; ++i) {
        slot |= bucket.slots[i] & -static_cast<std::uint32_t>(bucket.hashes[i] == hash);
      }
      if (bucket.arrivals <= kLanes || slot != 0) return slot;
    }
  }
  void prefetch(std::uint64_t hash) const { __builtin_prefetch(&buckets_[home(hash)]); }

  // The hash must be new.
  void insert(std::uint64_t hash, std::uint32_t slot) {
    // Training meets far more keys than it keeps, so a large table that is growing gets fuller.
    const std::size_t most = ++size_ > kMostSpareKeys ? kKeysPerBucket + 1 : kKeysPerBucket;
    if (size_ > most * buckets_.size()) reserve(size_);
    place(hash, slot);
  }

  void reserve(std::size_t keys) {
    if (keys <= kKeysPerBucket * buckets_.size()) return;
    std::vector<Bucket> old((keys + std::min(keys / 2, kMostSpareKeys)) / kKeysPerBucket + 1);
    old.swap(buckets_);
    bucket_count_ = buckets_.size();
    for (const Bucket& bucket : old) {
      for (std::size_t i = 0; i < std::min<std::size_t>(bucket.arrivals, kLanes); ++i) {
        place(bucket.hashes[i], bucket.slots[i]);
      }
    }
  }

 private:
  static constexpr std::size_t kLanes = 5;
  static constexpr std::size_t kKeysPerBucket = 3;
  // Spare room saves looking into a second bucket. In a large table, memory counts for more.
  static constexpr std::size_t kMostSpareKeys = 4096;

  struct alignas(64) Bucket {
    std::array<std::uint64_t, kLanes> hashes{};
    std::array<std::uint32_t, kLanes> slots{};
    std::uint32_t arrivals = 0;  // Those past the lanes went on to the next bucket.
  };

  [[nodiscard]] std::size_t home(std::uint64_t hash) const {
    return (hash >> 32) * bucket_count_ >> 32;
  }
  [[nodiscard]] std::size_t next(std::size_t at) const {
    return at + 1 == bucket_count_ ? 0 : at + 1;
  }

  void place(std::uint64_t hash, std::uint32_t slot) {
    std::size_t at = home(hash);
    while (buckets_[at].arrivals++ >= kLanes) at = next(at);
    Bucket& bucket = buckets_[at];
    bucket.hashes[bucket.arrivals - 1] = hash;
    bucket.slots[bucket.arrivals - 1] = slot;
  }

  std::vector<Bucket> buckets_ = std::vector<Bucket>(2);
  std::size_t bucket_count_ = 2;
  std::size_t size_ = 0;
};

}  // namespace kumiko
