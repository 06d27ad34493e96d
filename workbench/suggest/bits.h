#pragma once

#include <bit>
#include <cstdint>
#include <vector>

namespace kumiko::suggestion {

// A set of cases, by their numbers. The search is mostly counting the cases that two or three sets
// share, which the bit sets of libraries do only by building a further one.
class Bits {
 public:
  Bits() = default;
  explicit Bits(std::size_t size) : size_(size), words_((size + kWord - 1) / kWord) {}

  void set(std::size_t i) { words_[i / kWord] |= std::uint64_t{1} << i % kWord; }
  [[nodiscard]] bool operator[](std::size_t i) const {
    return (words_[i / kWord] >> i % kWord & 1) != 0;
  }
  [[nodiscard]] std::size_t size() const { return size_; }

  [[nodiscard]] Bits operator~() const {
    Bits others = *this;
    for (std::uint64_t& word : others.words_) word = ~word;
    if (size_ % kWord != 0) others.words_.back() &= (std::uint64_t{1} << size_ % kWord) - 1;
    return others;
  }
  [[nodiscard]] Bits operator&(const Bits& other) const {
    Bits both = *this;
    for (std::size_t i = 0; i < words_.size(); ++i) both.words_[i] &= other.words_[i];
    return both;
  }

  [[nodiscard]] std::size_t count() const { return count_with(*this); }
  [[nodiscard]] std::size_t count_with(const Bits& other) const {
    std::size_t count = 0;
    for (std::size_t i = 0; i < words_.size(); ++i) {
      count += std::popcount(words_[i] & other.words_[i]);
    }
    return count;
  }

  template <class Visit>
  void for_each(Visit&& visit) const {
    for (std::size_t i = 0; i < words_.size(); ++i) {
      for (std::uint64_t word = words_[i]; word != 0; word &= word - 1) {
        visit(i * kWord + std::countr_zero(word));
      }
    }
  }

 private:
  static constexpr std::size_t kWord = 64;

  std::size_t size_ = 0;
  std::vector<std::uint64_t> words_;
};

}  // namespace kumiko::suggestion
