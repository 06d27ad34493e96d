#pragma once

// The results of commands as tables, and as lines that are said on the way.

#include <string>
#include <vector>

#include "workbench/check.h"
#include "workbench/demo.h"
#include "workbench/infer.h"
#include "workbench/report/table.h"
#include "workbench/train.h"

namespace kumiko {

[[nodiscard]] ReportTable score_table(const ScoreSheet& scores, std::string title);

// How often the gold data lies outside the domain or breaks a hard formula.
[[nodiscard]] std::vector<std::string> describe_gold(const Program& program,
                                                     const GoldReport& gold);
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

[[nodiscard]] ReportTable check_table(const CheckResult& result);

[[nodiscard]] std::vector<ReportTable> demo_tables(const DemoResult& demo);

}  // namespace kumiko
