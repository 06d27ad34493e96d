#include "runtime/data/data.h"

#include <fmt/core.h>

#include <filesystem>

#include "base/memory_files.h"
#include "corpus_io/extensions.h"
#include "corpus_io/tables/sheet.h"
#include "runtime/data/data_format.h"
#include "runtime/data/pipeline.h"

namespace kumiko {

namespace fs = std::filesystem;

IdList read_ids(const std::string& path) {
  constexpr std::string_view kBlanks = " \t\r";
  IdList ids{path};
  std::string text = read_text(path);
  // A table of one column is a plain list, and has no header.
  const bool is_sheet =
      (has_extension(file_name(path), ".csv") || has_extension(file_name(path), ".tsv")) &&
      text.find_first_of(",;\t") != std::string::npos;
  if (is_sheet) {
    for (auto& id : tables::Sheet({path, ""}, kUtf8).ids()) ids.lines.insert(std::move(id));
    text.clear();
  }
  std::string_view rest = text;
  for (std::size_t number = 1; !rest.empty(); ++number) {
    std::string_view line = take_line(rest);
    line = line.substr(0, line.find_last_not_of(kBlanks) + 1);
    if (line.find('\r') != std::string_view::npos)
      throw InputError({path, number}, atoms::kLoneCarriageReturns);
    if (!line.empty()) ids.lines.emplace(line.substr(line.find_first_not_of(kBlanks)), number);
  }
  if (ids.lines.empty())
    throw InputError({path}, "this file lists no ids; write one on each line", Code::no_data);
  return ids;
}

Data hold_out(Data& data, IdList ids, std::string_view named_by) {
  refuse_pipes(data, option(named_by));
  Data part = data;
  part.ids = ids;
  part.left_out.reset();
  if (data.left_out) ids.lines.merge(data.left_out->lines);
  data.left_out = std::move(ids);
  return part;
}

void refuse_other_format(const Data& data, const DataFormat& format) {
  if (data.format == nullptr || data.format == &format) return;
  throw UsageError(fmt::format("the data must all be in one format, but some is {} and some {}",
                               format.name(), data.format->name()));
}

bool has_pipe(const Data& data) {
  return std::ranges::any_of(data.files, [](const DataFile& file) {
    return !find_memory_file(file.path) && (file.path == "-" || !fs::is_regular_file(file.path));
  });
}

void refuse_pipes(const Data& data, std::string_view reason) {
  if (!has_pipe(data)) return;
  throw UsageError(
      fmt::format("{} reads the data twice, so it needs files and not a pipe", reason));
}

std::vector<Document> load_documents(const Data& data, const Listener& listener) {
  if (data.format == nullptr || data.format->task() == nullptr || !data.documents.empty()) {
    throw UsageError("this needs files of documents, such as KNP files");
  }
  Source source(data, *data.format);
  std::vector<Document> documents;
  for (Entry& entry : load_entries(source, listener)) documents.push_back(std::move(entry.parsed));
  return documents;
}

}  // namespace kumiko
