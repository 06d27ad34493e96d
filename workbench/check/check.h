#pragma once

#include <optional>
#include <string>
#include <vector>

#include "runtime/data/data.h"
#include "runtime/model/loaded_model.h"

namespace kumiko {

struct CheckResult {
  LoadedModel model;
  std::optional<std::size_t> worlds;  // How many the data holds.
};

// Compiles the model and reads any data as training would, without solving. Mistakes are
// InputErrors, and warnings go to the listener.
[[nodiscard]] CheckResult check_model(const ModelRequest& request, const Data& data,
                                      const std::vector<std::string>& with,
                                      const Listener& listener = {});

// The formulas that includes and `without` leave, as one file. A .mln model is a UsageError.
[[nodiscard]] std::string expand_model(const LoadedModel& model);

// The part of check_model() that follows compiling, where there is no data. The facts of formulas
// that have been trained are known to be supplied.
void check_without_data(const LoadedModel& model, const Listener& listener,
                        bool has_new_formulas = true);

}  // namespace kumiko
