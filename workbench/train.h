#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "engine/learn/training.h"
#include "runtime/data/record.h"
#include "runtime/find_data.h"
#include "runtime/load_model.h"
#include "runtime/options/learning_options.h"
#include "runtime/scoring/scores.h"

namespace kumiko {

struct TrainRequest {
  Data data;
  // Scored after each epoch; the best epoch is kept. Whatever `data` holds of it is not trained on.
  std::optional<Data> dev;
  // In memory: what the caller will score the model on. That is not trained on either.
  std::optional<Data> test;
  // The model answers it, and learns from those answers too. Any labels in it are ignored.
  std::optional<Data> unlabelled;
  std::string world_weights;      // A file of ids in `data`, each with how much it counts.
  std::vector<std::string> with;  // Files of further tables, for worlds of any of these.
  NamedValues scorer_options;
  // Where they are neither changed nor `chosen`, the model's defaults hold.
  TrainingOptions options;
  OptionNames chosen;
  bool dev_only_watches = false;  // Its scores are recorded, but the last epoch is kept.
  bool calibrate = false;         // Fit confidences on `dev`, for InferRequest::min_confidence.
};

struct TrainListener : Listener {
  std::function<void(const GoldReport&)> grounded = [](const GoldReport&) {};
  // The scores are null without dev data.
  std::function<void(const EpochReport&, const ScoreSheet*)> epoch = [](const EpochReport&,
                                                                        const ScoreSheet*) {};
};

struct TrainResult {
  TrainingReport report;
  std::optional<ScoreSheet> dev;  // Of the epoch that was kept.
  std::size_t weights = 0;        // How many are listed.
};

// Throws before any work is done if saving the model at `path` would fail or overwrite an input.
void check_model_output(const std::string& path);

class WorldReader;

struct TrainingWorlds {
  std::vector<World> worlds;
  std::vector<std::string> ids;           // By world: its own, or that of its document.
  std::vector<Fingerprint> fingerprints;  // Of the documents or plain worlds.
};

// The worlds with their gold atoms. Their constants join the model's vocabulary.
[[nodiscard]] TrainingWorlds read_training_worlds(WorldReader& reader, const Data& data,
                                                  Model& model,
                                                  LabelUse labels = LabelUse::training);

// Learns the model's weights and its task's sections. Throws InputError and Interrupted, and a
// UsageError if the model has already seen the labels of dev or test data. A .mln model gets a new
// Program, as it is translated for the data.
TrainResult train_model(LoadedModel& model, const TrainRequest& request,
                        const TrainListener& listener = {});

}  // namespace kumiko
