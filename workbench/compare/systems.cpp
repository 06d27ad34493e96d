#include "workbench/compare/systems.h"

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>

#include "engine/learn/tuning.h"
#include "formulas/diagnostics.h"
#include "formulas/locality.h"
#include "formulas/spelling.h"
#include "models/shipped.h"
#include "runtime/data/data_format.h"
#include "runtime/data/plain_atoms.h"
#include "runtime/find_data.h"
#include "runtime/formats/registry.h"
#include "runtime/load_model.h"
#include "runtime/model/names.h"

namespace kumiko {
namespace {

namespace fs = std::filesystem;

bool exists(const std::string& path) {
  std::error_code ignored;
  return fs::exists(path, ignored);
}

bool names_output(const std::string& name, bool format_is_stated) {
  if (data_format_of_path(name) != nullptr) return true;
  if (find_shipped(name) || !exists(name)) return false;
  return fs::is_directory(name) ||
         (format_is_stated && !name.ends_with(".pml") && !name.ends_with(".kumiko") &&
          !without_gz(name).ends_with(".mln"));
}

// A '+' may also be part of a path, so the longest start that exists is one file.
std::vector<std::string> split_at_plus(std::string name) {
  std::vector<std::string> files;
  while (!name.empty()) {
    std::size_t end = name.size();
    while (end != name.find('+') && end != std::string::npos && !exists(name.substr(0, end))) {
      end = name.rfind('+', end - 1);
    }
    if (end > 0) files.push_back(name.substr(0, end));
    name.erase(0, end == std::string::npos ? end : end + 1);
  }
  return files;
}

ModelRequest model_named(const std::string& name, ModelRequest model) {
  model.files.clear();
  for (std::string& file : split_at_plus(name)) {
    (file.ends_with(".weights") ? model.weights : model.files.emplace_back()) = std::move(file);
  }
  if (model.files.empty()) throw UsageError(fmt::format("'{}' names no formula file", name));
  return model;
}

// The files that a trained model holds are not among its paths.
bool adds_learned_weights(const LoadedModel& model) {
  return std::ranges::any_of(model.program().weights, [&](const Weight& weight) {
    return std::ranges::count(model.paths,
                              model.program().sources.files[weight.location.file].name) > 0;
  });
}

Contender model_contender(const std::string& name, const ModelRequest& request,
                          const LoadedModel& model) {
  Contender contender{.name = name,
                      .model = request,
                      .task = model.format->task_for(model),
                      .hidden = predicates_to_find(model.program(), model.settings.given)};
  if (model.format->task() == nullptr)
    contender.program = std::make_shared<Program>(model.program());
  if (!request.weights.empty()) return contender;
  contender.starts_trained = model.trained;
  contender.needs_training = needs_training(request, model);
  return contender;
}

// Further epochs change a model by themselves, and that must not pass for the work of a formula.
void train_on_alike(std::vector<Contender>& contenders, const Listener& listener) {
  const auto extended = std::ranges::find_if(
      contenders, [](const Contender& one) { return one.starts_trained && one.needs_training; });
  if (extended == contenders.end()) return;
  listener.note(
      Code::remark,
      fmt::format("{} adds weights to a trained model, so every trained model here trains on alike",
                  extended->name));
  for (Contender& contender : contenders) contender.needs_training |= contender.starts_trained;
}

struct GlobalFormula {
  std::string name;
  std::vector<Location> statements;
};

// Statements of one name are one formula.
std::vector<GlobalFormula> global_formulas(const Program& program) {
  std::vector<GlobalFormula> formulas;
  for (const Factor& factor : program.factors) {
    if (!is_global(program, factor)) continue;
    const std::string name = factor.name.empty() ? describe(program, factor) : factor.name;
    auto formula = std::ranges::find(formulas, name, &GlobalFormula::name);
    if (formula == formulas.end()) formula = formulas.insert(formula, {name});
    formula->statements.push_back(factor.location);
  }
  return formulas;
}

void add_reduced_models(const CompareRequest& request, const Program& program, std::size_t whole,
                        std::vector<Contender>& contenders) {
  const std::vector<GlobalFormula> formulas = global_formulas(program);
  if (formulas.empty()) {
    throw UsageError(fmt::format("{} has no global formula to leave out", contenders[whole].name));
  }
  const auto add = [&](const GlobalFormula& left_out) {
    Contender reduced = contenders[whole];
    reduced.name = "without " + left_out.name;
    reduced.against = whole;
    reduced.treatment.calibrates = false;
    reduced.model.erased = left_out.statements;
    contenders.push_back(std::move(reduced));
  };
  if (request.ablate) std::ranges::for_each(formulas, add);
  if (!request.local) return;
  GlobalFormula all{"global formulas"};
  for (const GlobalFormula& formula : formulas) {
    all.statements.insert(all.statements.end(), formula.statements.begin(),
                          formula.statements.end());
  }
  add(all);
  if (contenders.size() > 2) return;
  // With just the two, the difference should read as what the global formulas gain.
  std::swap(contenders[0], contenders[1]);
  std::swap(contenders[0].against, contenders[1].against);
}

std::vector<SystemRequest> systems_of(const CompareRequest& request) {
  std::vector<SystemRequest> systems = request.systems;
  for (const std::string& name : request.model.files) {
    SystemRequest system{{name}, request.model, {}, {request.options, request.chosen}};
    system.model.files = {name};
    if (!systems.empty()) system.against = 0;
    systems.push_back(std::move(system));
  }
  return systems;
}

// Finds now what would otherwise fail only after other systems have been trained.
void check_treatment(const Treatment& treatment, const LoadedModel& model, bool has_dev) {
  const Program& program = model.program();
  if (!has_dev && (treatment.calibrates || !treatment.options.tune.empty())) {
    throw UsageError(option(treatment.calibrates ? "calibrate" : "tune") + " needs " +
                     option("dev-ids"));
  }
  if (model.format->task() == nullptr && (treatment.calibrates || treatment.frames_share > 0)) {
    throw UsageError("calibrating and case frames are for corpora, and not for plain atoms");
  }
  const TrainingOptions options = settle_learning(program, treatment.options, treatment.chosen);
  if (!treatment.options.tune.empty()) (void)find_tuned_weight(program, options.tune);
  for (const auto& [name, place] : treatment.recorded_weights) {
    if (program.find_weight(name)) continue;
    const std::vector<std::string_view> names = pml::names_of(program.weights)();
    throw InputError(place,
                     fmt::format("the model has no weight '{}'{}", name, did_you_mean(name, names)),
                     Code::unknown_name);
  }
}

void check_test_formulas(ModelRequest request, const std::vector<std::string>& files,
                         const LoadedModel& model) {
  if (files.empty()) return;
  if (model.front_end) throw UsageError("formulas for test time need a .pml model");
  std::ranges::copy(files, std::back_inserter(request.files));
  const LoadedModel whole = load_model(request, model.format);
  for (const Weight& weight : whole.program().weights) {
    if (model.program().find_weight(weight.name)) continue;
    throw UsageError(
        fmt::format("formulas for test time cannot learn the weight '{}'", weight.name));
  }
}

// `model` becomes the system's, if it has one.
Contender contender_for(const SystemRequest& system, const DataRequest& data,
                        const DataFormat*& format, std::optional<LoadedModel>& model,
                        const Listener& listener) {
  const std::string& name = system.model.files[0];
  const bool are_columns = format == &columns_format();
  if (names_output(name, !data.format.empty() || are_columns)) {
    Data output = find_data({.paths = {name},
                             .format = are_columns ? std::string(format->name()) : data.format,
                             .separate_worlds = data.separate_worlds});
    if (format == nullptr) format = output.format;
    return {.name = system.title.name, .against = system.against, .output = output};
  }
  const ModelRequest named = model_named(name, system.model);
  model = load_model(named, format, listener);
  format = model->format;
  warn_about_formulas(*model, listener);
  check_test_formulas(named, system.treatment.test_formulas, *model);
  Contender contender = model_contender(system.title.name, named, *model);
  contender.against = system.against;
  contender.treatment = system.treatment;
  return contender;
}

}  // namespace

std::shared_ptr<const Program> first_program_with_columns(const CompareRequest& request) {
  for (const SystemRequest& system : systems_of(request)) {
    const std::string& name = system.model.files[0];
    if (!names_output(name, true)) return program_with_columns(model_named(name, system.model));
  }
  return nullptr;
}

bool needs_training(const ModelRequest& request, const LoadedModel& model) {
  if (!request.weights.empty()) return false;
  return model.trained ? adds_learned_weights(model)
                       : !model.program().weights.empty() || model.format->task() != nullptr;
}

void rethrow_at(const Position& place, const UsageError& error) {
  if (place.file.empty()) throw error;
  throw InputError(place, error.diagnostics().front().message, error.code());
}

std::vector<Contender> find_contenders(const CompareRequest& request, bool has_dev,
                                       const DataFormat*& format, const Listener& listener) {
  std::vector<Contender> contenders;
  std::optional<LoadedModel> last_model;
  std::size_t last = 0;
  for (const SystemRequest& system : systems_of(request)) {
    const auto& [name, place] = system.title;
    try {
      if (std::ranges::count(contenders, name, &Contender::name) > 0) {
        throw UsageError(fmt::format("'{}' is named twice", name));
      }
      contenders.push_back(contender_for(system, request.data, format, last_model, listener));
      if (contenders.back().needs_training) check_treatment(system.treatment, *last_model, has_dev);
    } catch (const UsageError& error) {
      rethrow_at(place, error);
    } catch (const InputError& error) {
      if (place.file.empty()) throw;
      throw error.with_note(Diagnostic::note(Code::remark, "in the system " + name, place));
    }
    if (!contenders.back().output) last = contenders.size() - 1;
  }
  train_on_alike(contenders, listener);
  if (request.ablate || request.local) {
    if (!last_model)
      throw UsageError(option("ablate") + " and " + option("local") +
                       " need a model, and not only its output");
    add_reduced_models(request, last_model->program(), last, contenders);
  }
  return contenders;
}

}  // namespace kumiko
