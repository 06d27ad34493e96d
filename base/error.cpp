#include "base/error.h"

namespace kumiko {

std::string to_string(const Position& position) {
  std::string text = position.file;
  if (position.line > 0) text += ':' + std::to_string(position.line);
  if (position.column > 0) text += ':' + std::to_string(position.column);
  return text;
}

InputError::InputError(const Position& position, std::string_view message)
    : std::runtime_error(to_string(position) + ": error: " + std::string(message)) {}

}  // namespace kumiko
