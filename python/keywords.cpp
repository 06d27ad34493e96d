#include "python/keywords.h"

#include <fmt/core.h>
#include <pybind11/stl.h>

#include "python/bindings.h"
#include "runtime/formats/registry.h"
#include "runtime/model/names.h"

namespace kumiko::python {

namespace py = pybind11;

py::handle Keywords::find(std::string_view name) const {
  PyObject* value = PyDict_GetItemString(values_.ptr(), keyword_of(name).c_str());
  return value == Py_None || value == Py_False ? nullptr : value;
}

std::vector<std::string> Keywords::texts(std::string_view name, const std::string& extension) {
  const py::handle value = find(name);
  if (!value) return {};
  if (value.ptr() == Py_True) throw UsageError(option(name) + " needs a value");
  std::vector<std::string> found;
  std::size_t in_memory = 0;
  const py::object parts =
      py::module_::import("kumiko._arguments").attr("parts_of")(keyword_of(name), value);
  for (const py::handle part : parts) {
    if (py::isinstance<py::bytes>(part)) {
      if (found.emplace_back(part.cast<std::string>()).empty()) {
        throw UsageError(option(name) + " needs a value that is not empty");
      }
      continue;
    }
    found.push_back(++in_memory == 1 ? fmt::format("<{}>", name)
                                     : fmt::format("<{} {}>", name, in_memory));
    held_[found.back()] = py::isinstance<py::bytearray>(part)
                              ? std::make_shared<MemoryFile>(extension, part.cast<std::string>())
                              : worlds_from(part);
  }
  return found;
}

std::string Keywords::text(std::string_view name) {
  std::vector<std::string> found = texts(name);
  if (found.size() > 1) throw UsageError(option(name) + " takes only one value");
  return found.empty() ? "" : std::move(found[0]);
}

std::vector<std::string> Keywords::names(std::string_view name) {
  return split_names(join_names(texts(name)));
}

bool Keywords::flag(std::string_view name) const {
  const py::handle value = find(name);
  if (value && value.ptr() != Py_True) {
    throw UsageError(option(name) + " takes no value; it is on or off");
  }
  return static_cast<bool>(value);
}

ModelRequest Keywords::model() {
  ModelRequest request{.files = values_["files"].cast<std::vector<std::string>>(),
                       .weights = text("weights"),
                       .globals = texts("global"),
                       .without = names("without"),
                       .contents = values_["contents"].cast<NamedValues>()};
  request.settings.given = names("given");
  request.mln = {.queries = texts("query"),
                 .dialect = text("dialect"),
                 .open = names("open"),
                 .closed = names("closed"),
                 .hide_labels = flag("hide-labels")};
  for (std::string& query : request.mln.queries) {
    if (const auto file = held_.find(query); file != held_.end())
      query = file->second->bytes() + '\n';
  }
  for (const TaskOption& offered : all_task_options()) {
    const std::string value = text(offered.name);
    if (!value.empty()) request.settings.options[offered.name] = value;
  }
  return request;
}

DataRequest Keywords::data(std::string_view name, const std::string& extension) {
  DataRequest request = reading();
  request.paths = data_files(name, extension);
  if (request.paths.empty()) throw py::type_error(keyword_of(name) + " is required");
  return request;
}

DataRequest Keywords::reading() {
  DataRequest request{
      .format = text("format"), .ids = text("ids"), .separate_worlds = flag("separate-worlds")};
  if (find("encoding")) request.encoding = text("encoding");
  return request;
}

std::vector<std::string> Keywords::data_files(std::string_view name, const std::string& extension) {
  const std::size_t held_before = held_.size();
  std::vector<std::string> files = texts(name, extension);
  if (held_.size() > held_before && find("encoding")) {
    throw UsageError(option("encoding") + " is for files, and " + option(name) + " is none");
  }
  return files;
}

InferenceOptions Keywords::solving() {
  InferenceOptions options;
  read(kSolverChoices, options.solver.choice);
  read(kInferenceChoices, options.mode);
  read(kTimeLimitRange, options.solver.time_limit);
  return options;
}

void Keywords::read_marginals(InferenceOptions& options) {
  options.marginals = flag("marginals");
  read(kStandardErrorRange, options.sampling.standard_error);
  if (const std::string seed = text("seed"); !seed.empty()) {
    Options().seed("--seed", options.sampling.seed, "").accept(seed);
  }
}

NamedValues Keywords::scoring() {
  NamedValues values;
  for (const TaskOption& offered : all_scorer_options()) {
    const std::string value = join_names(texts(offered.name));
    if (!value.empty()) values[offered.name] = value;
  }
  return values;
}

// These are the settings that a `training:` statement has too.
void Keywords::read_learning(TrainingOptions& options, OptionNames& chosen) {
  Options settings;
  declare_learning(settings, options, chosen);
  for (const Option& setting : settings.all()) {
    if (setting.placeholder.empty()) {
      if (flag(setting.name())) setting.take("");
    } else if (const std::string value = text(setting.name()); !value.empty()) {
      setting.accept(value);
    }
  }
}

}  // namespace kumiko::python
