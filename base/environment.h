#pragma once

#include <cstdlib>
#include <optional>
#include <string>

namespace kumiko {

// An environment variable. An empty one counts as unset, as it does for most programs.
inline std::optional<std::string> environment(const char* name) {
  const char* const value = std::getenv(name);
  if (value == nullptr || *value == '\0') return std::nullopt;
  return value;
}

}  // namespace kumiko
