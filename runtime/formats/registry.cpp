#include "runtime/formats/registry.h"

#include <fmt/core.h>

#include <map>

#include "corpus_io/extensions.h"
#include "runtime/formats/atoms_scorer.h"

namespace kumiko {
namespace {

std::vector<TaskOption> with_options_of_tasks(std::vector<TaskOption> all,
                                              std::vector<TaskOption> (Task::*options)() const) {
  for (const Task* task : all_tasks()) {
    for (const TaskOption& option : (task->*options)()) {
      if (std::ranges::count(all, option.name, &TaskOption::name) == 0) all.push_back(option);
    }
  }
  return all;
}

}  // namespace

std::span<const DataFormat* const> data_formats() {
  static std::vector<std::unique_ptr<DataFormat>> owned;
  static const std::vector<const DataFormat*> all = [] {
    std::vector<const DataFormat*> formats{&atoms_format()};
    for (const DocumentFormat& format : document_formats()) {
      formats.push_back(owned.emplace_back(make_document_format(format)).get());
    }
    formats.insert(formats.end(),
                   {&db_format(), &csv_format(), &json_lines_format(), &columns_format()});
    return formats;
  }();
  return all;
}

const DataFormat& data_format_named(std::string_view name) {
  std::string names;
  for (const DataFormat* format : data_formats()) {
    if (format->name() == name) return *format;
    names.append(names.empty() ? "" : ", ").append(format->name());
  }
  throw UsageError(fmt::format("unknown format '{}'; the formats are {}", name, names));
}

std::string_view without_gz(std::string_view path) {
  constexpr std::string_view kGz = ".gz";
  return path.ends_with(kGz) ? path.substr(0, path.size() - kGz.size()) : path;
}

// A corpus may have thousands of files, and each is asked about several times.
const DataFormat* data_format_of_path(std::string_view path) {
  static const auto by_extension = [] {
    std::map<std::string_view, const DataFormat*> formats;
    for (const DataFormat* format : data_formats()) {
      for (const std::string_view extension : format->extensions())
        formats.emplace(extension, format);
    }
    return formats;
  }();
  const std::string_view name = file_name(path);
  std::string extension(name.substr(std::min(name.rfind('.'), name.size())));
  for (char& byte : extension)
    byte = static_cast<char>(std::tolower(static_cast<unsigned char>(byte)));
  const auto found = by_extension.find(extension);
  return found == by_extension.end() ? nullptr : found->second;
}

std::vector<TaskOption> all_scorer_options() {
  return with_options_of_tasks(atoms_scorer_options(), &Task::scorer_options);
}

std::vector<TaskOption> all_task_options() { return with_options_of_tasks({}, &Task::options); }

}  // namespace kumiko
