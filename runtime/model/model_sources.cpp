#include "runtime/model/model_sources.h"

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>

#include "base/input_file.h"
#include "engine/model_file/sections.h"
#include "models/shipped.h"

namespace kumiko {
namespace {

// No trained model does, so a corpus that is named by mistake need not be read whole.
bool starts_as_text(const std::string& path) try {
  std::string lines;
  return InputFile(path).append_lines(lines);
} catch (const InputError& error) {
  if (error.code() == Code::cannot_read) throw;
  return false;
}

// The bytes of a file that has the extension or the first bytes of a trained model.
std::optional<std::string> read_if_trained(const std::string& path, const NamedValues& contents) {
  if (const auto held = contents.find(path); held != contents.end()) {
    return held->second.starts_with(model_file::kMagic) ? std::optional(held->second)
                                                        : std::nullopt;
  }
  if (path.ends_with(".kumiko")) return read_bytes(path);
  std::error_code ignored;
  if (find_shipped(path) || !std::filesystem::is_regular_file(path, ignored) ||
      starts_as_text(path)) {
    return std::nullopt;
  }
  std::string bytes = read_bytes(path);
  if (!bytes.starts_with(model_file::kMagic)) return std::nullopt;
  return bytes;
}

// What was left out in training is left out here, so that later files may use those names again.
Sources sources_of(const ModelFile& file) {
  Sources sources = file.sources();
  std::string statements;
  for (const std::string& name : file.record().without) {
    statements += fmt::format("without {};\n", name);
  }
  if (statements.empty()) return sources;
  // Not add_source_text(), which would follow an include that a forged name slips in.
  sources.roots.push_back(sources.files.size());
  sources.files.push_back({"<--without>", statements});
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
    listener.message(Diagnostic::warning(Code::remark,
                                         "the trained model holds another file of this name; its "
                                         "formulas stay, and these are added to them",
                                         {file.name}));
  }
}

void add_formula_files(std::span<const std::string> paths, const NamedValues& contents,
                       ModelSources& read, const Listener& listener) {
  Sources& sources = read.sources;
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
    read.paths.push_back(file.name);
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

}  // namespace

ModelSources read_model_sources(const ModelRequest& request, const Listener& listener) {
  ModelSources read;
  std::span<const std::string> paths = request.files;
  if (std::optional<std::string> bytes =
          paths.empty() ? std::nullopt : read_if_trained(paths[0], request.contents)) {
    read.trained = std::make_unique<ModelFile>(*bytes, paths[0]);
    read.sources = sources_of(*read.trained);
    read.paths.push_back(paths[0]);
    paths = paths.subspan(1);
  }
  add_formula_files(paths, request.contents, read, listener);
  erase_statements(request.erased, read.sources);
  return read;
}

}  // namespace kumiko
