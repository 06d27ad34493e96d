#include "workbench/editor/checked_file.h"

#include <fmt/core.h>

#include <algorithm>
#include <optional>

#include "formulas/parsing/tokens.h"
#include "formulas/program_limits.h"
#include "runtime/data/data_format.h"
#include "runtime/model/model_sources.h"
#include "runtime/task_choice.h"
#include "workbench/check/check.h"
#include "workbench/editor/addresses.h"

namespace kumiko::editor {
namespace {

// A trained model's copy of a file takes its place, under another name.
std::optional<std::uint32_t> find_file(const Sources& sources, const std::string& path,
                                       const std::string& text) {
  std::optional<std::uint32_t> found;
  for (std::uint32_t id = 0; id < sources.files.size(); ++id) {
    const SourceFile& file = sources.files[id];
    if (file.text == text && (!found || file.name == path)) found = id;
  }
  return found;
}

// By file: the `include` of `top` through which it is first read, if there is one.
std::vector<std::optional<Location>> leading_includes(const Sources& sources, std::uint32_t top) {
  std::vector<std::optional<Location>> leads(sources.files.size());
  const std::vector<Location> names = pml::find_includes(sources.files[top].text, top);
  const std::vector<std::uint32_t>& includes = sources.files[top].includes;
  for (std::size_t i = 0; i < std::min(names.size(), includes.size()); ++i) {
    for (std::vector waiting{includes[i]}; !waiting.empty();) {
      const std::uint32_t file = waiting.back();
      waiting.pop_back();
      if (file == top || file >= leads.size() || leads[file]) continue;
      leads[file] = names[i];
      std::ranges::copy(sources.files[file].includes, std::back_inserter(waiting));
    }
  }
  return leads;
}

std::string message_of(const Diagnostic& diagnostic) {
  const OptionSpelling as_flag = [](std::string_view name, std::string_view value) {
    return fmt::format("--{}{}{}", name, value.empty() ? "" : " ", value);
  };
  Diagnostic bare = Diagnostic::info(diagnostic.message);
  bare.notes = diagnostic.notes;
  return to_text(bare, as_flag);
}

// An error in another file is shown at the `include` that leads there. Without one it is none of
// this file's business, unless it kept the model from being read.
void add_findings(const std::vector<Diagnostic>& diagnostics, CheckedFile& checked) {
  const std::vector<SourceFile>& files = checked.program.sources.files;
  const std::string& text = checked.text();
  std::vector<std::optional<Location>> leads =
      leading_includes(checked.program.sources, checked.file);
  for (const Diagnostic& diagnostic : diagnostics) {
    Finding finding{diagnostic.severity, diagnostic.code, message_of(diagnostic), {checked.file}};
    const bool is_error = diagnostic.severity == Severity::error;
    // Leaving a table of the data undeclared is usual, and only the data could show it to be wrong.
    if (!is_error && diagnostic.code == Code::missing_table) finding.severity = Severity::info;
    checked.all_errors += is_error ? 1 : 0;
    const std::size_t file =
        std::ranges::find(files, diagnostic.place.file, &SourceFile::name) - files.begin();
    if (file == checked.file) {
      finding.location.begin = offset_of(text, diagnostic.place);
      finding.location.end =
          std::max<std::size_t>(finding.location.begin, offset_of(text, diagnostic.end));
    } else if (is_error && (file == files.size() || leads[file])) {
      if (file < files.size()) finding.location = *std::exchange(leads[file], std::nullopt);
      const std::string place = to_string(diagnostic.place);
      if (!place.empty()) finding.message = fmt::format("{}: {}", place, finding.message);
    } else {
      continue;
    }
    checked.findings.push_back(std::move(finding));
  }
}

CheckedFile check_model_files(const std::string& path, const std::string& text,
                              const std::vector<std::string>& files) {
  const ModelSources read = read_model_sources({.files = files}, {});
  const std::optional<std::uint32_t> file = find_file(read.sources, path, text);
  if (!file) throw InputError(Code::remark, "the model does not hold this file");
  LoadedModel model;
  if (read.trained) model.task = find_task(read.trained->record().task);
  choose_task(nullptr, read.sources, model);
  Compilation compiled = try_to_compile(read.sources, model);
  if (const DataFormat* likely = likely_format(compiled.program, model)) {
    model.task = likely->task();
    compiled = try_to_compile(read.sources, model);
  }
  CheckedFile checked{std::move(compiled.program), model.task, *file};
  std::vector<Diagnostic> diagnostics = std::move(compiled.errors);
  try {
    if (diagnostics.empty()) {
      model.model = std::make_unique<Model>(checked.program);
      check_without_data(model, {[&](const Diagnostic& one) { diagnostics.push_back(one); }});
    }
  } catch (const Failure& failure) {
    std::ranges::copy(failure.diagnostics(), std::back_inserter(diagnostics));
  }
  add_findings(diagnostics, checked);
  return checked;
}

// With each include taken to be empty, the file's own names can still be looked up.
CheckedFile check_syntax(const std::string& path, const std::string& text, const Failure& failure) {
  Sources sources{.roots = {0}};
  const std::string readable = text.size() > kMaxSourceBytes ? "" : text;
  sources.files.push_back(
      {path, readable, std::vector(pml::find_includes(readable, 0).size(), 1U)});
  sources.files.push_back({"<nothing>"});
  Compilation compiled;
  try {
    compiled = compile(sources);
  } catch (const InputError&) {
    // The parser gives up on a file with too many mistakes, and `failure` has the first of them.
    compiled.program.sources = std::move(sources);
  }
  std::erase_if(compiled.errors,
                [](const Diagnostic& error) { return error.code != Code::syntax; });
  CheckedFile checked{.program = std::move(compiled.program), .is_loaded = false};
  add_findings(failure.diagnostics(), checked);
  add_findings(compiled.errors, checked);
  return checked;
}

}  // namespace

std::size_t CheckedFile::count(Severity severity) const {
  return std::ranges::count(findings, severity, &Finding::severity);
}

CheckedFile check_as_part(const std::string& path, const std::string& text,
                          const std::vector<std::string>& model) try {
  return check_model_files(path, text, model);
} catch (const Failure& failure) {
  return check_syntax(path, text, failure);
}

}  // namespace kumiko::editor
