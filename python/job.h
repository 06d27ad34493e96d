#pragma once

#include <pybind11/pybind11.h>

#include <atomic>
#include <functional>
#include <memory>
#include <mutex>
#include <string>
#include <vector>

#include "engine/world/interruption.h"
#include "python/keywords.h"
#include "workbench/train.h"

namespace kumiko::python {

// One call from Python. Read its keywords into a request, then run() it.
class Job {
 public:
  explicit Job(pybind11::dict arguments = {});
  Job(const Job&) = delete;
  Job& operator=(const Job&) = delete;
  ~Job();

  Keywords keywords;
  TrainListener listener;  // Passes what it hears to Python's logging.
  // The files that a model came from, which no output may replace, and those that it holds.
  std::vector<std::string> earlier_inputs;
  MemoryFiles earlier_held;

  // The keywords for solving, with a way for Ctrl-C to stop it.
  [[nodiscard]] InferenceOptions solving();
  // For the course of the work, such as an epoch's end. Any thread may call it.
  void inform(std::string text) { add({std::move(text), false}); }

  // Does the work without the GIL. The work has a thread of its own, so that this one can handle
  // signals; if a handler raises an exception, the work is stopped. `meanwhile` is called with the
  // GIL now and then, and once after the work has ended.
  void run(const std::function<void()>& work, const std::function<void()>& meanwhile = nullptr);
  // For work on arrays, where starting a thread can take longer than the work. It is first tried
  // on this thread, with the flag set.
  void run_briefly_if_possible(bool& must_be_brief, const std::function<void()>& work);

 private:
  struct Message {
    std::string text;
    bool is_warning;
  };

  [[nodiscard]] int threads();
  void add(Message message);
  void log_messages();

  std::unique_ptr<std::atomic<bool>> stopped_;
  std::mutex mutex_;
  std::vector<Message> messages_;
};

}  // namespace kumiko::python
