#pragma once

#include <memory>
#include <vector>

#include "models/lexicon.h"

namespace kumiko::japanese {

// What the facts that the program uses are made from.
[[nodiscard]] std::vector<const ResourceKind*> needed_resources(const Program& program);

// As Task::map().
[[nodiscard]] std::unique_ptr<Mapping> make_mapping(const Program& program,
                                                    std::vector<TaskSection> sections,
                                                    const TaskSettings& settings);

}  // namespace kumiko::japanese
