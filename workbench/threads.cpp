#include "workbench/threads.h"

#include <tbb/global_control.h>
#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>

#include <atomic>
#include <exception>
#include <vector>

namespace kumiko {
namespace {

void rethrow_first(const std::vector<std::exception_ptr>& errors) {
  for (const std::exception_ptr& error : errors) {
    if (error) std::rethrow_exception(error);
  }
}

}  // namespace

void with_threads(int threads, const std::function<void()>& job) {
  if (threads == 0) return job();
  // An arena alone gets no more threads than there are cores.
  const tbb::global_control limit(tbb::global_control::max_allowed_parallelism, threads);
  tbb::task_arena(threads).execute(job);
}

std::size_t thread_count() { return tbb::this_task_arena::max_concurrency(); }

void for_each_index(std::size_t count, const std::function<void(std::size_t)>& work) {
  std::vector<std::exception_ptr> errors(count);
  tbb::parallel_for(std::size_t{0}, count, [&](std::size_t index) {
    try {
      work(index);
    } catch (...) {
      errors[index] = std::current_exception();
    }
  });
  rethrow_first(errors);
}

void for_each_job(std::size_t count, const std::function<void(std::size_t)>& job) {
  std::atomic<std::size_t> next = 0;
  std::vector<std::exception_ptr> errors(count);
  for_each_index(std::min(count, thread_count()), [&](std::size_t) {
    for (std::size_t index = next++; index < count; index = next++) {
      try {
        // A thread that waits within one job must not take up another.
        tbb::this_task_arena::isolate([&] { job(index); });
      } catch (...) {
        errors[index] = std::current_exception();
        next = count;
      }
    }
  });
  rethrow_first(errors);
}

}  // namespace kumiko
