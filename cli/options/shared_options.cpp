#include "cli/options/shared_options.h"

#include "formulas/alchemy/dialect.h"
#include "models/shipped.h"
#include "runtime/data/data_format.h"
#include "runtime/find_data.h"
#include "runtime/formats/registry.h"
#include "runtime/options/ranges.h"

namespace kumiko {
namespace {

void declare_named(Options& options, const std::vector<TaskOption>& offered, NamedValues& values) {
  for (const TaskOption& option : offered) {
    options.add("--" + option.name, "VALUE", option.description,
                [&values, name = option.name](const std::string& value) { values[name] = value; });
  }
}

void declare_mln(Options& options, MlnSettings& mln) {
  options.group("Other systems' models (.mln)");
  options.texts("--query", "LIST|FILE", mln.queries,
                "Predicates or atoms (default for tuffy, rockit and pracmln: all without '*'); or "
                "a formula whose probability is wanted, also for a .pml model");
  options
      .text("--dialect", "NAME", mln.dialect,
            "Whose meaning the files have (default: told from their syntax)")
      .choices.assign(mln::kDialectNames.begin(), mln::kDialectNames.end());
  options.list("--closed", mln.closed, "Predicates whose unlisted atoms are false");
  options.list("--open", mln.open, "Predicates whose unlisted atoms are unknown");
}

}  // namespace

Option& Inputs::declare_model(Options& options) {
  std::string shipped;
  for (const ShippedModel& known : shipped_models()) {
    shipped.append(shipped.empty() ? "" : ", ").append(known.name);
  }
  options.group("Model");
  Option& files = options.texts(
      "MODEL", "FILE", model.files,
      "Formula files, in order. The first may be a trained model or a shipped one: " + shipped);
  files.greedy = true;
  options.text("--weights", "FILE", model.weights, "Weights as text");
  options.texts("--global", "FILE", model.globals, "Atoms that hold in every world");
  options.list("--without", model.without, "Leave out the formulas of these names");
  options.list("--given", model.settings.given,
               "Gold labels that the model may read; the same in train and infer");
  declare_task_options(options, model.settings.options);
  declare_mln(options, model.mln);
  return files;
}

void Inputs::declare_hidden_labels(Options& options) {
  options.flag("--hide-labels", model.mln.hide_labels,
               "Leave out the data's atoms of the query's predicates, as scoring does");
}

Option& Inputs::declare_data(Options& options) {
  options.group("Data");
  Option& paths =
      options.texts("--data", "PATH", data.paths, "Files, folders, or - for standard input");
  paths.greedy = true;
  declare_reading(options, data);
  options.texts("--with", "FILE", with, "Further tables, for the worlds of the same names");
  return paths;
}

void declare_reading(Options& options, DataRequest& data) {
  declare_selection(options, data);
  declare_encoding(options, data);
  options.flag("--separate-worlds", data.separate_worlds,
               "Each .db file is a world of its own (default: all are one)");
}

void declare_selection(Options& options, DataRequest& data) {
  options.text("--ids", "FILE", data.ids, "Take only these documents or worlds, one id a line");
  Option& format =
      options.text("--format", "NAME", data.format, "If the extension does not say it");
  for (const DataFormat* known : data_formats()) format.choices.emplace_back(known->name());
}

void declare_encoding(Options& options, DataRequest& data) {
  options.text("--encoding", "NAME", data.encoding, "Of the data, such as EUC-JP (default: UTF-8)");
}

void declare_inference(Options& options, InferenceOptions& inference) {
  options.group("Solving");
  options.choice(kSolverChoices, inference.solver.choice,
                 "auto searches small components itself; both are exact");
  options.choice(kInferenceChoices, inference.mode, "When global formulas are grounded");
  options.add("--time-limit", "SECONDS",
              "For each world (default: a limit on work, not on the clock)",
              [&inference](const std::string& given) {
                inference.solver.time_limit = kTimeLimitRange.parse(given);
              });
}

void declare_task_options(Options& options, NamedValues& values) {
  declare_named(options, all_task_options(), values);
}

void declare_scorer(Options& options, NamedValues& values) {
  options.group("Scoring");
  declare_named(options, all_scorer_options(), values);
}

void declare_extras(Options& options, InferRequest& request) {
  InferenceOptions& inference = request.options;
  options.flag("--marginals", inference.marginals, "Give each hidden atom its probability");
  options.integer(kSamplesRange, inference.samples, "Draw so many whole answers from the model");
  options.add("--standard-error", "E",
              "Where probabilities are sampled, go on until none has a larger one (default: 0.01)",
              [&inference](const std::string& given) {
                inference.sampling.standard_error = kStandardErrorRange.parse(given);
              });
  options.seed("--seed", inference.sampling.seed, "For sampling");
  options.flag("--margins", inference.margins,
               "Give each true atom the score that is lost without it");
  options.integer(kBestRange, inference.best, "Give so many best answers");
  options.add("--min-confidence", "P",
              "Give each argument its confidence, and leave out those below P; 0 keeps all",
              [&request](const std::string& given) {
                request.min_confidence = kMinConfidenceRange.parse(given);
              });
}

void declare_threads(Options& options, int& threads) {
  options.integer(kThreadsRange, threads, "Default: one for each core");
}

void declare_frames_memory(Options& options, int& megabytes) {
  options.integer(kMemoryRange, megabytes,
                  "Megabytes of counts to hold; more go through temporary files");
}

}  // namespace kumiko
