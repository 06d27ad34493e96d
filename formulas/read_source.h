#pragma once

#include <string>
#include <string_view>

#include "base/input_file.h"
#include "formulas/sources.h"

namespace kumiko {

// Stops soon after `most_bytes`, so that the caller can quickly refuse a file that is larger.
inline SourceFile read_source(const std::string& path, std::size_t most_bytes,
                              std::string_view encoding = kUtf8) {
  InputFile input(path, encoding);
  SourceFile file{.name = input.name()};
  while (file.text.size() <= most_bytes && input.append_lines(file.text)) {
  }
  return file;
}

}  // namespace kumiko
