#pragma once

// The Language Server Protocol sends each message after a header that gives its length, as HTTP
// does.

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

namespace kumiko::editor {

// docs/limits.md states the same figures.
inline constexpr std::size_t kMaxHeaderBytes = 4096;
inline constexpr std::size_t kMaxMessageBytes = std::size_t{32} << 20;

class MessageReader {
 public:
  // They may end anywhere.
  void add(std::string_view bytes);
  // The next message, if all of it has come. Throws InputError for a bad header, after which
  // nothing can tell where a message starts.
  [[nodiscard]] std::optional<std::string> next();

 private:
  std::string bytes_;
  std::size_t taken_ = 0;
  std::optional<std::size_t> length_;  // Of the next message, once its header has been taken.
};

[[nodiscard]] std::string with_header(std::string_view message);

}  // namespace kumiko::editor
