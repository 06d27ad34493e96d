#include "workbench/train.h"

#include <fmt/core.h>

#include <cmath>
#include <iterator>
#include <utility>

#include "base/output_file.h"
#include "engine/learn/gold_share.h"
#include "engine/learn/parallel.h"
#include "runtime/data/preparation.h"
#include "runtime/data/seen_data.h"
#include "runtime/data/world_reader.h"
#include "runtime/data/world_weights.h"
#include "runtime/formats/atoms_scorer.h"
#include "runtime/formats/registry.h"
#include "runtime/mln/mln_model.h"
#include "runtime/model/confidence.h"
#include "runtime/model/learning_curve.h"
#include "runtime/model/names.h"
#include "workbench/balance/held_records.h"
#include "workbench/gold_notes.h"
#include "workbench/infer.h"

namespace kumiko {
namespace {

// Held-out data, read once and solved after every epoch.
class DevSet {
 public:
  DevSet(WorldReader& reader, const Model& model, const Data& data, const TrainRequest& request)
      : reader_(reader),
        model_(model),
        options_(request.options.inference),
        judge_(reader.codec().judge(request.scorer_options)) {
    options_.absolute_scores = false;
    records_ = read_records(reader, data, model.vocabulary);
    if (records_.empty()) throw InputError(Code::no_data, "the dev data holds no worlds");
    if (reader.format().task() == nullptr && has_only_gold_formulas()) judge_by_gold_formulas();
  }

  ScoreSheet score() {
    const Inference inference(model_, options_);
    std::vector<std::vector<Tally>> tallies(records_.size());
    for_each_index(records_.size(), [&](std::size_t i) {
      reader_.solve(inference, records_[i]);
      tallies[i] = judge_.score(records_[i]);
    });
    ScoreSheet scores = judge_.blank;
    for (std::vector<Tally>& document : tallies) scores.add(std::move(document));
    return scores;
  }

  // Of the last solving: a world that is cut short may lower a score, or skew a calibration.
  void report_shortfalls(const Listener& listener) const {
    std::size_t unproven = 0;
    for (const Record& record : records_) {
      unproven += std::ranges::count_if(record.answers(), [](const Answer& answer) {
        return answer.status >= Status::limit_reached;
      });
    }
    if (unproven == 0) return;
    listener.warn(Code::remark, fmt::format("the dev figures count {} with no proven best answer",
                                            counted(unproven, "world")));
  }

  Calibration calibrate(const Scorer& scorer) {
    InferenceOptions options = options_;
    options.margins = true;
    const Inference inference(model_, options);
    std::vector<std::vector<JudgedArgument>> judged(records_.size());
    for_each_index(records_.size(), [&](std::size_t i) {
      reader_.solve(inference, records_[i]);
      judged[i] = judge_arguments(scorer, records_[i].document(), records_[i].analysis);
    });
    std::vector<JudgedArgument> all;
    for (const auto& document : judged) all.insert(all.end(), document.begin(), document.end());
    return Calibration::fit(all);
  }

 private:
  [[nodiscard]] bool has_only_gold_formulas() const {
    const Program& program = model_.program;
    for (PredicateId id = 0; id < program.predicates.size(); ++id) {
      const auto has_table = [&](const Record& record) { return record.worlds()[0][id].listed; };
      if (program.predicates[id].is_unknown() && std::ranges::any_of(records_, has_table))
        return false;
    }
    return std::ranges::count(program.factors, Factor::Kind::gold, &Factor::kind) > 0;
  }

  // That is how a world is labelled in part.
  void judge_by_gold_formulas() {
    const auto compiled =
        std::make_shared<CompiledModel>(model_, GroundingOptions{.training = true});
    judge_ = {blank_scores({"gold formulas"}), [compiled](const Record& record) {
                const GoldShare share =
                    gold_share(*compiled, record.worlds()[0], record.answers()[0]);
                const std::int64_t all = std::llround(share.all);
                Tally tally{.system = all, .gold = all};
                tally.correct = std::llround(share.avoided);
                return std::vector{tally, tally};
              }};
  }

  const WorldReader& reader_;
  const Model& model_;
  InferenceOptions options_;
  Judge judge_;
  std::vector<Record> records_;
};

NamedValues learner_history(const TrainingOptions& options, const TrainingReport& report) {
  if (report.learner != Learner::lbfgs) {
    const char* const other = options.learner == Learner::adagrad ? "adagrad" : "perceptron";
    return {{"learner", options.learner == Learner::mira ? "mira" : other},
            {"epochs", std::to_string(report.epochs.size())},
            {"loss-augmented", options.loss_augmented ? "yes" : "no"},
            {"max step", fmt::format("{}", options.max_step)}};
  }
  const LikelihoodOptions& likelihood = options.likelihood;
  std::size_t passes = 0;
  for (const EpochReport& epoch : report.epochs) passes += epoch.updates;
  return {{"learner", "lbfgs"},
          {"passes", std::to_string(passes)},
          {"l2", fmt::format("{}", likelihood.l2)},
          {"max passes", std::to_string(likelihood.max_passes)},
          {"tolerance", fmt::format("{}", likelihood.tolerance)},
          {"latent", likelihood.latent == LatentValues::sum ? "sum" : "best"},
          {"max rounds", std::to_string(likelihood.max_rounds)},
          {"starts", std::to_string(likelihood.starts)}};
}

NamedValues history_of(const TrainingOptions& options, const TrainResult& result,
                       const DataFormat& format) {
  NamedValues history{
      {"format", std::string(format.name())},
      {"worlds", std::to_string(result.report.gold.worlds)},
      {"kept epoch", std::to_string(result.report.kept_epoch)},
      {"seed", std::to_string(options.seed)},
      {"collect", options.collect == Collect::all ? "all" : "gold"},
      {"min count", std::to_string(options.min_count)},
      {"solver", options.inference.solver.choice == SolverChoice::glpk ? "glpk" : "auto"},
      {"inference",
       options.inference.mode == InferenceMode::ground_all ? "ground-all" : "cutting-planes"},
  };
  history.merge(learner_history(options, result.report));
  if (result.report.unpruned) history["max weights"] = std::to_string(options.max_weights);
  if (result.report.unlabelled_worlds > 0) {
    history["unlabelled worlds"] = std::to_string(result.report.unlabelled_worlds);
    history["unlabelled rounds"] = std::to_string(options.unlabelled_rounds);
    history["unlabelled weight"] = fmt::format("{}", options.unlabelled_weight);
  }
  if (!result.report.tuned.empty()) history["tuned"] = options.tune;
  if (const std::optional<double> limit = options.inference.solver.time_limit) {
    history["time limit"] = fmt::format("{}", *limit);
  }
  if (result.dev) history["dev F"] = fmt::format("{:.2f}", 100 * result.dev->f());
  record_curve(result.report, history);
  return history;
}

void calibrate(DevSet& dev, const TrainRequest& request, LoadedModel& model,
               TrainResult& result) try {
  const Calibration calibration = dev.calibrate(*model.task->scorer(request.scorer_options));
  request.options.inference.solver.interruption.check();
  calibration.add_to(model.history);
} catch (const Interrupted&) {
  if (!request.options.keep_if_interrupted) throw;
  result.report.interrupted = true;
}

// Prepares the model on the training data, less what will be scored.
void prepare_apart(LoadedModel& model, const Data& data, const TrainRequest& request,
                   const std::optional<HeldData>& dev, const Listener& listener,
                   std::optional<Preparation>& prepared) {
  std::vector<Data> scored;
  if (request.test) scored.push_back(*request.test);
  if (dev) scored.push_back(dev->data());
  prepared.emplace(model, data, listener, scored);
  if (request.test) refuse_seen(model, *request.test, "test", listener);
  const Data& left = prepared->data();
  if (dev) {
    refuse_seen(model, dev->data(), "dev", listener);
    report_left_out(prepared->left_out().back(), *left.format, "training", "dev", listener);
  }
  const auto is_some = [](std::size_t count) { return count > 0; };
  if (left.documents.empty() && left.pieces.empty() &&
      std::ranges::any_of(prepared->left_out(), is_some)) {
    throw UsageError("all of the training data is also scored, so nothing is left to train on");
  }
}

// A .mln model is translated for all the worlds that it will meet, so its unlabelled ones go
// through the preparation too, ahead of the others.
class UnlabelledData {
 public:
  UnlabelledData(const LoadedModel& model, const TrainRequest& request, const Listener& listener)
      : to_prepare_(request.data), data_(request.unlabelled) {
    if (!data_ || !model.front_end) return;
    const HeldData& held = held_.emplace(*data_, *model.format, listener);
    pieces_.assign(held.data().pieces.begin(), held.data().pieces.end());
    pieces_.insert(pieces_.end(), to_prepare_.pieces.begin(), to_prepare_.pieces.end());
    to_prepare_.pieces = pieces_;
    to_prepare_.tables = {};
    if (!to_prepare_.ids) return;
    for (const Entry& entry : held.entries()) to_prepare_.ids->lines.emplace(entry.piece.id, 0);
  }

  [[nodiscard]] const Data& to_prepare() const { return to_prepare_; }

  // Returns the labelled part of the prepared data. data() is the rest.
  Data take_own(Data prepared) {
    if (!held_) return prepared;
    std::size_t own = 0;
    for (const Entry& entry : held_->entries()) {
      const bool is_next = own < prepared.pieces.size() &&
                           prepared.pieces[own].id == entry.piece.id &&
                           prepared.pieces[own].file == entry.piece.file;
      own += is_next ? 1 : 0;
    }
    data_ = {.format = prepared.format, .pieces = prepared.pieces.first(own)};
    prepared.pieces = prepared.pieces.subspan(own);
    return prepared;
  }
  [[nodiscard]] const std::optional<Data>& data() const { return data_; }

 private:
  Data to_prepare_;
  std::optional<Data> data_;
  std::optional<HeldData> held_;
  std::vector<DocumentPiece> pieces_;
};

std::vector<WorldRole> weigh_worlds(const std::vector<std::string>& ids, const std::string& path,
                                    const Listener& listener) {
  std::vector<WorldRole> roles(ids.size());
  if (path.empty()) return roles;
  const WorldWeights weights = read_world_weights(path);
  WorldWeights unused = weights;
  for (std::size_t i = 0; i < ids.size(); ++i) {
    if (const auto found = weights.find(ids[i]); found != weights.end())
      roles[i].weight = found->second;
    unused.erase(ids[i]);
  }
  if (unused.size() == weights.size()) {
    throw InputError({path}, "no id in this file is in the training data", Code::no_data);
  }
  if (std::ranges::count(roles, 0, &WorldRole::weight) == std::ssize(roles)) {
    throw InputError({path}, "every training world has the weight 0", Code::no_data);
  }
  if (!unused.empty()) {
    listener.note(Code::not_used,
                  fmt::format("the training data lacks {} of {}, such as '{}'",
                              counted(unused.size(), "id"), path, unused.begin()->first));
  }
  return roles;
}

void add_unlabelled(WorldReader& reader, const Data& data, LoadedModel& model,
                    std::vector<World>& worlds, std::vector<WorldRole>& roles) {
  std::vector<World> more =
      read_training_worlds(reader, data, *model.model, LabelUse::inference).worlds;
  if (more.empty()) throw InputError(Code::no_data, "the unlabelled data holds no worlds");
  for (World& world : more) {
    if (model.front_end) add_learned_constants(model, world);
  }
  std::ranges::move(more, std::back_inserter(worlds));
  roles.resize(worlds.size(), {.is_labelled = false});
}

}  // namespace

TrainingWorlds read_training_worlds(WorldReader& reader, const Data& data, Model& model,
                                    LabelUse labels) {
  // Threads read against a fixed copy while the model's own vocabulary grows, in input order.
  const Vocabulary known = model.vocabulary;
  TrainingWorlds all;
  reader.read<TrainingWorlds>(
      data, labels, known, "read",
      [&](Record& record, TrainingWorlds& batch, Messages&) {
        // A copy is no larger than it needs to be, and leaves the record its memory. The passages
        // of a long document are too large to hold twice.
        const bool is_long =
            model.program.world_unit == WorldUnit::passage && record.worlds().size() > 1;
        for (World& world : record.worlds()) {
          batch.worlds.push_back(world);
          batch.ids.push_back(record.piece.id);
          if (is_long) world = World(model.program, known);
        }
        batch.fingerprints.push_back(reader.format().fingerprint(record));
      },
      [&](TrainingWorlds& batch) {
        for (World& world : batch.worlds) {
          world.move_constants_to(model.vocabulary);
          all.worlds.push_back(std::move(world));
        }
        std::ranges::copy(batch.fingerprints, std::back_inserter(all.fingerprints));
        std::ranges::move(batch.ids, std::back_inserter(all.ids));
        batch = {};
      });
  return all;
}

void check_model_output(const std::string& path) {
  if (path == "-") throw UsageError("a trained model needs a file, such as NAME.kumiko");
  check_output(path);
  // `-o *.pml` is an easy slip, and makes the first formula file the output.
  if (path.ends_with(".pml") || data_format_of_path(path) != nullptr) {
    throw UsageError(fmt::format("'{}' is no name for a trained model; use NAME.kumiko", path));
  }
}

TrainResult train_model(LoadedModel& model, const TrainRequest& request,
                        const TrainListener& listener) {
  if (request.calibrate && (!request.dev || model.format->task() == nullptr)) {
    throw UsageError(option("calibrate") + " needs a corpus, and held-out data from " +
                     option("dev") + " or " + option("dev-ids"));
  }
  TrainingOptions options = settle_learning(model.program(), request.options, request.chosen);
  // A model's default weight to tune waits until there is dev data to tune it on.
  if (!request.dev || request.dev_only_watches) options.tune = request.options.tune;
  const ExtraTables with(request.with, request.data.encoding);
  std::optional<HeldData> dev_data;
  if (request.dev) {
    const DataFormat* format = request.data.format;
    dev_data.emplace(*request.dev, format != nullptr ? *format : *model.format, listener);
  }
  std::optional<Preparation> prepared;
  UnlabelledData unlabelled(model, request, listener);
  prepare_apart(model, unlabelled.to_prepare(), request, dev_data, listener, prepared);
  WorldReader reader(model, prepared->data(), with, listener);
  auto [worlds, ids, fingerprints] =
      read_training_worlds(reader, unlabelled.take_own(prepared->data()), *model.model);
  const LabelShares shares(*model.model, worlds, prepared->data().documents);
  prepared.reset();
  if (worlds.empty()) throw InputError(Code::no_data, "the training data holds no worlds");
  std::vector<WorldRole> roles = weigh_worlds(ids, request.world_weights, listener);
  if (unlabelled.data()) add_unlabelled(reader, *unlabelled.data(), model, worlds, roles);
  std::optional<DevSet> dev;
  if (dev_data && !model.front_end) dev.emplace(reader, *model.model, dev_data->data(), request);
  reader.check_fit();

  std::vector<ScoreSheet> dev_scores;
  TrainingHooks hooks;
  hooks.on_grounded = [&](const GoldReport& gold) {
    listener.grounded(gold);
    for (const Diagnostic& note : describe_gold(model.program(), gold)) listener.message(note);
    for (const Diagnostic& note : shares.notes(gold)) listener.message(note);
  };
  hooks.on_epoch = [&](const EpochReport& epoch) {
    listener.epoch(epoch, epoch.dev_score ? &dev_scores.back() : nullptr);
  };
  // A .mln model is translated for its dev data each time, with the weights that it then has.
  const auto score_dev = [&] {
    return dev ? dev->score()
               : test_model(model, {.data = dev_data->data(), .options = request.options.inference},
                            request.scorer_options);
  };
  if (dev_data) {
    hooks.dev_score = [&] {
      const double score = dev_scores.emplace_back(score_dev()).f();
      return request.dev_only_watches ? static_cast<double>(dev_scores.size()) : score;
    };
  }
  // A task cuts a long document into worlds of its own choosing.
  options.adapts_learner &= reader.format().task() == nullptr;
  options.progress = listener.progress;
  options.inference.absolute_scores = false;

  TrainResult result{.report = train(*model.model, std::move(worlds), options, hooks, roles)};
  for (std::size_t i = 0; request.dev_only_watches && i < result.report.epochs.size(); ++i) {
    if (!result.report.epochs[i].dev_score) continue;
    result.report.epochs[i].dev_score = dev_scores[i].f();
  }
  if (result.report.kept_dev_call) result.dev = dev_scores.at(*result.report.kept_dev_call);
  result.weights = std::ranges::count(model.model->weights.listed, 1);
  model.trained = true;
  model.trained_on.add(fingerprints);
  model.trained_given = model.settings.given;
  model.history = history_of(options, result, reader.format());
  if (request.calibrate && !result.report.interrupted) calibrate(*dev, request, model, result);
  if (dev && !result.report.interrupted) dev->report_shortfalls(listener);
  return result;
}

}  // namespace kumiko
