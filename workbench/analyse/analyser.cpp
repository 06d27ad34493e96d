#include "workbench/analyse/analyser.h"

#include <fmt/core.h>

#include <cstdlib>
#include <filesystem>

#include "engine/learn/parallel.h"
#include "models/japanese/parsing/dictionary.h"
#include "models/japanese/parsing/layer_task.h"
#include "runtime/formats/answers.h"
#include "runtime/formats/registry.h"
#include "runtime/load_model.h"
#include "runtime/model/model_sources.h"

namespace kumiko {
namespace {

// The files of one step's model.
struct StepFiles {
  std::string trained;
  std::vector<std::string> added;
};

void place_file(const std::string& path, const NamedValues& contents,
                std::span<StepFiles> files_of_steps) {
  const ModelSources read = read_model_sources({.files = {path}, .contents = contents}, {});
  if (!read.trained) {
    const std::optional<StatedOption> stated = find_stated_task(read.sources);
    files_of_steps[step_of(stated ? find_task(stated->value) : nullptr)].added.push_back(path);
    return;
  }
  const std::size_t step = step_of(find_task(read.trained->record().task));
  if (!files_of_steps[step].trained.empty()) {
    throw UsageError(fmt::format("{} and {} are both models for the {}; name only one",
                                 files_of_steps[step].trained, path, kSteps[step].name));
  }
  files_of_steps[step].trained = path;
}

std::vector<StepFiles> find_step_files(const AnalyserRequest& request) {
  std::vector<StepFiles> files(kSteps.size());
  std::string named_folder;
  std::error_code unreadable;
  for (const std::string& path : request.paths) {
    if (request.contents.contains(path) || !std::filesystem::is_directory(path, unreadable)) {
      place_file(path, request.contents, files);
    } else if (!std::exchange(named_folder, path).empty()) {
      throw UsageError(option("model") + " takes only one folder");
    }
  }
  if (request.parses_only) files.pop_back();
  for (std::size_t step = 0; step < files.size(); ++step) {
    if (!files[step].trained.empty()) continue;
    const std::string folder = named_folder.empty() ? default_analyser_folder() : named_folder;
    files[step].trained = path_of_step(folder, step);
    if (std::filesystem::exists(files[step].trained, unreadable)) continue;
    throw InputError({folder},
                     fmt::format("there is no {}.kumiko here; `kumiko setup japanese` trains the "
                                 "models, once",
                                 kSteps[step].name),
                     Code::cannot_read);
  }
  return files;
}

std::vector<LoadedModel> load_steps(const AnalyserRequest& request, const Listener& listener) {
  const std::vector<StepFiles> files = find_step_files(request);
  parsing::require_dictionary();
  std::vector<LoadedModel> models(files.size());
  std::vector<Messages> messages(files.size());
  // The later models are the larger ones, so they start first.
  for_each_job(files.size(), [&](std::size_t turn) {
    const std::size_t step = files.size() - 1 - turn;
    ModelRequest model{.files = {files[step].trained}, .contents = request.contents};
    std::ranges::copy(files[step].added, std::back_inserter(model.files));
    models[step] =
        load_model(model, &knp_format(),
                   {.message = [&](const Diagnostic& message) { messages[step].add(message); }});
    if (step_of(models[step].task) != step || !models[step].trained_given.empty()) {
      throw InputError({files[step].trained},
                       fmt::format("expected a model for the {}, trained without {}",
                                   kSteps[step].name, option("given")));
    }
  });
  for (Messages& of_step : messages) Speaker(listener).say(of_step);
  return models;
}

}  // namespace

const DataFormat& knp_format() { return data_format_named("knp"); }

std::size_t step_of(const Task* task) {
  const std::span<const Task* const> tasks = parsing::layer_tasks();
  return std::ranges::find(tasks, task) - tasks.begin();
}

std::string default_analyser_folder() {
  // The specification says to ignore a relative path.
  for (const auto& [variable, below] : {std::pair{"XDG_DATA_HOME", ""}, {"HOME", ".local/share"}}) {
    const char* const home = std::getenv(variable);
    if (home != nullptr && *home == '/') {
      return std::filesystem::path(home) / below / "kumiko/japanese";
    }
  }
  throw UsageError("neither XDG_DATA_HOME nor HOME is set, so name the folder of the models");
}

std::string path_of_step(const std::string& folder, std::size_t step) {
  return std::filesystem::path(folder) / fmt::format("{}.kumiko", kSteps[step].name);
}

Analyser::Analyser(std::vector<LoadedModel> models) {
  for (LoadedModel& model : models)
    runtimes_.push_back(std::make_unique<Runtime>(std::move(model)));
}

Analyser::Analyser(const AnalyserRequest& request, const Listener& listener)
    : Analyser(load_steps(request, listener)) {}

StepRun::StepRun(const Runtime& runtime, const InferenceOptions& options)
    : vocabulary_(runtime.model().model->vocabulary),
      codec_(runtime.codec(knp_format())),
      plans_(runtime, options) {}

std::size_t StepRun::solve(const Document& document, Record& record, Messages& messages,
                           const std::function<void()>& add_facts) const {
  record.in_memory = &document;
  Findings findings;
  codec_.fill(record, LabelUse::inference, vocabulary_, findings);
  if (add_facts) add_facts();
  std::size_t unanswered = 0;
  for (std::size_t i = 0; i < record.worlds().size(); ++i) {
    Answer& answer = record.answers()[i];
    plans_.inference().solve(record.worlds()[i], answer);
    if (answer.status < Status::limit_reached) continue;
    messages.add(describe_shortfall(record.worlds()[i], answer));
    unanswered += has_answer(answer.status) ? 0 : 1;
  }
  codec_.conclude(record);
  return unanswered;
}

}  // namespace kumiko
