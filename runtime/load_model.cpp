#include "runtime/load_model.h"

#include <fmt/format.h>

#include "corpus_io/atoms/table_names.h"
#include "corpus_io/atoms/weights_file.h"
#include "corpus_io/tables/sheet.h"
#include "engine/model_file/sections.h"
#include "formulas/lint.h"
#include "formulas/name_index.h"
#include "models/shipped.h"
#include "runtime/data/data.h"
#include "runtime/data/data_format.h"
#include "runtime/formats/registry.h"
#include "runtime/mln/mln_model.h"
#include "runtime/model/confidence.h"
#include "runtime/model/formula_queries.h"
#include "runtime/model/model_sources.h"
#include "runtime/task_choice.h"

namespace kumiko {
namespace {

void take_record(const ModelFile& file, const std::string& path, LoadedModel& loaded) {
  const ModelRecord& record = file.record();
  loaded.trained = true;
  loaded.trained_given = record.given;
  loaded.history = record.history;
  std::vector<Fingerprint> prints;
  prints.reserve(record.trained_on.size());
  for (const auto& [content, id] : record.trained_on) prints.push_back({content, id});
  loaded.trained_on.add(prints);
  loaded.task = find_task(record.task);
  if (!record.task.empty() && loaded.task == nullptr) {
    model_file::refuse_newer(path, fmt::format("the task '{}'", record.task));
  }
  for (const ModelRecord::TaskData& data : record.task_data) {
    loaded.sections.push_back({data.name, data.version, data.bytes});
  }
}

// A table of global atoms makes its predicate global, so that it needs no declaration.
void make_global(std::string_view name, Program& program) {
  const std::optional<PredicateId> id = program.find_predicate(name);
  if (!id) return;
  Predicate& predicate = program.predicates[*id];
  if (predicate.kind == PredicateKind::observed && !predicate.supplied) {
    predicate.kind = PredicateKind::global;
  }
}

// A file of global atoms, as .atoms text or as the table of a sheet.
struct GlobalFile {
  std::string text;
  std::optional<atoms::MemoryWorld> sheet;
};

GlobalFile read_global_file(const std::string& path, Program& program) {
  GlobalFile file;
  if (data_format_of_path(path) == &csv_format()) {
    const tables::Sheet sheet({path, tables::table_name_of(path)}, kUtf8);
    sheet.start_table(file.sheet.emplace());
    sheet.add_rows(sheet.body(), *file.sheet);
    make_global(atoms::table_names(program, *file.sheet, path)[0], program);
  } else {
    file.text = read_text(path);
  }
  const atoms::Text text{file.text, path};
  for (atoms::Tables tables(text); const auto table = tables.next();)
    make_global(table->name, program);
  return file;
}

// Weights that were written for other formulas, such as a shipped model of another release, would
// leave most of this model at 0.
void refuse_foreign_weights(const atoms::Text& text, const Program& program) {
  const auto is_shipped = [](const SourceFile& file) {
    return file.name.starts_with(kShippedPrefix);
  };
  if (std::ranges::none_of(program.sources.files, is_shipped)) return;
  const NameIndex weights(program.weights);
  std::size_t known = 0;
  std::size_t all = 0;
  for (atoms::Tables tables(text); const auto table = tables.next(); ++all) {
    if (weights.find(table->name)) ++known;
  }
  if (2 * known >= std::min(all, program.weights.size())) return;
  throw InputError({std::string(text.file)},
                   fmt::format("the formulas have only {} of the {} weights in this file; name the "
                               "trained model that it came from in place of the shipped one",
                               known, all),
                   Code::unknown_name);
}

void read_tables(const ModelRequest& request, const std::vector<GlobalFile>& global_files,
                 Model& model, Messages& messages) {
  const atoms::AtomTables tables(model.program, false);
  for (std::size_t i = 0; i < global_files.size(); ++i) {
    const auto& [text, sheet] = global_files[i];
    const auto on_unknown = note_unknown_tables(messages);
    if (sheet) tables.read(*sheet, {request.globals[i]}, model.globals, on_unknown, true);
    tables.read_global({text, request.globals[i]}, model.globals, on_unknown);
  }
  model.globals.move_constants_to(model.vocabulary);
  if (request.weights.empty()) return;
  const std::string weights = read_text(request.weights);
  refuse_foreign_weights({weights, request.weights}, model.program);
  atoms::read_weights({weights, request.weights}, model, note_unknown_tables(messages));
}

std::unique_ptr<Model> make_model(Program program, ModelFile* file, const ModelRequest& request,
                                  const Listener& listener) {
  std::vector<GlobalFile> global_files;
  global_files.reserve(request.globals.size());
  for (const std::string& path : request.globals)
    global_files.push_back(read_global_file(path, program));
  if (file != nullptr) {
    for (const std::string& name : file->global_predicates()) make_global(name, program);
  }
  if (request.files.empty()) {
    for (Predicate& fact : program.predicates) fact.used = fact.kind == PredicateKind::observed;
  }
  auto model = std::make_unique<Model>(std::move(program));
  if (file != nullptr) file->restore(*model);
  Messages messages;
  if (!model->program.commands.empty()) {
    messages.add(model->program.sources.diagnose(
        model->program.commands.front().location, Severity::warning, Code::not_used,
        "script statements such as this are not run; give data and settings as options"));
  }
  read_tables(request, global_files, *model, messages);
  Speaker(listener).say(messages);
  return model;
}

void refuse_mln_options(const MlnSettings& settings, const DataFormat* format) {
  if (format == &db_format()) throw UsageError(".db evidence needs a .mln model");
  for (const auto& [name, is_given] : {std::pair{"dialect", !settings.dialect.empty()},
                                       {"open", !settings.open.empty()},
                                       {"closed", !settings.closed.empty()},
                                       {"hide-labels", settings.hide_labels}}) {
    if (is_given) throw UsageError(option(name) + " needs a .mln model");
  }
}

LoadedModel outline_of(const LoadedModel& model) {
  Data none;
  return model.front_end->translate(model, none, {Aim::outline}, {});
}

}  // namespace

LoadedModel load_model(const ModelRequest& request, const DataFormat* format,
                       const Listener& listener) {
  LoadedModel model = open_model(request, format, listener);
  return model.front_end ? outline_of(model) : std::move(model);
}

LoadedModel open_model(const ModelRequest& request, const DataFormat* format,
                       const Listener& listener) {
  if (request.is_mln()) {
    if (format == nullptr || format == &db_format()) return open_mln(request);
    throw UsageError(fmt::format("a .mln model reads .db evidence, not {} data", format->name()));
  }
  refuse_mln_options(request.mln, format);
  LoadedModel loaded{
      .settings = request.settings, .without = request.without, .paths = request.globals};
  std::vector<std::string>& given = loaded.settings.given;
  std::ranges::sort(given);
  given.erase(std::unique(given.begin(), given.end()), given.end());
  if (!request.weights.empty()) loaded.paths.push_back(request.weights);

  auto [sources, file, paths] = read_model_sources(request, listener);
  loaded.paths.insert(loaded.paths.end(), paths.begin(), paths.end());
  if (file) take_record(*file, request.files[0], loaded);
  if (request.files.size() > 1 || !request.weights.empty() || !request.without.empty()) {
    Calibration::remove_from(loaded.history);
  }
  const std::vector<std::string>& queries = request.mln.queries;
  if (!queries.empty()) add_source_text(sources, std::string(kQueryFile), queries_as_pml(queries));
  choose_task(format, sources, loaded);
  if (request.files.empty() && loaded.task != nullptr) {
    add_source_text(sources, "<facts>", declare_all_facts(*loaded.task));
  }
  if (loaded.format->task() == nullptr && !loaded.settings.options.empty()) {
    throw UsageError(fmt::format("{} does not apply to plain atoms",
                                 option(loaded.settings.options.begin()->first)));
  }
  if (!loaded.sections.empty() && !loaded.settings.options.empty()) {
    listener.warn(
        Code::not_used,
        fmt::format("a trained model keeps its own lexicon, so {} can only supply what that lacks",
                    option(loaded.settings.options.begin()->first)));
  }
  Program program = compile_for_task(sources, loaded);
  if (!queries.empty() && !program.stages.empty()) {
    add_source_text(sources, "<stage of --query>", stage_of_queries());
    program = compile_for_task(sources, loaded);
  }
  loaded.model = make_model(std::move(program), file.get(), request, listener);
  if (!queries.empty()) check_queries(loaded.program());
  return loaded;
}

LoadedModel copy_model(const LoadedModel& model, const DataFormat* format) {
  if (model.front_end) return outline_of(model);
  // Until it is trained, a model's task may be only a guess.
  LoadedModel copy{.task = model.trained ? model.task : nullptr,
                   .settings = model.settings,
                   .sections = model.sections,
                   .without = model.without,
                   .trained = model.trained,
                   .trained_given = model.trained_given,
                   .history = model.history,
                   .trained_on = model.trained_on,
                   .paths = model.paths};
  const Sources& sources = model.program().sources;
  choose_task(format != nullptr ? format : model.format, sources, copy);
  ModelFile file(encode_model(*model.model, {}), "<model>");
  copy.model = make_model(compile_for_task(sources, copy), &file, {.files = {"<model>"}}, {});
  return copy;
}

void warn_about_formulas(const LoadedModel& model, const Listener& listener) {
  if (model.front_end) return;  // The lint is of the .pml language.
  for (const Diagnostic& warning : lint(model.program(), compile_options(model, model.task))) {
    listener.message(warning);
  }
}

}  // namespace kumiko
