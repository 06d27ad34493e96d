// A native model never changes, so Python's threads may share it. Training returns another.

#include <fmt/core.h>
#include <pybind11/stl.h>

#include "python/answers.h"
#include "python/arrays.h"
#include "python/bindings.h"
#include "python/job.h"
#include "report/explanations.h"
#include "report/model_tables.h"
#include "report/summaries.h"
#include "runtime/data/fitted_model.h"
#include "workbench/array_axes.h"
#include "workbench/explain.h"
#include "workbench/facts.h"

namespace kumiko::python {
namespace {

namespace py = pybind11;

struct NativeModel {
  std::unique_ptr<const Runtime> runtime;
  MemoryFiles held;  // Those that its task's options name, which are read when they are needed.

  [[nodiscard]] const LoadedModel& loaded() const { return runtime->model(); }
};

struct ModelJob : Job {
  ModelJob(const NativeModel& model, const py::dict& arguments) : Job(arguments) {
    earlier_inputs = model.loaded().paths;
    for (const auto& [name, value] : model.loaded().settings.options) {
      earlier_inputs.push_back(value);
    }
    earlier_held = model.held;
  }

  // A .mln model reads all its data as evidence, and can do without any.
  [[nodiscard]] DataRequest data_for(const LoadedModel& model) {
    if (!model.front_end) {
      DataRequest data = keywords.data();
      if (!model.program().columns.predicates.empty()) {
        data.program_with_columns = [&] { return std::make_shared<Program>(model.program()); };
      }
      return data;
    }
    DataRequest data = keywords.reading();
    data.paths = keywords.data_files("data");
    if (data.format.empty()) data.format = model.format->name();
    return data;
  }
};

// A job that solves data.
struct InferJob : ModelJob {
  InferJob(const NativeModel& model, const py::dict& arguments)
      : ModelJob(model, arguments),
        data(data_for(model.loaded())),
        request{.with = keywords.data_files("with"), .options = solving()} {
    keywords.read_marginals(request.options);
    keywords.read(kSamplesRange, request.options.samples);
    request.options.margins = keywords.flag("margins");
    keywords.read(kBestRange, request.options.best);
    keywords.read(kMinConfidenceRange, request.min_confidence);
  }

  // Call it within run().
  const InferRequest& find_request() {
    request.data = find_data(data);
    return request;
  }

  DataRequest data;
  InferRequest request;
};

NativeModel load(const py::dict& arguments, bool is_untrained) {
  Job job(arguments);
  const ModelRequest request = job.keywords.model();
  const DataRequest to_come{.format = job.keywords.text("format")};
  LoadedModel loaded;
  job.run([&] { loaded = load_model(request, find_data(to_come).format, job.listener); });
  if (is_untrained) loaded.trained = false;
  NativeModel model{std::make_unique<Runtime>(std::move(loaded))};
  for (const auto& [name, value] : request.settings.options) {
    const auto file = job.keywords.held().find(value);
    if (file != job.keywords.held().end()) model.held.insert(*file);
  }
  return model;
}

// The keywords for what the model's bytes leave out.
py::dict settings_of(const NativeModel& model) {
  const LoadedModel& loaded = model.loaded();
  py::dict keywords(py::arg("format") = loaded.format->name(),
                    py::arg("given") = loaded.settings.given);
  for (const auto& [name, value] : loaded.settings.options) {
    const auto file = model.held.find(value);
    keywords[py::str(keyword_of(name))] =
        file == model.held.end()
            ? py::module_::import("os").attr("fsdecode")(py::bytes(value))
            : py::module_::import("kumiko._arguments").attr("Text")(file->second->bytes());
  }
  if (!loaded.front_end) return keywords;
  const MlnSettings& mln = loaded.front_end->settings();
  return py::dict(
      **keywords, py::arg("query") = mln.queries, py::arg("open") = mln.open,
      py::arg("closed") = mln.closed, py::arg("hide_labels") = mln.hide_labels,
      py::arg("dialect") = mln.dialect.empty() ? py::object(py::none()) : py::str(mln.dialect));
}

// Calls take(model, tables) with the result, or before a signal's exception with what the finished
// epochs learned.
void train_copy(const NativeModel& start, const py::dict& arguments, const py::function& take) {
  ModelJob job(start, arguments);
  const DataRequest data = job.data_for(start.loaded());
  const DevRequest dev{job.keywords.data_files("dev"), job.keywords.text("dev-ids")};
  const std::vector<std::string> unlabelled = job.keywords.data_files("unlabelled");
  TrainRequest request{.world_weights = job.keywords.text("world-weights"),
                       .with = job.keywords.data_files("with"),
                       .scorer_options = job.keywords.scoring(),
                       .calibrate = job.keywords.flag("calibrate")};
  request.options.inference = job.solving();
  request.options.keep_if_interrupted = true;
  job.keywords.read_learning(request.options, request.chosen);
  job.listener.epoch = [&](const EpochReport& epoch, const ScoreSheet* scores) {
    job.inform(describe_epoch(epoch, scores));
  };
  LoadedModel model;
  std::vector<ReportTable> tables;
  const auto hand_over = [&] {
    take(NativeModel{std::make_unique<Runtime>(std::move(model)), start.held}, report_of(tables));
  };
  try {
    job.run([&] {
      find_training_data(data, dev, request, unlabelled);
      model = copy_model(start.loaded(), request.data.format);
      warn_about_formulas(model, job.listener);
      const TrainResult result = train_model(model, request, job.listener);
      tables = training_tables(model.program(), result);
    });
  } catch (const py::error_already_set&) {
    if (!tables.empty()) hand_over();
    throw;
  }
  hand_over();
}

// Gives the answers, and the names of each predicate's types. This thread makes the Python objects
// while the others go on solving.
py::tuple infer_answers(const NativeModel& model, const py::dict& arguments) {
  InferJob job(model, arguments);
  std::mutex mutex;
  std::vector<KeptBatch> waiting;
  std::optional<AnswerMaker> maker;
  py::list answers;
  const auto take = [&](KeptBatch batch) {
    const std::scoped_lock lock(mutex);
    waiting.push_back(std::move(batch));
  };
  const auto convert = [&] {
    std::unique_lock lock(mutex);
    const std::vector<KeptBatch> batches = std::exchange(waiting, {});
    lock.unlock();
    if (batches.empty()) return;
    if (!maker) maker.emplace(batches[0].model);
    maker->append(batches, answers);
  };
  job.run([&] { collect_answers(*model.runtime, job.find_request(), take, job.listener); },
          convert);
  return py::make_tuple(answers, maker ? maker->signature() : py::dict());
}

void write_answers(const NativeModel& model, const py::dict& arguments, const std::string& path,
                   const std::string& format) {
  InferJob job(model, arguments);
  InferSummary summary;
  job.run([&] {
    summary = infer(*model.runtime, job.find_request(), {path, format}, job.listener);
  });
  if (summary.without_answer == 0) return;
  throw InputError(
      Code::unsolved,
      fmt::format("no answer for {} of the worlds; the rest were written", summary.without_answer));
}

py::tuple test(const NativeModel& model, const py::dict& arguments) {
  InferJob job(model, arguments);
  const NamedValues scorer_options = job.keywords.scoring();
  ScoreSheet scores;
  job.run([&] {
    scores = test_model(*model.runtime, job.find_request(), scorer_options, job.listener);
  });
  return report_of(scores);
}

py::tuple explain_atom(const NativeModel& model, const py::dict& arguments) {
  InferJob job(model, arguments);
  ExplainRequest request{.world = job.keywords.text("world"),
                         .atom = job.keywords.text("atom"),
                         .arc = job.keywords.text("arc"),
                         .lp_path = job.keywords.text("lp"),
                         .trace = job.keywords.flag("trace")};
  int top = kDefaultReasons;
  job.keywords.read(kTopRange, top);
  std::vector<ReportTable> tables;
  job.run([&] {
    request.inference = job.find_request();
    Data& data = request.inference.data;
    const FittedModel fitted(model.runtime->for_data(data.format).model(), data, kUseInExplaining,
                             job.listener);
    data = fitted.data();
    tables = explanation_tables(fitted.model().program(),
                                explain(fitted.model(), request, job.listener), top);
  });
  return report_of(tables);
}

// Gives each world's name, its document's id and its tables.
py::list list_facts(const NativeModel& model, const py::dict& arguments) {
  ModelJob job(model, arguments);
  const DataRequest request = job.data_for(model.loaded());
  const std::vector<std::string> with = job.keywords.data_files("with");
  const bool labels = job.keywords.flag("labels");
  std::vector<WorldFacts> worlds;
  job.run([&] {
    const Data data = find_data(request);
    LoadedModel copy = copy_model(model.loaded(), data.format);
    worlds = collect_facts(copy, data, with, labels, job.listener);
  });
  py::list listed;
  for (WorldFacts& world : worlds) {
    py::dict tables;
    for (const auto& [name, rows] : std::exchange(world.tables, {})) {
      py::list atoms;
      for (const auto& row : rows) atoms.append(py::tuple(py::cast(row)));
      tables[py::str(name)] = atoms;
    }
    listed.append(py::make_tuple(decoded(world.name), decoded(world.document), tables));
  }
  return listed;
}

WeightsRequest weights_request(Keywords& keywords) {
  WeightsRequest request{keywords.names("only")};
  int top = 0;
  keywords.read(kSortChoices, request.order);
  keywords.read(kTopRange, top);
  return with_top_rows(request, top);
}

std::string weights(const NativeModel& model, const py::dict& arguments) {
  Job job(arguments);
  const WeightsRequest request = weights_request(job.keywords);
  std::string text;
  job.run([&] { text = weights_as_text(model.loaded(), request); });
  return text;
}

py::tuple weights_report(const NativeModel& model, const py::dict& arguments) {
  Job job(arguments);
  const WeightsRequest request = weights_request(job.keywords);
  std::vector<ReportTable> tables;
  job.run([&] { tables = weight_tables(model.loaded(), request); });
  return report_of(tables, true);
}

std::map<std::string, std::vector<std::string>> closed_types(const NativeModel& model) {
  std::map<std::string, std::vector<std::string>> types;
  for (const Type& type : model.loaded().program().types) {
    if (type.closed) types[type.name] = type.constants;
  }
  return types;
}

void save(const NativeModel& model, const std::string& path) {
  ModelJob(model, {}).run([&] {
    check_model_output(path);
    save_model(model.loaded(), path);
  });
}

py::bytes to_bytes(const NativeModel& model) {
  std::string bytes;
  Job().run([&] { bytes = model_bytes(model.loaded()); });
  return bytes;
}

}  // namespace

void bind_model(py::module_& module) {
  bind_result_bytes(module);
  py::class_<NativeModel>(module, "Model")
      .def(py::init(&load))
      .def_property_readonly("trained",
                             [](const NativeModel& model) { return model.loaded().trained; })
      .def("settings", &settings_of)
      .def("closed_types", &closed_types)
      .def("to_bytes", &to_bytes)
      .def("save", &save)
      .def("train", &train_copy)
      .def("infer", &infer_answers)
      .def("write", &write_answers)
      .def("test", &test)
      .def("facts", &list_facts)
      .def("explain", &explain_atom)
      .def("decode",
           [](const NativeModel& model, const py::dict& arguments) {
             return decode_arrays(*model.runtime, arguments);
           })
      .def("objective",
           [](const NativeModel& model, const py::dict& arguments) {
             return objective_of(*model.runtime, arguments);
           })
      .def("describe_weights",
           [](const NativeModel& model) { return describe_weights(*model.loaded().model); })
      .def("linked_axes",
           [](const NativeModel& model, const std::string& hidden,
              std::optional<std::size_t> argument) {
             return linked_axes(model.loaded().program(), hidden, argument);
           })
      .def("weights", &weights)
      .def("weight_tables", &weights_report)
      .def("describe",
           [](const NativeModel& model) { return report_of(model_tables(model.loaded())); });
}

}  // namespace kumiko::python
