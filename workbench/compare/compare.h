#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "engine/learn/training.h"
#include "runtime/data/data.h"
#include "runtime/find_data.h"
#include "runtime/model/confidence.h"
#include "runtime/model/loaded_model.h"
#include "runtime/options/learning_options.h"
#include "runtime/scoring/scores.h"
#include "workbench/page/page.h"

namespace kumiko {

// A name that a user gave, with its place in case it turns out to name nothing.
struct PlacedName {
  std::string name;
  Position place;
};

// How one system is trained, and what is recorded of it besides its scores.
struct Treatment {
  TrainingOptions options;  // As in TrainRequest.
  OptionNames chosen;
  int passes = 0;  // Unless 0: the epochs, or the passes in a run of L-BFGS, as its learner needs.
  // An earlier system that has no `from` itself. Training starts from its formulas and weights.
  std::optional<std::size_t> from;
  // Unless 0, its case frames come from this share of the training text, without the labels.
  double frames_share = 0;
  std::vector<std::string> unlabelled;  // Paths.
  std::string world_weights;
  // Files that join the model once it is trained. They have no weights to learn.
  std::vector<std::string> test_formulas;
  bool keeps_last_epoch = false;
  bool calibrates = false;
  std::vector<PlacedName> recorded_weights;
};

// A system that has settings of its own.
struct SystemRequest {
  PlacedName title;
  ModelRequest model;  // Its one file is written as those of CompareRequest::model are.
  std::optional<std::size_t> against;
  Treatment treatment;
};

// The parts of the data. Those in files have not been read yet.
struct DataPlan {
  std::optional<Data> train;  // None with folds, where it is the rest of `test`.
  std::optional<Data> dev;
  Data test;
  bool dev_is_test = false;     // The test data chooses epochs and tunes too; there is no `dev`.
  bool folds_hold_dev = false;  // An eighth of each fold's training data is its dev data.

  [[nodiscard]] bool has_dev() const { return dev || dev_is_test || folds_hold_dev; }
};

// Whether models are also scored with their balance of precision and recall tuned.
enum class Balance : std::uint8_t {
  automatic,  // If there is dev data to tune it on, and the model's answers are proven best.
  yes,        // Without dev data, each half of the test data tunes it for the other.
  no,
};
inline const Choices<Balance> kBalanceChoices{
    "balance", {{"auto", Balance::automatic}, {"yes", Balance::yes}, {"no", Balance::no}}};

struct TestedSystems;

struct CompareRequest {
  // Each of its `files` is one system: a model, whose own files are joined by '+', or a file or
  // folder of answers. The rest applies to every model.
  ModelRequest model;
  std::vector<SystemRequest> systems;  // In place of `model`, `options` and `chosen`.
  bool ablate = false;  // Add the last model without each of its global formulas in turn.
  bool local = false;   // Add it without any of them.

  // To train on. Without test data or folds, it is scored instead, and nothing may need training.
  DataRequest data;
  std::vector<std::string> test_paths;
  std::string test_ids;  // Picks from `test_paths`, or else holds these out of `data`.
  // The dev data chooses the epoch. It is named as the test data is.
  std::vector<std::string> dev_paths;
  std::string dev_ids;
  int folds = 0;  // Unless 0, cross-validate over `data`.
  // If the data is one world: the hidden predicates whose atoms are divided, by their first
  // argument. The lists of ids then name those nodes.
  std::vector<std::string> split;
  std::vector<std::string> with;
  std::optional<DataPlan> plan;  // In place of `data`, the test data and the dev data.

  int seeds = 1;            // Counting up from options.seed.
  TrainingOptions options;  // As in TrainRequest.
  OptionNames chosen;
  NamedValues scorer_options;
  Position scorer_place;    // Where a file gives them, if one does.
  bool scores_dev = false;  // Score the models on the dev data too.
  Balance balance = Balance::automatic;
  // Those that the caller will look up by name_of(). A wrong one is refused before any training.
  std::vector<PlacedName> measures;

  std::string save_folder;  // For the models that are trained with the first seed.
  std::string page_path;    // Where the caller will write Comparison::page, if it wants one.
  // If set, the page gets its marks even without a path, and this sees it while the data is held.
  std::function<void(const TestedSystems&)> study;
};

// The entries of a weight, by their arguments with commas between them.
using WeightEntries = std::vector<std::pair<std::string, double>>;

// What training made of a model.
struct TrainedFacts {
  std::optional<int> kept_epoch;
  std::optional<std::size_t> frame_sentences;    // With Treatment::frames_share.
  std::map<std::string, WeightEntries> weights;  // Treatment::recorded_weights.
};

// The test arguments of a model that is calibrated.
struct Confidences {
  static constexpr int kSteps = 10;

  std::vector<JudgedArgument> arguments;
  // By step and then measure: the scores of those with a confidence of at least step / kSteps.
  std::vector<std::vector<Tally>> by_step;

  void add(const Confidences& more);
};

struct ComparedSystem {
  std::string name;
  std::optional<std::size_t> against;  // The system that it differs from.
  // By the task's scorer. With several seeds, each document's counts are summed over them.
  ScoreSheet scores;
  // True atoms against gold atoms: by hidden predicate for documents, and by predicate and role for
  // plain atoms. All systems have the same measures, and count nothing for those they lack.
  ScoreSheet atom_scores;
  // The same two for the dev data, with CompareRequest::scores_dev.
  ScoreSheet dev_scores;
  ScoreSheet dev_atom_scores;
  // The first two with each measure at its own best balance, or with no measures if that was not
  // tuned.
  ScoreSheet balanced_scores;
  ScoreSheet balanced_atom_scores;
  TrainedFacts facts;  // Of the last fold and seed.
  Confidences confidences;
  std::vector<double> f_by_seed;
  // By the clock, summed over folds and seeds. Nothing if there was no such work.
  std::optional<double> training_seconds;
  std::optional<double> testing_seconds;
  std::size_t unproven = 0;                // Worlds whose answer may not be the best.
  std::size_t without_answer = 0;          // Worlds.
  std::vector<std::string> idle_formulas;  // The user's own that no test world grounds.
};

struct Comparison {
  std::vector<ComparedSystem> systems;
  std::string noun;  // What is counted and resampled: "document", "world" or "node".
  std::size_t training_entries = 0;  // Documents or plain worlds, unless there are folds.
  std::size_t training_sentences = 0;
  int folds = 0;
  int seeds = 1;
  bool balanced_on_dev = false;
  double seconds = 0;
  Page page;  // Of the first seed.

  [[nodiscard]] bool of_documents() const { return noun == "document"; }
};

// Such as "ガ zero", or "zero" for all labels. A measure of everything is "all".
[[nodiscard]] std::string name_of(const Measure& measure);

// Trains what needs it, side by side, and scores all on the same data. Throws InputError and
// UsageError.
[[nodiscard]] Comparison compare(const CompareRequest& request, const Listener& listener = {});

}  // namespace kumiko
