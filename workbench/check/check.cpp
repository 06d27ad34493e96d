#include "workbench/check/check.h"

#include <fmt/core.h>

#include "formulas/expand.h"
#include "runtime/data/preparation.h"
#include "runtime/data/world_reader.h"
#include "runtime/load_model.h"
#include "runtime/options/learning_options.h"
#include "runtime/task_choice.h"
#include "workbench/check/data_warnings.h"

namespace kumiko {
namespace {

constexpr GroundingOptions kAsInTraining{.training = true};

void check_supply(const LoadedModel& model, const Listener& listener) {
  const std::string lack = model.task == nullptr
                               ? "needs a table in the data; check that with " + option("data")
                               : fmt::format("the task '{}' has no such fact", model.task->name());
  const pml::Diagnostics found =
      diagnose_unsupplied(model.program(), unsupplied_predicates(model.program()), lack);
  if (model.task != nullptr) found.throw_if_any();
  for (const Diagnostic& warning : found.sorted(Severity::warning)) listener.message(warning);
}

}  // namespace

void check_without_data(const LoadedModel& model, const Listener& listener, bool has_new_formulas) {
  (void)settle_learning(model.program(), {}, {});
  if (has_new_formulas) check_supply(model, listener);
  warn_about_formulas(model, listener);
  for (const Diagnostic& warning : growth_warnings(CompiledModel(*model.model, kAsInTraining)))
    listener.message(warning);
}

CheckResult check_model(const ModelRequest& request, const Data& data,
                        const std::vector<std::string>& with, const Listener& listener) {
  CheckResult result{open_model(request, data.format, listener)};
  LoadedModel& model = result.model;
  if (model.front_end) {  // Translating it finds all that can be found without grounding.
    if (!with.empty()) throw UsageError(option("with") + " does not apply to a .mln model");
    Data evidence = data;
    model = model.front_end->translate(model, evidence, {Aim::checking}, listener);
    return result;
  }
  if (data.files.empty() && data.documents.empty()) {
    const DataFormat* likely =
        data.format == nullptr && !model.trained ? likely_format(model.program(), model) : nullptr;
    if (likely != nullptr) model = load_model(request, likely);
    check_without_data(model, listener, !model.trained || request.files.size() > 1);
    return result;
  }
  (void)settle_learning(model.program(), {}, {});
  warn_about_formulas(model, listener);
  const ExtraTables extra(with, data.encoding);
  const Preparation prepared(model, data, listener);
  WorldReader reader(model, prepared.data(), extra, listener);
  const CompiledModel compiled(*model.model, kAsInTraining);
  DataSurvey survey(compiled);
  struct Batch {
    std::optional<GroundingCounter> counter;
    std::optional<DataSurvey> survey;
  };
  reader.read<Batch>(
      prepared.data(), LabelUse::training, model.model->vocabulary, "read",
      [&](const Record& record, Batch& batch, Messages&) {
        if (!batch.counter) batch.counter.emplace(compiled);
        if (!batch.survey) batch.survey.emplace(compiled);
        for (const World& world : record.worlds()) batch.survey->add(world, *batch.counter);
      },
      [&](Batch& batch) {
        if (batch.survey) survey.add(*batch.survey);
        batch.survey.reset();
      });
  reader.check_fit();
  for (const Diagnostic& warning : survey.warnings()) listener.message(warning);
  result.worlds = reader.worlds_read();
  return result;
}

std::string expand_model(const LoadedModel& model) {
  if (model.front_end) throw UsageError(option("expand") + " does not apply to a .mln model");
  return expand(model.program(), model.without);
}

}  // namespace kumiko
