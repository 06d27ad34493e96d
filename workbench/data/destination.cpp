#include "workbench/data/destination.h"

#include <fmt/core.h>
#include <sys/stat.h>
#include <unistd.h>

#include <filesystem>
#include <map>
#include <set>

#include "workbench/data/data_format.h"

namespace kumiko {
namespace {

namespace fs = std::filesystem;

// Nothing but for a regular file. "-" is `stream`, which the shell may have pointed at one.
std::optional<std::pair<dev_t, ino_t>> identity(const std::string& path, int stream) {
  struct stat status {};
  const int failed = path == "-" ? fstat(stream, &status) : stat(path.c_str(), &status);
  if (failed != 0 || !S_ISREG(status.st_mode)) return std::nullopt;
  return std::pair(status.st_dev, status.st_ino);
}

bool wants_folder(const std::string& path, const Data& data) {
  if (path == "-" || data.files.empty() || !data.documents.empty()) return false;
  std::error_code ignored;
  const fs::file_status status = fs::status(path, ignored);
  if (path.ends_with('/') || fs::is_directory(status)) return true;
  const bool names_a_file = fs::exists(status) || data_format_of_path(path) != nullptr ||
                            path.ends_with(".jsonl") || path.ends_with(".txt");
  return !data.folders.empty() && !names_a_file;
}

bool is_within(const std::string& path, const std::string& folder) {
  std::error_code ignored;
  const fs::path inner = fs::weakly_canonical(fs::absolute(path), ignored) / "";
  return inner.native().starts_with((fs::weakly_canonical(folder, ignored) / "").native());
}

}  // namespace

void refuse_to_overwrite(const std::vector<std::string>& outputs,
                         const std::vector<std::string>& inputs) {
  std::set<std::pair<dev_t, ino_t>> existing;
  for (const std::string& output : outputs) {
    if (const auto file = identity(output, STDOUT_FILENO)) existing.insert(*file);
  }
  if (existing.empty()) return;
  for (const std::string& input : inputs) {
    const auto file = identity(input, STDIN_FILENO);
    if (file && existing.contains(*file)) {
      throw UsageError(fmt::format("the output would overwrite the input '{}'", input));
    }
  }
}

Destination::Destination(const std::string& path, const Data& data, std::string_view extension,
                         std::vector<std::string> inputs) {
  if (without_gz(path) != path) {
    throw UsageError("output is not compressed; leave out -o and pipe it through gzip");
  }
  for (std::string& input : paths_of(data)) inputs.push_back(std::move(input));
  if (wants_folder(path, data)) {
    plan_folder(path, data, extension);
    refuse_to_overwrite(paths_, inputs);
  } else {
    refuse_to_overwrite({path}, inputs);
    output_.emplace(path);
  }
}

void Destination::plan_folder(const std::string& folder, const Data& data,
                              std::string_view extension) {
  for (const std::string& input : data.folders) {
    if (!is_within(folder, input)) continue;
    throw UsageError(
        fmt::format("'{}' lies in the input folder '{}', where the output would "
                    "overwrite the data or be read as data next time",
                    folder, input));
  }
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
}

void Destination::start_part(std::size_t file) {
  input_ = file;
  if (paths_.empty()) {
    if (line_is_open_) output_->write("\n");
    return;
  }
  commit();
  const fs::path folder = fs::path(paths_[file]).parent_path();
  std::error_code error;
  fs::create_directories(folder, error);
  if (error) throw InputError({folder}, "cannot make this folder: " + error.message());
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
  if (output_) output_->commit();
  output_.reset();
}

}  // namespace kumiko
