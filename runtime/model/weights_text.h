#pragma once

#include <string>
#include <vector>

#include "corpus_io/atoms/weights_file.h"
#include "runtime/model/loaded_model.h"

namespace kumiko {

struct WeightsRequest {
  std::vector<std::string> names;  // Of weights, or of the formulas that use them. Empty for all.
  atoms::WeightOrder order = atoms::WeightOrder::stored;
  std::size_t most_rows = SIZE_MAX;  // Of each weight.
};

// What the request picks of a model's weights, or of a .mln model's weighted formulas. All of these
// functions throw UsageError for an unknown name.
[[nodiscard]] std::vector<WeightId> chosen_weights(const Program& program,
                                                   const WeightsRequest& request);
[[nodiscard]] std::vector<FrontEnd::WeightedFormula> chosen_formulas(const LoadedModel& model,
                                                                     const WeightsRequest& request);

// In the form that ModelRequest::weights reads.
[[nodiscard]] std::string weights_as_text(const Model& model, const WeightsRequest& request = {});
// The same, but a .mln model gives its weighted formulas as it writes them. The names are then of
// predicates, and the rows are counted through all formulas.
[[nodiscard]] std::string weights_as_text(const LoadedModel& model,
                                          const WeightsRequest& request = {});

}  // namespace kumiko
