#pragma once

// The one loop that solves data: for `infer`, for scoring, for scripts and for Python.

#include <algorithm>
#include <optional>
#include <utility>

#include "runtime/data/fitted_model.h"
#include "runtime/data/world_reader.h"
#include "runtime/model/confidence.h"
#include "workbench/infer.h"

namespace kumiko {

// Its arguments must outlive it. It throws InputError and UsageError.
class InferenceRun {
 public:
  InferenceRun(const Runtime& runtime, const InferRequest& request, LabelUse labels,
               const Listener& listener);

  // Calls work(const Record&, State&) in parallel, and finish(State&) in input order.
  template <class State, class Work, class Finish>
  InferSummary solve(bool absolute_scores, Work&& work, Finish&& finish) {
    struct Batch {
      State state;
      InferSummary summary;
    };
    const Runtime::Plans plans(runtime_, options(absolute_scores));
    InferSummary total;
    reader_.read<Batch>(
        fitted_.data(), labels_, model().model->vocabulary, "solved",
        [&](Record& record, Batch& batch, Messages& messages) {
          for (Diagnostic& shortfall : solve_record(plans, record, batch.summary)) {
            messages.add(std::move(shortfall));
          }
          work(record, batch.state);
        },
        [&](Batch& batch) {
          total.limit_reached += std::exchange(batch.summary.limit_reached, 0);
          total.without_answer += std::exchange(batch.summary.without_answer, 0);
          total.sampled += std::exchange(batch.summary.sampled, 0);
          total.largest_error = std::max(total.largest_error, batch.summary.largest_error);
          finish(batch.state);
        });
    reader_.check_fit();
    total.worlds = reader_.worlds_read();
    if (request_.options.profile) total.profile = plans.inference().profile();
    return total;
  }

  // For an output that has only probabilities. The best answer then gets little work.
  void leave_out_best() { shows_best_ = false; }

  // For a record that the caller has filled. Returns the message for each of its worlds that has no
  // proven best answer.
  [[nodiscard]] std::vector<Diagnostic> solve_one(Record& record) const;

  // As compiled for the data.
  [[nodiscard]] const LoadedModel& model() const { return runtime_.model(); }
  [[nodiscard]] const DataFormat& format() const { return reader_.format(); }
  [[nodiscard]] const Codec& codec() const { return reader_.codec(); }

 private:
  [[nodiscard]] InferenceOptions options(bool absolute_scores) const;
  std::vector<Diagnostic> solve_record(const Runtime::Plans& plans, Record& record,
                                       InferSummary& summary) const;
  void keep_confident(Record& record) const;

  const Runtime& given_;
  FittedModel fitted_;
  std::unique_ptr<const Runtime> translated_;  // For a model that depends on this job's data.
  const Runtime& runtime_;
  LabelUse labels_;
  const InferRequest& request_;
  ExtraTables with_;
  WorldReader reader_;
  std::optional<Calibration> calibration_;
  bool shows_best_ = true;
};

}  // namespace kumiko
