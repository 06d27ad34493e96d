#include "models/task.h"

#include <array>

#include "models/english/task.h"
#include "models/japanese/parsing/layer_task.h"
#include "models/japanese/task.h"

namespace kumiko {
namespace {

std::vector<const Task*> known_tasks() {
  std::vector tasks(all_tasks().begin(), all_tasks().end());
  std::ranges::copy(parsing::layer_tasks(), std::back_inserter(tasks));
  return tasks;
}

}  // namespace

bool Task::reads(std::string_view format) const { return task_for_format(format) == this; }

std::span<const Task* const> all_tasks() {
  static const std::array tasks = {&japanese::task(), &english::task()};
  return tasks;
}

std::vector<std::string_view> names_of_tasks() {
  std::vector<std::string_view> names;
  for (const Task* task : known_tasks()) names.push_back(task->name());
  return names;
}

const Task* find_task(std::string_view name) {
  for (const Task* task : known_tasks()) {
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
