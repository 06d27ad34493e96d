#pragma once

#include <string>
#include <vector>

#include "workbench/editor/names.h"

namespace kumiko::editor {

struct Completion {
  Location replaced;             // The word or string that has been begun, which may be empty.
  std::vector<Meaning> choices;  // The likeliest first. The editor keeps those that fit the word.
};

// `siblings` are the paths of the formula files in the same folder.
[[nodiscard]] Completion complete(const Names& names, std::size_t offset,
                                  const std::vector<std::string>& siblings);

}  // namespace kumiko::editor
