#pragma once

#include <pybind11/pybind11.h>

#include <optional>
#include <string>
#include <vector>

#include "base/memory_files.h"
#include "runtime/options/ranges.h"
#include "workbench/requests.h"

namespace kumiko::python {

// Reads the arguments of one Python call into the fields of requests. Each is asked for by its
// option's name, such as "time-limit", and one that is None or False is not given. It needs the
// GIL, and throws UsageError and Python's TypeError. Do not call it in a braced list that holds
// another: if it throws there, GCC 12 destroys some members twice.
class Keywords {
 public:
  explicit Keywords(pybind11::dict values) : values_(std::move(values)) {}

  // A value in memory comes as its name in held(). `extension` is that of a Text.
  [[nodiscard]] std::vector<std::string> texts(std::string_view name,
                                               const std::string& extension = "");
  // Empty if it is not given.
  [[nodiscard]] std::string text(std::string_view name);
  // A list, or one text with commas.
  [[nodiscard]] std::vector<std::string> names(std::string_view name);
  [[nodiscard]] bool flag(std::string_view name) const;

  template <class Range, class Field>
  void read(const Range& range, Field& field) {
    if (const std::string given = text(range.name); !given.empty()) field = range.parse(given);
  }

  // The groups that several calls have.
  [[nodiscard]] ModelRequest model();
  [[nodiscard]] DataRequest data(std::string_view name = "data", const std::string& extension = "");
  [[nodiscard]] DataRequest reading();  // The same without any paths.
  // Files that are read in the data's encoding.
  [[nodiscard]] std::vector<std::string> data_files(std::string_view name,
                                                    const std::string& extension = "");
  [[nodiscard]] InferenceOptions solving();
  [[nodiscard]] NamedValues scoring();
  void read_marginals(InferenceOptions& options);
  void read_learning(TrainingOptions& options, OptionNames& chosen);

  [[nodiscard]] const MemoryFiles& held() const { return held_; }

 private:
  // Null if it is not given.
  [[nodiscard]] pybind11::handle find(std::string_view name) const;

  pybind11::dict values_;
  MemoryFiles held_;
};

}  // namespace kumiko::python
