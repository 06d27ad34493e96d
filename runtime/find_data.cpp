#include "runtime/find_data.h"

#include <fmt/core.h>

#include <filesystem>

#include "base/job_files.h"
#include "base/memory_files.h"
#include "corpus_io/extensions.h"
#include "corpus_io/tables/sheet.h"
#include "formulas/compile.h"
#include "runtime/formats/registry.h"
#include "runtime/model/model_sources.h"

namespace kumiko {
namespace {

namespace fs = std::filesystem;

// Names that start with a dot are left out: they belong to git, an editor or a file manager.
std::vector<DataFile> files_under(const std::string& folder) {
  std::vector<DataFile> files;
  const std::size_t prefix = (fs::path(folder) / "").native().size();
  try {
    const fs::recursive_directory_iterator end;
    for (fs::recursive_directory_iterator at(folder,
                                             fs::directory_options::follow_directory_symlink);
         at != end; ++at) {
      if (at->path().filename().native().starts_with('.')) {
        at.disable_recursion_pending();
      } else if (!at->is_directory()) {
        files.push_back({at->path(), at->path().native().substr(prefix)});
      }
    }
  } catch (const fs::filesystem_error& error) {
    throw InputError({error.path1().empty() ? folder : error.path1().native()},
                     "cannot search this folder: " + error.code().message(), Code::cannot_read);
  }
  std::ranges::sort(files, {}, &DataFile::name);
  return files;
}

void add_folder(const std::string& folder, const DataFormat* stated, Data& data) {
  const std::vector<DataFile> all = files_under(folder);
  std::vector<DataFile> files = all;
  std::erase_if(files, [&](const DataFile& file) {
    return stated != nullptr ? !has_any_extension(file.name, stated->extensions())
                             : data_format_of_path(file.name) == nullptr;
  });
  // Beside other data, files of these formats are something else: a program's database such as
  // Thumbs.db, earlier answers, or a table of results.
  for (const DataFormat* weak :
       {&db_format(), &json_lines_format(), &csv_format(), &columns_format()}) {
    const auto is_weak = [&](const DataFile& file) {
      return data_format_of_path(file.name) == weak;
    };
    if (stated == nullptr && !std::ranges::all_of(files, is_weak)) std::erase_if(files, is_weak);
  }
  if (files.empty() && stated != nullptr) files = all;
  if (files.empty()) {
    throw InputError(
        {folder},
        all.empty()
            ? "this folder has no files"
            : "no file in this folder has the extension of a data format; name theirs with " +
                  option("format"),
        Code::no_data);
  }
  data.folders.push_back(folder);
  data.files.insert(data.files.end(), files.begin(), files.end());
}

const DataFormat* common_format(const std::vector<DataFile>& files) {
  const DataFormat* common = nullptr;
  std::string_view first;
  for (const DataFile& file : files) {
    const DataFormat* format =
        data_format_of_path(find_memory_file(file.path) ? file.name : file.path);
    if (format == nullptr && file.path != "-" && fs::is_regular_file(file.path)) {
      throw UsageError(fmt::format("the extension of '{}' does not say its format; name it with {}",
                                   file.path, option("format")));
    }
    if (format == nullptr || format == common) continue;
    if (common != nullptr) {
      throw UsageError(fmt::format("'{}' and '{}' differ in format; choose one with {}", first,
                                   file.path, option("format")));
    }
    common = format;
    first = file.path;
  }
  return common;
}

// "same=pairs.csv" is that file as the table of `same`. An experiment puts its folder before it.
std::optional<DataFile> renamed_sheet(const std::string& path) {
  const std::size_t sign = path.find('=');
  std::error_code missing;
  if (sign == std::string::npos || data_format_of_path(path) != &csv_format() ||
      fs::exists(path, missing)) {
    return std::nullopt;
  }
  const fs::path name = path.substr(0, sign);
  return DataFile{name.parent_path() / path.substr(sign + 1),
                  name.filename().native() + fs::path(without_gz(path)).extension().native()};
}

// Files with a token to a line go by many extensions, and by some that other formats have too.
bool are_columns(const DataRequest& request, const std::vector<DataFile>& files) {
  const auto is_in_doubt = [](const DataFile& file) {
    const std::string_view name = file_name(file.name);
    return data_format_of_path(name) == nullptr || has_extension(name, ".tsv") ||
           has_extension(name, ".conll");
  };
  if (!request.program_with_columns || files.empty() || !std::ranges::all_of(files, is_in_doubt)) {
    return false;
  }
  const std::shared_ptr<const Program> program = request.program_with_columns();
  if (program == nullptr) return false;
  // A TSV file that is named after a predicate is its table.
  return std::ranges::none_of(files, [&](const DataFile& file) {
    return has_extension(file_name(file.name), ".tsv") &&
           std::ranges::any_of(program->predicates, [&](const Predicate& predicate) {
             return equal_but_for_case(predicate.name, tables::table_name_of(file.name));
           });
  });
}

}  // namespace

Data find_data(const DataRequest& request) {
  Data data{.encoding = request.encoding, .separate_worlds = request.separate_worlds};
  if (!request.format.empty()) data.format = &data_format_named(request.format);
  for (const std::string& path : request.paths) {
    if (const std::shared_ptr<const MemoryFile> held = find_memory_file(path)) {
      data.files.push_back({path, path + held->extension()});
      continue;
    }
    if (std::optional<DataFile> sheet = renamed_sheet(path)) {
      data.files.push_back(std::move(*sheet));
      continue;
    }
    std::error_code error;
    const fs::file_status status = fs::status(path, error);
    if (path != "-" && error)
      throw InputError({path}, "cannot read this file: " + error.message(), Code::cannot_read);
    if (path != "-" && fs::is_directory(status)) {
      add_folder(path, data.format, data);
    } else {
      data.files.push_back({path, path == "-" ? "stdin" : fs::path(path).filename()});
    }
  }
  for (const DataFile& file : data.files) note_input(file.path);
  if (data.format == nullptr && are_columns(request, data.files)) data.format = &columns_format();
  if (data.format == nullptr) data.format = common_format(data.files);
  if (data.separate_worlds && data.format != &db_format()) {
    throw UsageError(option("separate-worlds") + " is for .db evidence");
  }
  if (!request.ids.empty()) data.ids = read_ids(request.ids);
  return data;
}

Data find_data(DataRequest request, const ModelRequest& model) {
  if (request.format.empty() && model.is_mln()) request.format = db_format().name();
  request.program_with_columns = [&] { return program_with_columns(model); };
  return find_data(request);
}

std::shared_ptr<const Program> program_with_columns(const ModelRequest& model) {
  const auto is_pipe = [](const std::string& path) {
    std::error_code missing;
    return path == "-" || fs::is_other(path, missing);
  };
  if (model.is_mln() || std::ranges::any_of(model.files, is_pipe)) return nullptr;
  const Sources sources = read_model_sources(model, {}).sources;
  const auto may_state = [](const SourceFile& file) { return contains(file.text, "columns"); };
  if (std::ranges::none_of(sources.files, may_state)) return nullptr;
  const auto program = std::make_shared<Program>(compile(sources, {}).program);
  return program->columns.predicates.empty() ? nullptr : program;
}

Data find_further_tables(const std::string& path, const std::string& encoding) {
  std::error_code missing;
  const DataFormat* format =
      fs::is_directory(path, missing) ? &csv_format() : data_format_of_path(path);
  if (format != &csv_format() && format != &json_lines_format()) format = &atoms_format();
  return find_data({.paths = {path}, .format = std::string(format->name()), .encoding = encoding});
}

Data data_in_memory(std::span<const Document> documents, std::string_view format) {
  return {.format = &data_format_named(format), .documents = documents};
}

}  // namespace kumiko
