#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "engine/world/id_index.h"
#include "formulas/program.h"

namespace kumiko {

// Distinct strings, numbered in the order of arrival.
class Symbols {
 public:
  // kNoId if the text is not there.
  [[nodiscard]] std::uint32_t find(std::string_view text) const;
  std::uint32_t intern(std::string_view text);
  void reserve(std::size_t count) { index_.reserve(count); }
  void clear();

  [[nodiscard]] std::size_t size() const { return ends_.size(); }
  // Valid until the next intern().
  [[nodiscard]] std::string_view operator[](std::size_t id) const {
    const std::size_t begin = id == 0 ? 0 : ends_[id - 1];
    return {text_.data() + begin, ends_[id] - begin};
  }

 private:
  std::string text_;
  std::vector<std::size_t> ends_;
  IdIndex index_;
};

// A model's constants, type by type. Those of the formulas come first, with the program's numbers.
// It must not grow while a World that has constants of its own is in use.
class Vocabulary {
 public:
  explicit Vocabulary(const Program& program);

  [[nodiscard]] const Symbols& operator[](TypeId type) const { return types_[type]; }
  [[nodiscard]] bool is_closed(TypeId type) const { return closed_[type] != 0; }
  [[nodiscard]] std::size_t type_count() const { return types_.size(); }

  // Nothing if the type is closed and lacks the constant.
  std::optional<Value> intern(TypeId type, std::string_view text);

 private:
  std::vector<Symbols> types_;
  std::vector<std::uint8_t> closed_;
};

}  // namespace kumiko
