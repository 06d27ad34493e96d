#pragma once

// .mln files as a LoadedModel.

#include "runtime/model/loaded_model.h"

namespace kumiko {

class MlnProblem;

// Reads the files. The model has no formulas until its front end translates it. Throws InputError,
// and UsageError for a part of the request that only other models have.
[[nodiscard]] LoadedModel open_mln(const ModelRequest& request);

// Of a model that has been translated.
[[nodiscard]] const MlnProblem& problem_of(const LoadedModel& model);

// Gives a world of a model in training the constants that the learned file will name, as inference
// with that file would. An unlabelled world does not name its classes itself.
void add_learned_constants(const LoadedModel& model, World& world);

}  // namespace kumiko
