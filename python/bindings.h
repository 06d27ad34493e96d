#pragma once

// The module kumiko._native. Only the package's own Python code calls it.

#include <pybind11/pybind11.h>

#include <span>

#include "base/error.h"
#include "base/memory_files.h"
#include "report/table.h"
#include "runtime/scoring/scores.h"

namespace kumiko::python {

void bind_analyser(pybind11::module_& module);
void bind_model(pybind11::module_& module);
void bind_columns(pybind11::module_& module);

// From pairs of some worlds' names and their tables, which are a dict of rows by predicate.
[[nodiscard]] std::shared_ptr<const MemoryFile> worlds_from(pybind11::handle batches);

// The arguments of kumiko.Report and of kumiko.Scores. A notebook shows only the start of a long
// table, and with `shortens_text` so does print().
[[nodiscard]] pybind11::tuple report_of(std::span<const ReportTable> tables,
                                        bool shortens_text = false);
[[nodiscard]] pybind11::tuple report_of(const ScoreSheet& scores);

// "time_limit" for the option "time-limit", and "with_" for "with".
[[nodiscard]] std::string keyword_of(std::string_view option);
// An OptionSpelling.
[[nodiscard]] std::string as_keyword(std::string_view name, std::string_view value);

// Makes InputError and UsageError arrive in Python as its classes of those names.
void translate_failures();

// To Python's logging. It needs the GIL.
void log(std::string_view text, bool is_warning);

// Messages may hold file names that are not UTF-8.
[[nodiscard]] pybind11::object decoded(std::string_view text);

}  // namespace kumiko::python
