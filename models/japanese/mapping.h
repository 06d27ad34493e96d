#pragma once

#include <memory>
#include <vector>

#include "models/task.h"

namespace kumiko::japanese {

// As Task::map().
[[nodiscard]] std::unique_ptr<Mapping> make_mapping(const Program& program,
                                                    std::vector<TaskSection> sections,
                                                    const TaskSettings& settings);

}  // namespace kumiko::japanese
