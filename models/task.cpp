#include "models/task.h"

#include <array>

#include "models/japanese/task.h"

namespace kumiko {

std::span<const Task* const> all_tasks() {
  static const std::array tasks = {&japanese::task()};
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
  return found != nullptr && found->language == Language::japanese ? &japanese::task() : nullptr;
}

}  // namespace kumiko
