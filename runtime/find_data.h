#pragma once

#include <functional>
#include <string>
#include <vector>

#include "runtime/data/data.h"

namespace kumiko {

struct ModelRequest;
struct Program;

// Data as a user names it.
struct DataRequest {
  std::vector<std::string> paths;  // Files, folders, or "-".
  std::string format;              // By default, the files' extension says.
  std::string ids;                 // A file that lists the documents to take.
  std::string encoding{kUtf8};
  bool separate_worlds = false;  // As in Data.
  // The model's, if it has `columns:`, and otherwise null. It is asked for only if the files'
  // extension leaves a doubt.
  std::function<std::shared_ptr<const Program>()> program_with_columns;
};

// Searches folders recursively, in order of name. From here on the files are inputs of the job.
// Throws InputError and UsageError.
[[nodiscard]] Data find_data(const DataRequest& request);

// The same for a model. The evidence of a .mln model is .db data, whatever its files are called.
[[nodiscard]] Data find_data(DataRequest request, const ModelRequest& model);

// For that member of DataRequest. It reads the model's files, unless one is a pipe.
[[nodiscard]] std::shared_ptr<const Program> program_with_columns(const ModelRequest& model);

// A file of `--with`, or a folder of CSV files. Any extension but theirs or .jsonl means .atoms.
[[nodiscard]] Data find_further_tables(const std::string& path, const std::string& encoding);

// `documents` must outlive the result. `format` is the name of the one that parsed them.
[[nodiscard]] Data data_in_memory(std::span<const Document> documents, std::string_view format);

}  // namespace kumiko
