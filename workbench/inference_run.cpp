#include "workbench/inference_run.h"

#include <fmt/core.h>

#include "engine/world/watch.h"
#include "runtime/formats/answers.h"
#include "runtime/model/names.h"

namespace kumiko {
namespace {

void refuse_other_given(const LoadedModel& model) {
  if (!model.trained || model.settings.given == model.trained_given) return;
  throw UsageError(
      model.trained_given.empty()
          ? "this model was trained without " + option("given") + ", so it must run without it"
          : fmt::format("this model was trained with {} {}, so it must run with just that",
                        option("given"), join_names(model.trained_given)));
}

// Nothing unless the request needs one.
std::optional<Calibration> calibration_for(const InferRequest& request, const LoadedModel& model,
                                           const DataFormat& format) {
  if (!request.min_confidence) return std::nullopt;
  if (format.task() == nullptr) {
    throw UsageError("confidences are for corpora; for plain atoms, use " + option("marginals") +
                     " or " + option("margins"));
  }
  if (request.options.marginals) return std::nullopt;
  const std::optional<Calibration> calibration = Calibration::from_history(model.history);
  if (!calibration) {
    throw UsageError(
        "this model has no confidences for its present formulas and weights; train it with " +
        option("calibrate") + " and dev data");
  }
  return calibration;
}

}  // namespace

InferenceRun::InferenceRun(const Runtime& runtime, const InferRequest& request, LabelUse labels,
                           const Listener& listener)
    : given_(runtime.for_data(request.data.format)),
      fitted_(given_.model(), request.data,
              {labels == LabelUse::inference ? Aim::inference : Aim::scoring}, listener),
      translated_(&fitted_.model() == &given_.model() ? nullptr
                                                      : std::make_unique<Runtime>(fitted_.model())),
      runtime_(translated_ ? *translated_ : given_),
      labels_(labels),
      request_(request),
      with_(request.with, request.data.encoding),
      reader_(model(), fitted_.data(), with_, listener,
              [this](const DataFormat& format) -> const Codec& { return runtime_.codec(format); }),
      calibration_(calibration_for(request, model(), reader_.format())) {
  refuse_other_given(model());
}

std::vector<Diagnostic> InferenceRun::solve_one(Record& record) const {
  InferSummary summary;
  return solve_record({runtime_, options(true)}, record, summary);
}

InferenceOptions InferenceRun::options(bool absolute_scores) const {
  InferenceOptions options = request_.options;
  options.absolute_scores = absolute_scores;
  options.shows_best = shows_best_;
  options.margins |= calibration_.has_value();
  return options;
}

std::vector<Diagnostic> InferenceRun::solve_record(const Runtime::Plans& plans, Record& record,
                                                   InferSummary& summary) const {
  // Concluding a .mln model's world solves it once more, and that must keep to the same limits.
  const SolverOptions& limits = request_.options.solver;
  std::optional<Watch> watch;
  if (model().front_end) watch.emplace(limits.time_limit, limits.interruption);
  reader_.solve(plans.inference(), record);
  if (request_.min_confidence) keep_confident(record);
  std::vector<Diagnostic> shortfalls;
  for (std::size_t i = 0; i < record.worlds().size(); ++i) {
    const Answer& answer = record.answers()[i];
    if (answer.summation && answer.summation->precision != Precision::exact) {
      ++summary.sampled;
      summary.largest_error = std::max(summary.largest_error, answer.summation->largest_error);
    }
    if (std::optional<Diagnostic> warning = describe_imprecision(record.worlds()[i], answer)) {
      shortfalls.push_back(std::move(*warning));
    }
    if (answer.status < (shows_best_ ? Status::limit_reached : Status::unsolved)) continue;
    ++(has_answer(answer.status) ? summary.limit_reached : summary.without_answer);
    shortfalls.push_back(describe_shortfall(record.worlds()[i], answer));
  }
  return shortfalls;
}

void InferenceRun::keep_confident(Record& record) const {
  if (calibration_) calibration_->apply(record.document(), record.analysis);
  drop_less_confident(record.analysis, *request_.min_confidence);
  if (request_.options.margins) return;
  for (Answer& answer : record.answers()) answer.margins.clear();
}

}  // namespace kumiko
