#pragma once

#include <cstddef>
#include <functional>

namespace kumiko {

// Calls work(0) to work(count - 1) in parallel. If any throw, later ones may be skipped, and the
// first is rethrown: so an error does not depend on the number of threads.
void for_each_index(std::size_t count, const std::function<void(std::size_t)>& work);

}  // namespace kumiko
