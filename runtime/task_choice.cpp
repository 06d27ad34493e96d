#include "runtime/task_choice.h"

#include <fmt/ranges.h>

#include "runtime/formats/registry.h"

namespace kumiko {
namespace {

Diagnostic error_at(const StatedOption& statement, const Sources& sources, Code code,
                    std::string message) {
  return sources.diagnose(statement.location, Severity::error, code, std::move(message));
}

// `trained_for` is the task of a trained model among the sources, or null.
const Task& task_named_by(const StatedOption& statement, const Sources& sources,
                          const Task* trained_for) {
  const Task* task = find_task(statement.value);
  if (task == nullptr) {
    throw InputError(error_at(statement, sources, Code::unknown_name,
                              fmt::format("there is no task '{}'; the tasks are {}",
                                          statement.value, fmt::join(names_of_tasks(), ", "))));
  }
  if (trained_for == nullptr || trained_for == task) return *task;
  throw InputError(error_at(statement, sources, Code::conflicting_declaration,
                            fmt::format("the model was trained for the task '{}', not for '{}'",
                                        trained_for->name(), task->name())));
}

const DataFormat& intended_format(const LoadedModel& loaded) {
  const auto trained_on = loaded.history.find("format");
  for (const DataFormat* format : data_formats()) {
    if (trained_on != loaded.history.end()
            ? format->name() == trained_on->second
            : loaded.task != nullptr && loaded.task->reads(format->name())) {
      return *format;
    }
  }
  return atoms_format();
}

}  // namespace

std::string declare_all_facts(const Task& task) {
  std::string text;
  for (const SuppliedPredicate& fact : task.supplied()) {
    if (fact.kind != PredicateKind::observed || fact.yields) continue;
    text += fmt::format("predicate {}: {};\n", fact.name, fmt::join(fact.types, " x "));
  }
  return text;
}

void choose_task(const DataFormat* format, const Sources& sources, LoadedModel& loaded) {
  const std::optional<StatedOption> statement = find_stated_task(sources);
  if (statement) loaded.task = &task_named_by(*statement, sources, loaded.task);
  loaded.format = format != nullptr ? format : &intended_format(loaded);
  const Task* wanted = loaded.format->task();
  if (wanted == nullptr) return;
  if (loaded.task == nullptr) loaded.task = wanted;
  if (!loaded.task->reads(loaded.format->name())) {
    const std::string message =
        fmt::format("the model is for the task '{}', and {} data for '{}'", loaded.task->name(),
                    loaded.format->name(), wanted->name());
    if (!statement) throw UsageError(message);
    throw UsageError(error_at(*statement, sources, Code::bad_request, message));
  }
}

CompileOptions compile_options(const LoadedModel& loaded, const Task* task) {
  CompileOptions options{.without = loaded.without};
  if (task == nullptr) return options;
  options.supplied = task->supplied();
  options.read_by_task = task->definitions_read();
  return options;
}

// Formulas written for a task may need its declarations even when the data is plain atoms.
Compilation try_to_compile(const Sources& sources, LoadedModel& loaded) {
  Compilation best = compile(sources, compile_options(loaded, loaded.task));
  if (loaded.task != nullptr) return best;
  for (const Task* task : all_tasks()) {
    if (best.errors.empty()) break;
    Compilation other = compile(sources, compile_options(loaded, task));
    if (other.errors.size() >= best.errors.size()) continue;
    best = std::move(other);
    loaded.task = task;
  }
  return best;
}

Program compile_for_task(const Sources& sources, LoadedModel& loaded) {
  return try_to_compile(sources, loaded).checked();
}

std::vector<const Predicate*> unsupplied_predicates(const Program& program) {
  std::vector<const Predicate*> found;
  for (const Predicate& predicate : program.predicates) {
    if (predicate.kind == PredicateKind::observed && !predicate.declared && !predicate.supplied) {
      found.push_back(&predicate);
    }
  }
  return found;
}

// A name or two in common, such as `word`, can be chance.
const DataFormat* likely_format(const Program& program, const LoadedModel& loaded) {
  constexpr std::size_t kFewestFacts = 3;
  const std::size_t unknown = unsupplied_predicates(program).size();
  if (loaded.task != nullptr || unknown < kFewestFacts) return nullptr;
  for (const Task* task : all_tasks()) {
    const Compilation other = compile(program.sources, compile_options(loaded, task));
    const std::size_t left = unsupplied_predicates(other.program).size();
    if (other.errors.empty() && 2 * left < unknown && unknown - left >= kFewestFacts) {
      return *std::ranges::find(data_formats(), task, &DataFormat::task);
    }
  }
  return nullptr;
}

}  // namespace kumiko
