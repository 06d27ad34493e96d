#pragma once

// thebeast learns in two steps: `collect` lists the weights that may be other than 0, and `learn`
// changes just those.

#include "workbench/data/data.h"
#include "workbench/model/loaded_model.h"
#include "workbench/script/settings.h"

namespace kumiko::script {

[[nodiscard]] std::size_t listed_weights(const Model& model);

void collect(LoadedModel& model, const Data& corpus, const Settings& settings,
             const Listener& listener);
void learn(LoadedModel& model, const Data& instances, const TrainingOptions& options,
           const Listener& listener);

// A `type` statement for each type, with the constants met so far.
[[nodiscard]] std::string types_as_text(const Model& model);

}  // namespace kumiko::script
