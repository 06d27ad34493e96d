#pragma once

// Each target hands one input to a parser, and what that accepts to the code behind it.

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "runtime/model/loaded_model.h"

namespace kumiko::fuzz {

using Inputs = std::vector<std::string>;

struct Target {
  std::string_view name;
  void (*run)(std::string_view input);
  std::string_view dictionary;  // A file in dictionaries/, without its extension.
  // Seeds that come from the examples and the shipped models, and so stay up to date.
  Inputs (*borrowed_seeds)() = [] { return Inputs(); };

  // False if an InputError or a UsageError refused the input. Any other exception is a bug.
  [[nodiscard]] bool accepts(std::string_view input) const;
  // Inputs that it should accept: the borrowed ones, and the files in seeds/NAME.
  [[nodiscard]] Inputs seeds() const;
  // Inputs that once showed a bug: the files in findings/NAME.
  [[nodiscard]] Inputs findings() const;
};

[[nodiscard]] std::span<const Target> targets();

[[nodiscard]] std::vector<Target> formula_targets();
[[nodiscard]] std::vector<Target> corpus_targets();
[[nodiscard]] std::vector<Target> table_targets();
[[nodiscard]] std::vector<Target> editor_targets();

// What the targets share.

inline constexpr const char* kNowhere = "/dev/null";

// Writes a file in a folder that lasts as long as the process, and returns its path.
std::string scratch_file(std::string_view name, std::string_view bytes);
// Of the project's files in `folder` whose names end like this, in order of name.
[[nodiscard]] Inputs project_files(std::string_view folder, std::string_view ending = "");
[[nodiscard]] LoadedModel model_of(std::string text, std::string_view format);

}  // namespace kumiko::fuzz
