#pragma once

// The values that a .kumiko file is made of. docs/formats.md describes them.

#include <bit>
#include <cstdint>
#include <cstring>
#include <string>
#include <string_view>

#include "base/error.h"

namespace kumiko::model_file {

static_assert(std::endian::native == std::endian::little, "fixed() copies bytes as they lie");

class Writer {
 public:
  // Seven bits to a byte, lowest first; the top bit says that more follow.
  void number(std::uint64_t value) {
    for (; value >= 0x80; value >>= 7) bytes += static_cast<char>(value | 0x80);
    bytes += static_cast<char>(value);
  }
  void fixed(std::uint64_t value) {
    bytes.append(reinterpret_cast<const char*>(&value), sizeof value);
  }
  void text(std::string_view value) {
    number(value.size());
    bytes += value;
  }

  std::string bytes;
};

// Checks every length, so that no file can make it read past the end or allocate without bound.
class Reader {
 public:
  Reader(std::string_view bytes, std::string_view file) : rest_(bytes), file_(file) {}

  std::uint64_t number() {
    if (!rest_.empty() && static_cast<std::uint8_t>(rest_.front()) < 0x80) return take(1).front();
    std::uint64_t value = 0;
    for (int shift = 0; shift < 64 && !rest_.empty(); shift += 7) {
      const auto byte = static_cast<std::uint8_t>(rest_.front());
      rest_.remove_prefix(1);
      value |= std::uint64_t{byte & 0x7FU} << shift;
      if (byte < 0x80) return value;
    }
    refuse("a number is cut short");
  }
  std::uint64_t number_below(std::uint64_t limit) {
    const std::uint64_t value = number();
    if (value >= limit) refuse("a number is out of range");
    return value;
  }
  // The length of a list whose items take a byte or more each.
  std::size_t count() { return number_below(rest_.size()); }
  std::uint64_t fixed() {
    std::uint64_t value = 0;
    std::memcpy(&value, take(sizeof value).data(), sizeof value);
    return value;
  }
  std::string_view text() { return take(number()); }

  [[nodiscard]] std::size_t left() const { return rest_.size(); }
  [[noreturn, gnu::noinline]] void refuse(std::string_view fault) const {
    throw InputError({std::string(file_)}, "this trained model is damaged: " + std::string(fault),
                     Code::damaged_file);
  }

 private:
  std::string_view take(std::uint64_t size) {
    if (size > rest_.size()) refuse("a value is cut short");
    const std::string_view taken = rest_.substr(0, size);
    rest_.remove_prefix(size);
    return taken;
  }

  std::string_view rest_;
  std::string_view file_;
};

}  // namespace kumiko::model_file
