#include "workbench/model/loaded_model.h"

#include <fmt/format.h>
#include <sys/stat.h>

#include "base/output_file.h"
#include "corpus_io/atoms/weights_file.h"
#include "engine/model_file/model_file.h"
#include "engine/model_file/sections.h"
#include "formulas/lint.h"
#include "models/shipped.h"
#include "workbench/data/data_format.h"

namespace kumiko {
namespace {

// The bytes of a file that has the extension or the first bytes of a trained model.
std::optional<std::string> read_if_trained(const std::string& path, const NamedValues& contents) {
  if (const auto held = contents.find(path); held != contents.end()) {
    return held->second.starts_with(model_file::kMagic) ? std::optional(held->second)
                                                        : std::nullopt;
  }
  if (path.ends_with(".kumiko")) return read_bytes(path);
  struct stat status {};
  if (find_shipped(path) || stat(path.c_str(), &status) != 0 || !S_ISREG(status.st_mode)) {
    return std::nullopt;
  }
  std::string bytes = read_bytes(path);
  if (!bytes.starts_with(model_file::kMagic)) return std::nullopt;
  return bytes;
}

void take_record(const ModelFile& file, const std::string& path, LoadedModel& loaded) {
  const ModelRecord& record = file.record();
  loaded.trained = true;
  loaded.trained_given = record.given;
  loaded.history = record.history;
  loaded.task = find_task(record.task);
  if (!record.task.empty() && loaded.task == nullptr) {
    model_file::refuse_newer(path, fmt::format("the task '{}'", record.task));
  }
  for (const ModelRecord::TaskData& data : record.task_data) {
    loaded.sections.push_back({data.name, data.version, data.bytes});
  }
}

// What was left out in training is left out here, so that later files may use those names again.
Sources sources_of(const ModelFile& file) {
  Sources sources = file.sources();
  std::string statements;
  for (const std::string& name : file.record().without) {
    statements += fmt::format("without {};\n", name);
  }
  if (!statements.empty()) add_source_text(sources, "<--without>", statements);
  return sources;
}

// A trained model does not know where its files lay, so a second reading shows only by its text.
void drop_if_stored(SourceFile& file, std::span<const SourceFile> stored,
                    const Listener& listener) {
  if (std::ranges::count(stored, file.text, &SourceFile::text) > 0) {
    // What it includes may have changed.
    file.text.clear();
    for (std::size_t i = 0; i < file.includes.size(); ++i) file.text += "include \"_\";\n";
    return;
  }
  const std::string name = '/' + file.name.substr(file.name.rfind('/') + 1);
  for (const SourceFile& old : stored) {
    if (!old.name.ends_with(name) || old.name.starts_with(kShippedPrefix)) continue;
    listener.message(
        fmt::format("{}: warning: the trained model holds another file of this name; its "
                    "formulas stay, and these are added to them",
                    file.name));
  }
}

void add_formula_files(std::span<const std::string> paths, const NamedValues& contents,
                       Sources& sources, LoadedModel& loaded, const Listener& listener) {
  const std::size_t stored = sources.files.size();
  for (const std::string& path : paths) {
    if (read_if_trained(path, contents)) {
      throw UsageError(
          fmt::format("only the first model may be a trained one, and '{}' is not first", path));
    }
    if (const auto held = contents.find(path); held != contents.end()) {
      add_source_text(sources, path, held->second, find_shipped);
    } else {
      add_source_file(sources, path, find_shipped);
    }
  }
  const std::span<SourceFile> files(sources.files);
  for (SourceFile& file : files.subspan(stored)) {
    loaded.paths.push_back(file.name);
    drop_if_stored(file, files.first(stored), listener);
  }
}

// Lines keep their numbers, and a saved model holds the text as it then is.
void erase_statements(std::span<const Location> statements, Sources& sources) {
  for (const auto [file, begin, end] : statements) {
    const std::span text = std::span(sources.files[file].text).subspan(begin, end - begin);
    std::ranges::replace_if(
        text, [](char byte) { return byte != '\n'; }, ' ');
  }
}

const Task* task_of_shipped_files(const Sources& sources) {
  for (const ShippedModel& shipped : shipped_models()) {
    const std::string folder =
        fmt::format("{}{}", kShippedPrefix, shipped.path.substr(0, shipped.path.find('/') + 1));
    for (const SourceFile& file : sources.files) {
      if (file.name.starts_with(folder)) return find_task(shipped.task);
    }
  }
  return nullptr;
}

std::string declare_all_facts(const Task& task) {
  std::string text;
  for (const SuppliedPredicate& fact : task.supplied()) {
    if (fact.kind != PredicateKind::observed) continue;
    text += fmt::format("predicate {}: {};\n", fact.name, fmt::join(fact.types, " x "));
  }
  return text;
}

const DataFormat& intended_format(const LoadedModel& loaded) {
  const auto trained_on = loaded.history.find("format");
  for (const DataFormat* format : data_formats()) {
    if (trained_on != loaded.history.end() ? format->name() == trained_on->second
                                           : format->task() == loaded.task) {
      return *format;
    }
  }
  return atoms_format();
}

void choose_task(const DataFormat* format, const Sources& sources, LoadedModel& loaded) {
  if (loaded.task == nullptr) loaded.task = task_of_shipped_files(sources);
  loaded.format = format != nullptr ? format : &intended_format(loaded);
  const Task* wanted = loaded.format->task();
  if (wanted == nullptr) return;
  if (loaded.task != nullptr && loaded.task != wanted) {
    throw UsageError(fmt::format("the model is for the task '{}', and {} data for '{}'",
                                 loaded.task->name(), loaded.format->name(), wanted->name()));
  }
  loaded.task = wanted;
}

CompileOptions compile_options(const LoadedModel& loaded, const Task* task) {
  CompileOptions options{.without = loaded.without};
  if (task != nullptr) options.supplied = task->supplied();
  return options;
}

// Formulas written for a task may need its declarations even when the data is plain atoms.
Program compile_for_task(const Sources& sources, LoadedModel& loaded) {
  std::vector<const Task*> candidates{loaded.task};
  if (loaded.task == nullptr)
    candidates.insert(candidates.end(), all_tasks().begin(), all_tasks().end());
  std::string fewest_errors;
  for (const Task* task : candidates) {
    try {
      Program program = compile(sources, compile_options(loaded, task));
      loaded.task = task;
      return program;
    } catch (const InputError& error) {
      if (fewest_errors.empty() ||
          count_line_feeds(error.what()) < count_line_feeds(fewest_errors)) {
        fewest_errors = error.what();
      }
    }
  }
  throw InputError(fewest_errors);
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

void read_tables(const ModelRequest& request, const std::vector<std::string>& global_texts,
                 Model& model, Messages& messages) {
  const atoms::AtomTables tables(model.program, false);
  for (std::size_t i = 0; i < global_texts.size(); ++i) {
    tables.read_global({global_texts[i], request.globals[i]}, model.globals,
                       note_unknown_tables(messages));
  }
  model.globals.move_constants_to(model.vocabulary);
  if (request.weights.empty()) return;
  atoms::read_weights({read_text(request.weights), request.weights}, model,
                      note_unknown_tables(messages));
}

std::unique_ptr<Model> make_model(Program program, const std::optional<ModelFile>& file,
                                  const ModelRequest& request, const Listener& listener) {
  std::vector<std::string> global_texts;
  for (const std::string& path : request.globals) {
    const atoms::Text text{global_texts.emplace_back(read_text(path)), path};
    for (atoms::Tables tables(text); const auto table = tables.next();) {
      make_global(table->name, program);
    }
  }
  if (file) {
    for (const std::string& name : file->global_predicates()) make_global(name, program);
  }
  if (request.files.empty()) {
    for (Predicate& fact : program.predicates) fact.used = fact.kind == PredicateKind::observed;
  }
  auto model = std::make_unique<Model>(std::move(program));
  if (file) file->restore(*model);
  Messages messages;
  if (!model->program.commands.empty()) {
    messages.add(model->program.sources.report(
        model->program.commands.front().location, "warning",
        "script statements such as this are not run; give data and settings as options"));
  }
  read_tables(request, global_texts, *model, messages);
  Speaker(listener).say(messages);
  return model;
}

}  // namespace

LoadedModel load_model(const ModelRequest& request, const DataFormat* format,
                       const Listener& listener) {
  LoadedModel loaded{
      .settings = request.settings, .without = request.without, .paths = request.globals};
  std::vector<std::string>& given = loaded.settings.given;
  std::ranges::sort(given);
  given.erase(std::unique(given.begin(), given.end()), given.end());
  if (!request.weights.empty()) loaded.paths.push_back(request.weights);

  std::span<const std::string> paths = request.files;
  std::optional<ModelFile> file;
  Sources sources;
  if (std::optional<std::string> bytes =
          paths.empty() ? std::nullopt : read_if_trained(paths[0], request.contents)) {
    take_record(file.emplace(std::move(*bytes), paths[0]), paths[0], loaded);
    sources = sources_of(*file);
    loaded.paths.push_back(paths[0]);
    paths = paths.subspan(1);
  }
  add_formula_files(paths, request.contents, sources, loaded, listener);
  erase_statements(request.erased, sources);
  choose_task(format, sources, loaded);
  if (request.files.empty() && loaded.task != nullptr) {
    add_source_text(sources, "<facts>", declare_all_facts(*loaded.task));
  }
  if (loaded.format->task() == nullptr && !loaded.settings.options.empty()) {
    throw UsageError(
        fmt::format("--{} does not apply to plain atoms", loaded.settings.options.begin()->first));
  }
  if (!loaded.sections.empty() && !loaded.settings.options.empty()) {
    listener.message(fmt::format(
        "warning: a trained model keeps its own lexicon, so --{} can only supply what that lacks",
        loaded.settings.options.begin()->first));
  }
  loaded.model = make_model(compile_for_task(sources, loaded), file, request, listener);
  return loaded;
}

LoadedModel copy_model(const LoadedModel& model, const DataFormat* format) {
  // Until it is trained, a model's task may be only a guess.
  LoadedModel copy{.task = model.trained ? model.task : nullptr,
                   .settings = model.settings,
                   .sections = model.sections,
                   .without = model.without,
                   .trained = model.trained,
                   .trained_given = model.trained_given,
                   .history = model.history,
                   .paths = model.paths};
  const Sources& sources = model.program().sources;
  choose_task(format != nullptr ? format : model.format, sources, copy);
  const std::optional<ModelFile> file(std::in_place, encode_model(*model.model, {}), "<model>");
  copy.model = make_model(compile_for_task(sources, copy), file, {.files = {"<model>"}}, {});
  return copy;
}

void warn_about_formulas(const LoadedModel& model, const Listener& listener) {
  for (const std::string& warning : lint(model.program(), compile_options(model, model.task))) {
    listener.message(warning);
  }
}

std::string model_bytes(const LoadedModel& model) {
  ModelRecord record{.task = std::string(model.task != nullptr ? model.task->name() : ""),
                     .given = model.trained_given,
                     .without = model.without,
                     .history = model.history};
  for (const TaskSection& section : model.sections) {
    record.task_data.push_back({section.name, section.version, section.bytes});
  }
  return encode_model(*model.model, record);
}

void save_model(const LoadedModel& model, const std::string& path) {
  write_file(path, model_bytes(model));
}

}  // namespace kumiko
