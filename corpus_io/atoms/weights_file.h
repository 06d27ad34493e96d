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

// Writes one name's table, with enough digits to read back exactly. `value` puts the highest first,
// and `size` those furthest from zero.
void write_weights(const Model& model, WeightId weight, WeightOrder order, std::size_t most_rows,
                   std::string& out);

}  // namespace kumiko::atoms
