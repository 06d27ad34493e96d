#pragma once

// The kinds of data that there are.

#include "runtime/data/data_format.h"

namespace kumiko {

[[nodiscard]] const DataFormat& atoms_format();
[[nodiscard]] const DataFormat& csv_format();
[[nodiscard]] const DataFormat& json_lines_format();
[[nodiscard]] const DataFormat& columns_format();
[[nodiscard]] const DataFormat& db_format();
[[nodiscard]] std::unique_ptr<DataFormat> make_document_format(const DocumentFormat& format);

[[nodiscard]] std::span<const DataFormat* const> data_formats();
// Throws UsageError.
[[nodiscard]] const DataFormat& data_format_named(std::string_view name);
// By extension, past any ".gz". Null if there is none.
[[nodiscard]] const DataFormat* data_format_of_path(std::string_view path);
[[nodiscard]] std::string_view without_gz(std::string_view path);

// Those of every format's scorer, and of every task, each name once.
[[nodiscard]] std::vector<TaskOption> all_scorer_options();
[[nodiscard]] std::vector<TaskOption> all_task_options();

}  // namespace kumiko
