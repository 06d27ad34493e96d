#pragma once

#include <memory>
#include <vector>

#include "models/task.h"

namespace kumiko::japanese {

// The standard measure as a task's Scorer, and what it takes.
[[nodiscard]] std::unique_ptr<Scorer> make_scorer(const NamedValues& options);
[[nodiscard]] std::vector<TaskOption> measure_options();

}  // namespace kumiko::japanese
