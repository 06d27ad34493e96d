#pragma once

#include <cstddef>
#include <stdexcept>
#include <string>
#include <string_view>

namespace kumiko {

// A place in a user's file. Lines and columns count from 1; 0 means unknown.
struct Position {
  std::string file;
  std::size_t line = 0;
  std::size_t column = 0;
};

// "file:line:column", without the parts that are unknown.
[[nodiscard]] std::string to_string(const Position& position);

// A fault in a user's file, or a file that cannot be read or written. Exit status 1.
class InputError : public std::runtime_error {
 public:
  // what() is "file:line: error: message".
  InputError(const Position& position, std::string_view message);
  // For text that is already laid out, such as several diagnostics.
  explicit InputError(const std::string& report) : std::runtime_error(report) {}
};

// Options that make no sense, alone or together. Exit status 2.
class UsageError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

}  // namespace kumiko
