#include "engine/learn/parallel.h"

#include <tbb/parallel_for.h>

#include <atomic>
#include <exception>
#include <mutex>

namespace kumiko {

void for_each_index(std::size_t count, const std::function<void(std::size_t)>& work) {
  std::atomic<std::size_t> faulty = count;
  std::exception_ptr error;
  std::mutex mutex;
  tbb::parallel_for(std::size_t{0}, count, [&](std::size_t index) {
    if (index > faulty) return;
    try {
      work(index);
    } catch (...) {
      const std::scoped_lock lock(mutex);
      if (index > faulty) return;
      faulty = index;
      error = std::current_exception();
    }
  });
  if (error) std::rethrow_exception(error);
}

}  // namespace kumiko
