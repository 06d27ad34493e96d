#include "workbench/compare/trial.h"

#include <chrono>
#include <cmath>

#include "base/temporary.h"
#include "engine/learn/parallel.h"
#include "models/japanese/frames/case_frames.h"
#include "runtime/data/fitted_model.h"
#include "runtime/data/seen_data.h"
#include "runtime/find_data.h"
#include "runtime/formats/document_format.h"
#include "runtime/load_model.h"
#include "runtime/model/names.h"
#include "workbench/compare/balanced_marks.h"
#include "workbench/compare/idle_formulas.h"
#include "workbench/compare/marker.h"
#include "workbench/frames.h"
#include "workbench/infer.h"
#include "workbench/page/evidence.h"
#include "workbench/train.h"

namespace kumiko {
namespace {

bool needs_marks(const TrialSetting& setting, const Trial& trial) {
  return setting.sketcher != nullptr && trial.seed == 0;
}

bool is_on_page(const TrialSetting& setting, const Trial& trial) {
  return needs_marks(setting, trial) && !setting.request.page_path.empty();
}

// The page's commands name the files that the test data came from.
DataRequest test_files(const CompareRequest& request) {
  DataRequest data = request.data;
  if (request.test_paths.empty()) return data;
  if (request.with.empty()) data.paths.clear();
  data.paths.insert(data.paths.begin(), request.test_paths.begin(), request.test_paths.end());
  return data;
}

ModelRequest starting_point(const Contender& contender, const Trial& trial) {
  ModelRequest request = contender.model;
  if (trial.origin == nullptr) return request;
  request.files = {request.is_mln() ? "<origin>.mln" : "<origin>"};
  request.contents = {{request.files[0], trial.origin->trained_model}};
  return request;
}

LoadedModel with_test_formulas(const LoadedModel& model, const Treatment& treatment) {
  ModelRequest request{.files = {"<trained>"},
                       .settings = model.settings,
                       .contents = {{"<trained>", model_bytes(model)}}};
  std::ranges::copy(treatment.test_formulas, std::back_inserter(request.files));
  return load_model(request, model.format);
}

// Replaces the model's frames by those of the first part of `text`, and counts its sentences.
std::size_t use_frames_of(Data text, double share, const std::string& path, LoadedModel& model) {
  const double count = std::ceil(share * static_cast<double>(text.documents.size()));
  text.documents = text.documents.first(static_cast<std::size_t>(count));
  model.settings.options.erase("frame-labels");
  model.settings.options["frames"] = path;
  std::erase_if(model.sections, [](const TaskSection& section) {
    return section.name == frames::CaseFrames::kind().name;
  });
  return build_frames(text, false, {path}).sentences;
}

WeightEntries entries_of(const Model& model, WeightId id) {
  std::map<std::vector<Value>, double> sorted;
  model.weights.for_each(id, [&](Tuple arguments, double value) {
    sorted[{arguments.begin(), arguments.end()}] = value;
  });
  WeightEntries entries;
  for (const auto& [arguments, value] : sorted) {
    std::vector<std::string> words;
    for (std::size_t i = 0; i < arguments.size(); ++i) {
      words.push_back(model.globals.spell(model.program.weights[id].types[i], arguments[i]));
      std::erase(words.back(), '"');
    }
    entries.emplace_back(join_names(words), value);
  }
  return entries;
}

TrainRequest training_for(const TrialSetting& setting, const Treatment& treatment,
                          const Trial& trial, const Program& program) {
  TrainRequest training{.data = *trial.fold->train,
                        .dev = trial.fold->dev,
                        .test = trial.fold->test,
                        .with = setting.request.with,
                        .scorer_options = setting.scorer_options,
                        .options = treatment.options,
                        .chosen = treatment.chosen,
                        .dev_only_watches = treatment.keeps_last_epoch,
                        .calibrate = treatment.calibrates};
  if (!treatment.unlabelled.empty()) {
    const DataRequest& labelled = setting.request.data;
    training.unlabelled = find_data({.paths = treatment.unlabelled,
                                     .format = std::string(training.data.format->name()),
                                     .encoding = labelled.encoding,
                                     .separate_worlds = labelled.separate_worlds});
  }
  training.world_weights = treatment.world_weights;
  TrainingOptions& options = training.options;
  const TrainingOptions settled = settle_learning(program, options, training.chosen);
  options.seed = settled.seed + trial.seed;
  training.chosen.insert("seed");
  if (treatment.passes > 0) {
    const bool is_online = settled.learner != Learner::lbfgs;
    (is_online ? options.epochs : options.likelihood.max_passes) = treatment.passes;
    training.chosen.insert(is_online ? "epochs" : "max-passes");
  }
  // Dev data that decides nothing is not solved. With folds, naming it keeps it out of training.
  const bool needs_dev = treatment.calibrates || !options.tune.empty() || setting.request.folds > 0;
  if (treatment.keeps_last_epoch && !needs_dev) training.dev.reset();
  // The page draws a curve on the test data, which nothing may be tuned on.
  if (!training.dev && is_on_page(setting, trial) && options.tune.empty()) {
    training.dev = trial.fold->test;
    training.dev_only_watches = true;
  }
  // With a weight to tune, the dev score has to count.
  if (!options.tune.empty()) training.dev_only_watches = false;
  return training;
}

void train_for(const TrialSetting& setting, const Treatment& treatment, Trial& trial,
               LoadedModel& model, const Listener& listener) {
  const TrainRequest training = training_for(setting, treatment, trial, model.program());
  std::optional<TemporaryFolder> folder;
  if (treatment.frames_share > 0) {
    std::vector scored{trial.fold->test};
    if (trial.fold->dev) scored.push_back(*trial.fold->dev);
    const HeldData text(training.data, *model.format, {}, scored);
    trial.facts.frame_sentences = use_frames_of(text.data(), treatment.frames_share,
                                                folder.emplace().path("part.frames"), model);
  }
  trial.facts.kept_epoch = train_model(model, training, {listener}).report.kept_epoch;
}

Confidences judge_confidences(const Scorer& scorer, const Record& record) {
  Confidences judged{judge_arguments(scorer, record.document(), record.analysis)};
  Analysis kept = record.analysis;
  for (int step = 0; step < Confidences::kSteps; ++step) {
    drop_less_confident(kept, static_cast<double>(step) / Confidences::kSteps);
    judged.by_step.push_back(scorer.score(record.document(), kept));
  }
  return judged;
}

// Solves and scores the request's data. `visit` also sees each record, from several threads.
InferSummary mark(const TrialSetting& setting, const LoadedModel& model, InferRequest inference,
                  const std::function<void(const Record&)>& visit, Marks& marks,
                  const Listener& listener) {
  Marker marker(setting, model, inference.data);
  const auto score = [&](const Record& record) {
    marker.add(record);
    if (visit) visit(record);
  };
  inference.with = setting.request.with;
  inference.options = setting.request.options.inference;
  inference.options.absolute_scores = false;
  InferSummary summary = for_each_answer(model, inference, LabelUse::scoring, score, listener);
  marks = marker.marks();
  return summary;
}

void test_for(const TrialSetting& setting, const LoadedModel& given, const ModelRequest& named,
              bool calibrated, Trial& trial, const Listener& listener) {
  const FittedModel fitted(given, trial.fold->test, {Aim::scoring, is_on_page(setting, trial)},
                           listener);
  const LoadedModel& model = fitted.model();
  InferRequest inference{fitted.data()};
  std::optional<Witness> witness;
  if (is_on_page(setting, trial)) {
    witness.emplace(model,
                    ExplainCommand(named, test_files(setting.request), setting.request.with));
  }
  if (needs_marks(setting, trial)) trial.rows.resize(scored_count(inference.data));
  std::unique_ptr<Scorer> scorer;
  if (calibrated && model.task != nullptr) scorer = model.task->scorer(setting.scorer_options);
  if (calibrated) inference.min_confidence = 0;
  std::vector<Confidences> confidences(calibrated ? scored_count(inference.data) : 0);

  IdleFormulas idle(model);
  const auto visit = [&](const Record& record) {
    idle.look_at(record.worlds());
    const std::size_t at = record.index;
    if (scorer) confidences[at] = judge_confidences(*scorer, record);
    if (trial.rows.empty()) return;
    const std::span<const PageDocument> documents = setting.documents.subspan(trial.fold->first);
    if (const GraphPart* part = inference.data.part) {
      const auto found =
          atoms_by_node(*part, plain_atoms(model.program(), record.worlds()[0],
                                           record.answers()[0].atoms, setting.hidden));
      for (std::size_t node = 0; node < found.size(); ++node) {
        trial.rows[node] = setting.sketcher->row_of_atoms(documents[node], found[node]);
      }
      if (witness) witness->testify(documents, record.worlds()[0], trial.rows);
    } else {
      trial.rows[at] = setting.sketcher->row(documents[at], model.program(), record);
      if (witness) witness->testify(documents[at], record, trial.rows[at]);
    }
  };
  const InferSummary summary = mark(setting, model, inference, visit, trial.test, listener);
  trial.unproven = summary.limit_reached;
  trial.without_answer = summary.without_answer;
  trial.idle_formulas = idle.names();
  for (const Confidences& document : confidences) trial.confidences.add(document);
}

void balance_for(const TrialSetting& setting, const LoadedModel& model, Trial& trial,
                 const Listener& listener) {
  const Data* dev = setting.balances_on_dev && trial.fold->dev ? &*trial.fold->dev : nullptr;
  // Dozens of passes are too many to make unasked if the solver cannot finish even one.
  const bool is_cheap = dev != nullptr && trial.unproven == 0;
  const Balance wish = setting.request.balance;
  if (wish == Balance::no || (wish == Balance::automatic && !is_cheap)) return;
  if (dev != nullptr && dev->part == nullptr) refuse_seen(model, *dev, "dev", {});
  trial.balanced = balanced_marks(setting, model, trial.fold->test, dev, listener);
}

}  // namespace

void try_model(const TrialSetting& setting, const Contender& contender, Trial& trial,
               const Listener& listener) {
  const Treatment& treatment = contender.treatment;
  LoadedModel model = load_model(starting_point(contender, trial), trial.fold->test.format);
  if (contender.needs_training) {
    trial.training_seconds =
        seconds_of([&] { train_for(setting, treatment, trial, model, listener); });
  } else {
    refuse_seen(model, trial.fold->test, "test", listener);
  }
  if (trial.is_origin) trial.trained_model = model_bytes(model);
  if (!treatment.test_formulas.empty()) model = with_test_formulas(model, treatment);
  for (const PlacedName& weight : treatment.recorded_weights) {
    const std::optional<WeightId> id = model.program().find_weight(weight.name);
    if (id) trial.facts.weights[weight.name] = entries_of(*model.model, *id);
  }
  ModelRequest named = contender.model;
  if (!trial.save_path.empty()) {
    save_model(model, trial.save_path);
    named = {
        .files = {trial.save_path}, .settings = {.given = model.settings.given}, .mln = named.mln};
  }
  named.mln.hide_labels = model.front_end != nullptr;
  trial.curve = recorded_curve(model.history);
  trial.testing_seconds =
      seconds_of([&] { test_for(setting, model, named, treatment.calibrates, trial, listener); });
  balance_for(setting, model, trial, listener);
  if (!setting.request.scores_dev || !trial.fold->dev) return;
  if (trial.fold->dev->part == nullptr) refuse_seen(model, *trial.fold->dev, "dev", {});
  const FittedModel fitted(model, *trial.fold->dev, {Aim::scoring}, listener);
  mark(setting, fitted.model(), {fitted.data()}, {}, trial.dev, listener);
}

void try_output(const TrialSetting& setting, const DataFormat& format,
                std::span<const EntryPair> pairs, Trial& trial) {
  trial.test.scores = setting.task != nullptr
                          ? score_documents(*setting.task->scorer(setting.scorer_options), pairs)
                          : format.compare(pairs, setting.scorer_options);
  trial.test.atoms.resize(pairs.size());
  if (needs_marks(setting, trial)) trial.rows.resize(pairs.size());
  const ExplainCommand command({}, test_files(setting.request), {});
  for_each_index(pairs.size(), [&](std::size_t i) {
    if (format.task() == nullptr) {
      trial.test.atoms[i] =
          tally_labels(setting, format.true_atoms(pairs[i].gold.piece, setting.hidden),
                       format.true_atoms(pairs[i].system.piece, setting.hidden));
    }
    if (trial.rows.empty()) return;
    trial.rows[i] = setting.sketcher->row(setting.documents[i], pairs[i]);
    trial.rows[i].command = command.start(pairs[i].gold);
  });
}

double seconds_of(const std::function<void()>& work) {
  const auto start = std::chrono::steady_clock::now();
  work();
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

}  // namespace kumiko
