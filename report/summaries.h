#pragma once

// The results of commands as tables, and as lines that are said on the way.

#include <string>
#include <vector>

#include "report/table.h"
#include "workbench/check/check.h"
#include "workbench/demo.h"
#include "workbench/frames.h"
#include "workbench/infer.h"
#include "workbench/train.h"

namespace kumiko {

[[nodiscard]] ReportTable score_table(const ScoreSheet& scores, std::string title);

[[nodiscard]] ReportTable gold_table(const Program& program, const GoldReport& gold);

[[nodiscard]] std::string describe_epoch(const EpochReport& epoch, const ScoreSheet* dev);
[[nodiscard]] ReportTable epoch_table(const TrainingReport& report);
[[nodiscard]] ReportTable training_table(const TrainResult& result);
// That table, and then those of the gold data, the epochs and any dev scores.
[[nodiscard]] std::vector<ReportTable> training_tables(const Program& program,
                                                       const TrainResult& result);

[[nodiscard]] ReportTable inference_table(const InferSummary& summary);

// The costliest formulas first.
[[nodiscard]] ReportTable profile_table(const Program& program, const Profile& profile);

// What `check` says of a model, without and with its data.
[[nodiscard]] ReportTable outline_table(const LoadedModel& model);
[[nodiscard]] ReportTable check_table(const CheckResult& result);

// Laid out as table 1 of Sasano and Kurohashi.
[[nodiscard]] std::vector<ReportTable> frames_tables(const std::vector<ShownFrames>& shown);

[[nodiscard]] std::vector<ReportTable> demo_tables(const DemoResult& demo);

}  // namespace kumiko
