#pragma once

// Which task supplies a model's facts.

#include "runtime/model/loaded_model.h"

namespace kumiko {

// Sets the model's format, and its task where that is known before compiling: from a `task`
// statement, a trained model or else `format`, which is that of the data or null. Throws InputError
// for an unknown task, and UsageError if the task and the data do not fit.
void choose_task(const DataFormat* format, const Sources& sources, LoadedModel& loaded);

[[nodiscard]] CompileOptions compile_options(const LoadedModel& loaded, const Task* task);

// Both may set the task. The second throws InputError for any mistake.
[[nodiscard]] Compilation try_to_compile(const Sources& sources, LoadedModel& loaded);
[[nodiscard]] Program compile_for_task(const Sources& sources, LoadedModel& loaded);

// A `predicate` statement for each of the task's facts, but for those that would yield to it.
[[nodiscard]] std::string declare_all_facts(const Task& task);

// Those that only a table in the data can supply.
[[nodiscard]] std::vector<const Predicate*> unsupplied_predicates(const Program& program);

// For a model without a task: a format whose task supplies most of those, or else null.
[[nodiscard]] const DataFormat* likely_format(const Program& program, const LoadedModel& loaded);

}  // namespace kumiko
