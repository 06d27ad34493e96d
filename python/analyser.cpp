#include <fmt/core.h>
#include <pybind11/stl.h>

#include "base/text.h"
#include "python/bindings.h"
#include "python/job.h"
#include "workbench/analyse/analyse.h"

namespace kumiko::python {
namespace {

namespace py = pybind11;

Analyser load_analyser(const py::dict& arguments, bool parses_only) {
  Job job(arguments);
  ModelRequest named = job.keywords.model();
  const AnalyserRequest request{std::move(named.files), std::move(named.contents), parses_only};
  std::optional<Analyser> analyser;
  job.run([&] { analyser.emplace(request, job.listener); });
  return std::move(*analyser);
}

py::list bytes_of_steps(const Analyser& analyser) {
  py::list models;
  for (std::size_t step = 0; step < analyser.steps(); ++step) {
    models.append(py::bytes(model_bytes(analyser.runtime(step).model())));
  }
  return models;
}

AnalyseRequest request_for_texts(Job& job, std::vector<std::string> texts) {
  AnalyseRequest request{.each_line = job.keywords.flag("each-line"), .numbers_each_file = true};
  request.options = job.solving();
  for (std::string& text : texts) {
    const std::string name = fmt::format("<text {}>", request.files.size() + 1);
    // A reader drops the first byte-order mark, and offsets must count one that the string has.
    job.earlier_held[request.files.emplace_back(name)] =
        std::make_shared<MemoryFile>("", std::string(kByteOrderMark) + std::move(text));
  }
  request.with = job.keywords.data_files("with");
  return request;
}

std::vector<std::string> parse_texts(const Analyser& analyser, const py::dict& arguments,
                                     std::vector<std::string> texts) {
  Job job(arguments);
  const AnalyseRequest request = request_for_texts(job, std::move(texts));
  std::vector<std::string> parts;
  job.run([&] { parts = parse_parts(analyser, request, job.listener); });
  return parts;
}

// One output for each text.
std::vector<std::string> analyse_texts(const Analyser& analyser, const py::dict& arguments,
                                       std::vector<std::string> texts, const std::string& format) {
  Job job(arguments);
  const AnalyseRequest request = request_for_texts(job, std::move(texts));
  std::vector<std::string> outputs(request.files.size());
  const auto render = analysis_renderer(format);
  job.run([&] {
    analyse(analyser, request,
            {render, [&](std::size_t file, std::string_view bytes) { outputs[file] += bytes; }},
            job.listener);
  });
  return outputs;
}

}  // namespace

void bind_analyser(py::module_& module) {
  py::class_<Analyser>(module, "Analyser")
      .def(py::init(&load_analyser))
      .def("to_bytes", &bytes_of_steps)
      .def("parse_parts", &parse_texts)
      .def("analyse", &analyse_texts);
}

}  // namespace kumiko::python
