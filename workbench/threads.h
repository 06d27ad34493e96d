#pragma once

#include <cstddef>
#include <functional>

#include "engine/learn/parallel.h"

namespace kumiko {

// Runs `job`, and all parallel work that it starts, on that many threads. 0 means one a core.
// Its outputs cannot replace its own inputs, but may replace those of earlier jobs.
void run_job(int threads, const std::function<void()>& job);

[[nodiscard]] std::size_t thread_count();

// As for_each_index(), for long jobs that work in parallel themselves. They start in order, no more
// at once than there are threads, and none starts after one has thrown.
void for_each_job(std::size_t count, const std::function<void(std::size_t)>& job);

}  // namespace kumiko
