#pragma once

// The tasks that take Japanese text from characters to a dependency tree.

#include <span>

#include "models/task.h"

namespace kumiko::parsing {

// By Layer. Each gives its answers as Analysis::parse.
[[nodiscard]] std::span<const Task* const> layer_tasks();

}  // namespace kumiko::parsing
