#pragma once

#include <functional>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "engine/world/id_index.h"
#include "formulas/program.h"

namespace kumiko {

class CompiledTextFunction;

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

// The values of a program's text functions for some constants, in the order of those constants.
// A value is a constant of the function's result type, an Int, or kNoText.
class TextValues {
 public:
  static constexpr Value kNoText = -1;
  // Adds a constant, without working out its values. Nothing if a closed type lacks it.
  using Add = std::function<std::optional<Value>(TypeId, std::string_view)>;

  explicit TextValues(const Program& program);
  // Has the same functions, and no values.
  [[nodiscard]] TextValues fresh() const;

  // Works out the values for the constants of `types` that lack them, and for the text that this
  // makes. Throws InputError if functions feed each other far more text than they were given.
  void catch_up(const std::vector<Symbols>& types, const Add& add);
  void clear();

  [[nodiscard]] bool has_functions() const { return functions_ != nullptr; }
  [[nodiscard]] std::span<const Value> operator[](std::size_t function) const {
    return values_[function];
  }

 private:
  TextValues() = default;

  std::shared_ptr<const std::vector<CompiledTextFunction>> functions_;
  std::vector<std::vector<Value>> values_;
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
  [[nodiscard]] const TextValues& text_values() const { return text_values_; }

 private:
  std::optional<Value> add(TypeId type, std::string_view text);
  void make_texts();

  TextValues text_values_;
  std::vector<Symbols> types_;
  std::vector<std::uint8_t> closed_;
};

}  // namespace kumiko
