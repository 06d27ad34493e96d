#pragma once

#include <string>
#include <utility>
#include <variant>
#include <vector>

#include "runtime/data/data.h"
#include "runtime/model/loaded_model.h"

namespace kumiko {

// Writes the data's worlds as .atoms. For a trained model they are as inference sees them; for any
// other, as training does, with the gold atoms. Throws InputError and UsageError.
void write_facts(LoadedModel& model, const Data& data, const std::vector<std::string>& with,
                 const std::string& output, const Listener& listener = {});

// A world as plain values, which need no model to be read.
struct WorldFacts {
  using Field = std::variant<Value, double, std::string>;
  using Rows = std::vector<std::vector<Field>>;

  std::string name;
  std::string document;  // The id by which DataRequest::ids picks it.
  std::vector<std::pair<std::string, Rows>> tables;
};

// The same worlds in memory: with `labels` as training sees them, and otherwise as inference does.
[[nodiscard]] std::vector<WorldFacts> collect_facts(LoadedModel& model, const Data& data,
                                                    const std::vector<std::string>& with,
                                                    bool labels, const Listener& listener = {});

}  // namespace kumiko
