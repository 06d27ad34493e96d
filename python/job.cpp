#include "python/job.h"

#include <chrono>
#include <future>

#include "base/job_files.h"
#include "engine/arrays/elements.h"
#include "python/bindings.h"
#include "python/forks.h"
#include "workbench/threads.h"

namespace kumiko::python {
namespace {

namespace py = pybind11;

// A Runtime's workers watch one flag for all their life. So jobs pass their flags on, and the next
// job can use the workers of the last. The GIL guards this list.
std::vector<std::unique_ptr<std::atomic<bool>>>& spare_flags() {
  static auto* const flags = new std::vector<std::unique_ptr<std::atomic<bool>>>;
  return *flags;
}

// On exit, Python ends a daemon thread that asks for the GIL. In a destructor, that would abort.
bool wait_briefly(const std::future<void>& result) {
  PyThreadState* const state = PyEval_SaveThread();
  const std::future_status status = result.wait_for(std::chrono::milliseconds(50));
  PyEval_RestoreThread(state);
  return status == std::future_status::ready;
}

}  // namespace

Job::Job(py::dict arguments) : keywords(std::move(arguments)) {
  if (spare_flags().empty()) spare_flags().push_back(std::make_unique<std::atomic<bool>>());
  stopped_ = std::move(spare_flags().back());
  spare_flags().pop_back();
  *stopped_ = false;
  listener.message = [this](const Diagnostic& diagnostic) {
    add({to_text(diagnostic, as_keyword), diagnostic.severity != Severity::info});
  };
  listener.progress = [this](std::string_view, std::size_t) { Interruption(*stopped_).check(); };
}

Job::~Job() { spare_flags().push_back(std::move(stopped_)); }

InferenceOptions Job::solving() {
  InferenceOptions options = keywords.solving();
  options.solver.interruption = Interruption(*stopped_);
  return options;
}

int Job::threads() {
  int count = 0;
  keywords.read(kThreadsRange, count);
  return count;
}

void Job::run_briefly_if_possible(bool& must_be_brief, const std::function<void()>& work) {
  static_cast<void>(threads());  // A bad number is refused either way.
  try {
    must_be_brief = true;
    work();
    return log_messages();
  } catch (const NotBrief&) {
    must_be_brief = false;
    messages_.clear();
  }
  run(work);
}

void Job::run(const std::function<void()>& work, const std::function<void()>& meanwhile) {
  const int thread_limit = threads();
  std::future<void> result = std::async(std::launch::async, [&] {
    const ThreadsInUse in_use;
    run_job(thread_limit, [&] {
      std::ranges::for_each(earlier_inputs, note_input);
      hold_for_job(keywords.held());
      hold_for_job(earlier_held);
      work();
    });
  });
  try {
    for (bool is_done = false; !is_done;) {
      is_done = wait_briefly(result);
      log_messages();
      if (meanwhile) meanwhile();
      if (PyErr_CheckSignals() != 0) throw py::error_already_set();
    }
  } catch (const std::exception&) {
    *stopped_ = true;
    while (!wait_briefly(result)) {
    }
    throw;
  }
  result.get();
}

void Job::add(Message message) {
  const std::scoped_lock lock(mutex_);
  messages_.push_back(std::move(message));
}

void Job::log_messages() {
  std::vector<Message> messages;
  {
    const std::scoped_lock lock(mutex_);
    messages.swap(messages_);
  }
  for (const auto& [text, is_warning] : messages) log(text, is_warning);
}

}  // namespace kumiko::python
