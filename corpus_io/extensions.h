#pragma once

#include <cctype>
#include <span>
#include <string_view>

#include "corpus_io/fields.h"

namespace kumiko {

inline bool equal_but_for_case(std::string_view first, std::string_view second) {
  const auto lower = [](unsigned char byte) { return std::tolower(byte); };
  return std::ranges::equal(first, second, {}, lower, lower);
}

// In either case: the Kyoto corpus's files end in .KNP.
inline bool has_extension(std::string_view path, std::string_view extension) {
  return path.size() >= extension.size() &&
         equal_but_for_case(path.substr(path.size() - extension.size()), extension);
}

// Without its folders and any last ".gz".
inline std::string_view file_name(std::string_view path) {
  if (has_extension(path, ".gz")) path.remove_suffix(3);
  return take_last(path, '/');
}

inline bool has_any_extension(std::string_view path, std::span<const std::string_view> extensions) {
  return std::ranges::any_of(extensions, [&](std::string_view extension) {
    return has_extension(file_name(path), extension);
  });
}

}  // namespace kumiko
