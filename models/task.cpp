#include "models/task.h"

#include <array>

#include "models/english/task.h"
#include "models/japanese/task.h"

namespace kumiko {

std::span<const Task* const> all_tasks() {
  static const std::array tasks = {&japanese::task(), &english::task()};
  return tasks;
}

const Task* find_task(std::string_view name) {
  for (const Task* task : all_tasks()) {
    if (task->name() == name) return task;
  }
  return nullptr;
}

const Task* task_for_format(std::string_view format) {
  const DocumentFormat* found = find_document_format(format);
  if (found == nullptr) return nullptr;
  return found->language == Language::japanese ? &japanese::task() : &english::task();
}

}  // namespace kumiko
