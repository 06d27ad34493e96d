#include "workbench/experiment/reproduce.h"

#include <fmt/core.h>

#include <filesystem>

#include "base/input_file.h"
#include "models/japanese/kept_predicates.h"
#include "models/shipped.h"
#include "runtime/formats/registry.h"
#include "workbench/compare/division.h"
#include "workbench/compare/systems.h"
#include "workbench/corpora.h"
#include "workbench/experiment/published_splits.h"

namespace kumiko {
namespace {

Section read_file(const std::string& name) {
  if (const auto shipped =
          find_shipped(fmt::format("{}experiments/{}.toml", kShippedPrefix, name))) {
    return read_sections(shipped->text, shipped->name);
  }
  std::error_code unreadable;
  if (std::filesystem::is_directory(name, unreadable)) {
    const std::string path = std::filesystem::path(name) / "experiment.toml";
    return read_sections(read_text(path), path);
  }
  if (!std::filesystem::exists(name, unreadable)) {
    for (const PublicCorpus& corpus : public_corpora()) {
      if (corpus.name != name || corpus.sources.empty()) continue;
      throw UsageError(
          fmt::format("there is no folder '{0}'; `kumiko corpus get {0}` makes it", name));
    }
    throw UsageError(fmt::format("'{}' is neither a file nor a shipped experiment, which {} lists",
                                 name, option("help")));
  }
  return read_sections(read_text(name), name);
}

void override_file(const ReproduceRequest& request, CompareRequest& comparison) {
  if (!request.encoding.empty()) comparison.data.encoding = request.encoding;
  if (request.folds > 0) comparison.folds = request.folds;
  comparison.ablate &= request.ablations;
  for (SystemRequest& system : comparison.systems) {
    system.treatment.passes = request.passes;
    if (!request.seed) continue;
    system.treatment.options.seed = *request.seed;
    system.treatment.chosen.insert("seed");
  }
  SystemRequest& first = comparison.systems[0];
  if (request.starts > 1) {
    first.treatment.options.likelihood.starts = request.starts;
    first.treatment.chosen.insert("starts");
  }
  // A paper's measure may look words up, and must then read what the models read.
  if (!comparison.scorer_options.contains("measure")) return;
  for (const auto& [name, value] : first.model.settings.options) {
    if (name == "word-list" || name == "juman-dic") comparison.scorer_options[name] = value;
  }
}

// Owns what the plan of an experiment's data refers to.
class ExperimentData {
 public:
  DataPlan plan(const ReproduceRequest& request, const Experiment& experiment,
                const Listener& listener) {
    const CompareRequest& comparison = experiment.comparison;
    if (comparison.data.paths.empty()) {
      const DataFormat& format = data_format_named(format_of_corpus(request.corpus));
      return published_splits(
          {request.corpus, comparison.data.encoding, request.on_dev, comparison.folds > 0},
          *as_kept(&format, experiment.kept_predicates), documents_, listener);
    }
    DataPlan plan = plan_data(comparison);
    if (request.on_dev) {
      if (!plan.dev || comparison.folds > 0) {
        throw UsageError("an experiment needs dev or dev-ids, and no folds, for " + option("dev"));
      }
      plan = {.train = plan.train.value_or(plan.test), .test = *plan.dev, .dev_is_test = true};
    }
    const DataFormat* plain = plan.test.format;
    plan.test.format = as_kept(plain, experiment.kept_predicates);
    for (std::optional<Data>* part : {&plan.train, &plan.dev}) {
      if (*part && (*part)->format == plain) (*part)->format = plan.test.format;
    }
    return plan;
  }

 private:
  const DataFormat* as_kept(const DataFormat* format, const PlacedName& kept) try {
    if (kept.name.empty()) return format;
    const DocumentFormat* documents =
        format != nullptr ? find_document_format(format->name()) : nullptr;
    if (documents == nullptr || documents->language != Language::japanese) {
      throw UsageError("this is only for Japanese corpora");
    }
    reduced_ = japanese::keeping_predicates(*documents, kept.name);
    format_ = make_document_format(reduced_);
    return format_.get();
  } catch (const UsageError& error) {
    rethrow_at(kept.place, error);
  }

  DocumentFormat reduced_{};
  std::unique_ptr<DataFormat> format_;
  std::vector<Document> documents_;
};

}  // namespace

Reproduction reproduce(const ReproduceRequest& request, const Listener& listener) {
  const Section file = read_file(request.experiment);
  ExperimentContext context{request.corpus, "", request.task_options, request.ablations};
  if (!names_its_data(file) && !request.corpus.empty())
    context.format = format_of_corpus(request.corpus);
  Experiment experiment = read_experiment(file, context);
  CompareRequest& comparison = experiment.comparison;
  if (comparison.data.paths.empty() && request.corpus.empty()) {
    throw UsageError(
        fmt::format("{} names no data, so it needs {}", request.experiment, option("corpus")));
  }
  override_file(request, comparison);
  ExperimentData data;
  comparison.plan = data.plan(request, experiment, listener);

  Reproduction result{request, experiment.title, experiment.notes, compare(comparison, listener)};
  for (const TableRequest& table : experiment.tables) {
    result.tables.push_back(figures_for(table, result.comparison));
  }
  return result;
}

}  // namespace kumiko
