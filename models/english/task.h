#pragma once

#include "models/task.h"

namespace kumiko::english {

// Semantic roles in the CoNLL formats. A sentence is a world, and its tokens count from 0.
[[nodiscard]] const Task& task();

}  // namespace kumiko::english
