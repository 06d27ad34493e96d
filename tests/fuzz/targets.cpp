#include "tests/fuzz/targets.h"

#include <set>

#include "base/input_file.h"
#include "runtime/data/data_format.h"
#include "runtime/formats/registry.h"
#include "runtime/load_model.h"
#include "tests/support.h"
#include "workbench/threads.h"

namespace kumiko::fuzz {

bool Target::accepts(std::string_view input) const {
  bool accepted = false;
  run_job(1, [&] {
    try {
      run(input);
      accepted = true;
    } catch (const InputError&) {
    } catch (const UsageError&) {
    }
  });
  return accepted;
}

Inputs Target::seeds() const {
  Inputs inputs = project_files("tests/fuzz/seeds/" + std::string(name));
  for (std::string& seed : borrowed_seeds()) inputs.push_back(std::move(seed));
  return inputs;
}

Inputs Target::findings() const {
  return project_files("tests/fuzz/findings/" + std::string(name));
}

std::span<const Target> targets() {
  static const std::vector<Target> all = [] {
    std::vector<Target> joined = formula_targets();
    for (const Target& target : corpus_targets()) joined.push_back(target);
    for (const Target& target : table_targets()) joined.push_back(target);
    for (const Target& target : editor_targets()) joined.push_back(target);
    return joined;
  }();
  return all;
}

std::string scratch_file(std::string_view name, std::string_view bytes) {
  static const testing::ScratchFolder folder;
  // Some file systems flush a file that is cut to nothing and written again.
  std::filesystem::remove(folder.path(name));
  return folder.write(name, bytes);
}

Inputs project_files(std::string_view folder, std::string_view ending) {
  std::set<std::string> paths;
  std::error_code missing;
  for (const auto& entry :
       std::filesystem::directory_iterator(testing::source_path(folder), missing)) {
    if (entry.path().native().ends_with(ending)) paths.insert(entry.path());
  }
  Inputs files;
  for (const std::string& path : paths) files.push_back(read_bytes(path));
  return files;
}

LoadedModel model_of(std::string text, std::string_view format) {
  return load_model({.files = {"model.pml"}, .contents = {{"model.pml", std::move(text)}}},
                    &data_format_named(format));
}

}  // namespace kumiko::fuzz
