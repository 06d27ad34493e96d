#pragma once

// One formula file, checked as a part of some model.

#include <cstdint>
#include <string>
#include <vector>

#include "formulas/program.h"
#include "models/task.h"

namespace kumiko::editor {

struct Finding {
  Severity severity = Severity::error;  // An `info` is only a hint.
  Code code = Code::remark;
  std::string message;
  Location location;  // In the file.
};

struct CheckedFile {
  Program program;  // As much of it as could be compiled.
  const Task* task = nullptr;
  std::uint32_t file = 0;
  std::vector<Finding> findings;
  bool is_loaded = true;       // All files of the model could be read.
  std::size_t all_errors = 0;  // In any of them.

  [[nodiscard]] const std::string& text() const { return program.sources.files[file].text; }
  [[nodiscard]] std::size_t count(Severity severity) const;
};

// Finds what `kumiko check MODEL...` would say of the file, which should be among `model` or be
// included there. `text` is what reading `path` gives. Every failure becomes a finding.
[[nodiscard]] CheckedFile check_as_part(const std::string& path, const std::string& text,
                                        const std::vector<std::string>& model);

}  // namespace kumiko::editor
