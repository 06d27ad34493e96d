#pragma once

#include "models/task.h"

namespace kumiko::japanese {

// Japanese predicate-argument structure. Its analysis is role(p,a,r), over base phrases.
[[nodiscard]] const Task& task();

}  // namespace kumiko::japanese
