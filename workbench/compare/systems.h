#pragma once

// What `compare` sets side by side, worked out from the names that a user gives.

#include <optional>
#include <string>
#include <vector>

#include "workbench/compare/compare.h"

namespace kumiko {

struct Contender {
  std::string name;
  std::optional<std::size_t> against;

  std::optional<Data> output;  // If it is a system's answers. The rest is then empty.
  ModelRequest model;
  const Task* task = nullptr;  // Null for plain atoms.
  Treatment treatment;
  bool needs_training = false;
  bool starts_trained = false;             // Its weights are those of a trained model.
  std::vector<std::string> hidden;         // The predicates that it finds.
  std::shared_ptr<const Program> program;  // For plain data, whose tables it may have to name.
};

// That of the first model among the systems, if it has `columns:`.
[[nodiscard]] std::shared_ptr<const Program> first_program_with_columns(
    const CompareRequest& request);

// A bad request that a file has made is a fault in that file, if `place` names one.
[[noreturn]] void rethrow_at(const Position& place, const UsageError& error);

// Whether it has weights that nothing has given values yet, or a task with something to count.
[[nodiscard]] bool needs_training(const ModelRequest& request, const LoadedModel& model);

// In the order of the tables. Compiles each model, so mistakes show before any training. `format`
// is that of the data; if it is null, it becomes the one that the first model is meant for.
[[nodiscard]] std::vector<Contender> find_contenders(const CompareRequest& request, bool has_dev,
                                                     const DataFormat*& format,
                                                     const Listener& listener);

}  // namespace kumiko
