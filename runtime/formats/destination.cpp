#include "runtime/formats/destination.h"

#include <fmt/core.h>

#include <filesystem>
#include <map>

#include "base/job_files.h"
#include "runtime/data/data_format.h"
#include "runtime/formats/registry.h"

namespace kumiko {
namespace {

namespace fs = std::filesystem;

bool wants_folder(const std::string& path, const Data& data) {
  if (path == "-" || data.files.empty() || !data.documents.empty()) return false;
  std::error_code ignored;
  const fs::file_status status = fs::status(path, ignored);
  if (path.ends_with('/') || fs::is_directory(status)) return true;
  const bool names_a_file =
      fs::exists(status) || data_format_of_path(path) != nullptr || path.ends_with(".txt");
  return !data.folders.empty() && !names_a_file;
}

}  // namespace

void refuse_compressed_output(const std::string& path) {
  if (without_gz(path) == path) return;
  throw UsageError("output is not compressed; write it without .gz, and then run gzip");
}

void refuse_output_among_input(const std::string& folder, const Data& data) {
  for (const std::string& input : data.folders) {
    if (!lands_within(folder, input)) continue;
    throw UsageError(
        fmt::format("'{}' lies in the input folder '{}', where the output would "
                    "overwrite the data or be read as data next time",
                    folder, input));
  }
}

void make_output_folder(const std::string& folder) {
  std::error_code error;
  fs::create_directories(folder, error);
  if (!error) return;
  throw InputError({folder}, "cannot make this folder: " + error.message(), Code::cannot_write);
}

Destination::Destination(const std::string& path, const Data& data, std::string_view extension) {
  refuse_compressed_output(path);
  if (wants_folder(path, data)) {
    plan_folder(path, data, extension);
  } else {
    output_.emplace(path);
  }
}

void Destination::plan_folder(const std::string& folder, const Data& data,
                              std::string_view extension) {
  refuse_output_among_input(folder, data);
  std::map<std::string, std::string_view> sources;
  for (const DataFile& file : data.files) {
    fs::path name(without_gz(file.name));
    if (!extension.empty()) name.replace_extension(extension);
    const auto [first, fresh] = sources.emplace(name, file.path);
    if (!fresh) {
      throw UsageError(fmt::format("'{}' and '{}' would both be written to '{}'", first->second,
                                   file.path, (folder / name).native()));
    }
    paths_.push_back(folder / name);
  }
  if (std::error_code ignored; !fs::exists(folder, ignored)) return;
  for (const std::string& path : paths_) {
    refuse_to_overwrite(path);
    refuse_to_leave(folder, path);
  }
}

void Destination::start_part(std::size_t file) {
  input_ = file;
  if (paths_.empty()) {
    if (line_is_open_) output_->write("\n");
    return;
  }
  commit();
  make_output_folder(fs::path(paths_[file]).parent_path());
  output_.emplace(paths_[file]);
}

void Destination::write(OutputBatch& batch) {
  std::size_t begin = 0;
  for (const auto& [file, end] : batch.ends) {
    if (input_ != file) start_part(file);
    const std::string_view part = std::string_view(batch.bytes).substr(begin, end - begin);
    output_->write(part);
    line_is_open_ = !part.empty() && !part.ends_with('\n');
    begin = end;
  }
  batch.bytes.clear();
  batch.ends.clear();
}

void Destination::commit() {
  if (!output_) return;
  if (paths_.empty()) {
    output_->commit();
  } else {
    output_->commit_without_waiting();
  }
  output_.reset();
}

}  // namespace kumiko
