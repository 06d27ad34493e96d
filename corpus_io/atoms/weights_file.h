#pragma once

// Weights as text: a table for each name, and in each row the arguments, then the value.

#include <string>
#include <vector>

#include "corpus_io/atoms/atoms_file.h"
#include "engine/world/model.h"

namespace kumiko::atoms {

// Lists the text's weights in the model, over those that it has, and adds their constants to its
// vocabulary. A table whose name the formulas lack goes to `on_unknown`. Throws InputError.
void read_weights(const Text& text, Model& model, const AtomTables::OnUnknown& on_unknown);

enum class WeightOrder : std::uint8_t { stored, value, size };

struct ListedWeights {
  Table arguments;
  std::vector<std::pair<double, std::size_t>> rows;  // Each value, and its row of `arguments`.
};

// The entries of one name. `value` puts the highest first, and `size` those furthest from zero.
[[nodiscard]] ListedWeights list_weights(const Model& model, WeightId weight, WeightOrder order,
                                         std::size_t most_rows);

// Writes those as a table, with enough digits to read back exactly.
void write_weights(const Model& model, WeightId weight, WeightOrder order, std::size_t most_rows,
                   std::string& out);

}  // namespace kumiko::atoms
