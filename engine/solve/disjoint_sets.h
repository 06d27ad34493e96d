#pragma once

#include <algorithm>
#include <cstdint>
#include <numeric>
#include <vector>

namespace kumiko {

// Union-find in which the caller says which root stays.
class DisjointSets {
 public:
  void reset(std::size_t size) {
    parents_.resize(size);
    std::iota(parents_.begin(), parents_.end(), 0);
  }
  std::uint32_t root(std::uint32_t item) {
    while (parents_[item] != item) item = parents_[item] = parents_[parents_[item]];
    return item;
  }
  void attach(std::uint32_t root, std::uint32_t parent) { parents_[root] = parent; }
  // Keeps the least item of each set as its root.
  void join(std::uint32_t first, std::uint32_t second) {
    if (parents_[first] == parents_[second]) return;
    first = root(first);
    second = root(second);
    attach(std::max(first, second), std::min(first, second));
  }

 private:
  std::vector<std::uint32_t> parents_;
};

}  // namespace kumiko
