#pragma once

#include <cstdint>
#include <initializer_list>
#include <random>
#include <string>
#include <vector>

namespace kumiko::reference {

// Random choices that a seed fixes under any standard library, whose distributions may differ.
class Dice {
 public:
  explicit Dice(std::uint64_t seed) : engine_(seed) {}

  std::size_t below(std::size_t count) { return engine_() % count; }
  int between(int low, int high) { return low + static_cast<int>(below(high - low + 1)); }
  bool percent(int chance) { return between(0, 99) < chance; }

  std::string pick(std::initializer_list<const char*> texts) {
    return texts.begin()[below(texts.size())];
  }
  template <class Item>
  Item pick(const std::vector<Item>& items) {
    return items[below(items.size())];
  }
  template <class Item>
  void shuffle(std::vector<Item>& items) {
    for (std::size_t size = items.size(); size > 1; --size) {
      std::swap(items[size - 1], items[below(size)]);
    }
  }

 private:
  std::mt19937_64 engine_;
};

// Joins texts. Unlike the operands of `+`, those in braces are evaluated in order.
inline std::string concatenate(std::initializer_list<std::string> parts) {
  std::string text;
  for (const std::string& part : parts) text += part;
  return text;
}

// Items such as " name(1) name(2)".
inline std::string numbered(const std::string& name, int count) {
  std::string items;
  for (int i = 1; i <= count; ++i) items += " " + name + "(" + std::to_string(i) + ")";
  return items;
}

inline std::string join(const std::vector<std::string>& parts, const std::string& separator) {
  std::string text;
  for (const std::string& part : parts) text += (&part == parts.data() ? "" : separator) + part;
  return text;
}

}  // namespace kumiko::reference
