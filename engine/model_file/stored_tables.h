#pragma once

// The sections that hold constants, global atoms and weights. Tables are stored by name, so they
// still fit after formulas or constants have been added to the program.

#include <string>
#include <string_view>
#include <vector>

#include "engine/world/model.h"

namespace kumiko::model_file {

[[nodiscard]] std::string store_constants(const Model& model);
[[nodiscard]] std::string store_globals(const Model& model);
[[nodiscard]] std::string store_weights(const Model& model);

struct StoredTables {
  std::string constants;
  std::string globals;
  std::vector<std::string> weights;  // Table by table, so that each can be freed once it is read.
};

[[nodiscard]] std::vector<std::string> split_tables(std::string_view section,
                                                    const std::string& file);

[[nodiscard]] std::vector<std::string> table_names(std::string_view section,
                                                   const std::string& file);

// Tables that the model's program lacks are passed over. Throws InputError for one that is damaged
// or whose columns no longer fit.
void restore(StoredTables stored, const std::string& file, Model& model);

}  // namespace kumiko::model_file
