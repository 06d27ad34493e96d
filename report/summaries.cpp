#include "report/summaries.h"

#include <fmt/core.h>

#include <numeric>

#include "runtime/model/names.h"

namespace kumiko {
namespace {

using Cell = ReportTable::Cell;

ReportTable summary_table(const FrontEnd::Summary& summary) {
  ReportTable table{.title = "No mistakes",
                    .columns = {{"predicate"}, {"world"}, {"listed atoms"}},
                    .notes = {{"dialect", summary.dialect},
                              {"formulas", whole(summary.formulas)},
                              {"without a weight", whole(summary.without_weight)}}};
  for (const auto& [name, world, listed_atoms] : summary.predicates) {
    table.rows.push_back({name, world, whole(listed_atoms)});
  }
  return table;
}

}  // namespace

ReportTable score_table(const ScoreSheet& scores, std::string title) {
  const bool by_category = std::ranges::any_of(scores.measures, [&](const Measure& measure) {
    return measure.category != scores.measures[0].category;
  });
  ReportTable table{
      .title = std::move(title),
      .columns = {{"label"}, {"category"}, {"correct"}, {"system"}, {"gold"}, {"P"}, {"R"}, {"F"}},
      .notes = {{"documents", whole(scores.by_document.size())}}};
  if (scores.seen) table.notes.emplace_back("seen in training", whole(*scores.seen));
  table.notes.insert(table.notes.end(), scores.settings.begin(), scores.settings.end());
  for (std::size_t i = 0; i < scores.measures.size(); ++i) {
    const Tally& tally = scores.total[i];
    table.rows.push_back({scores.measures[i].label, scores.measures[i].category, tally.correct,
                          tally.system, tally.gold, 100 * tally.precision(), 100 * tally.recall(),
                          100 * tally.f()});
    if (!by_category) table.rows.back().erase(table.rows.back().begin() + 1);
  }
  if (!by_category) table.columns.erase(table.columns.begin() + 1);
  return table;
}

ReportTable gold_table(const Program& program, const GoldReport& gold) {
  ReportTable table{.title = "Gold data", .columns = {{"fault"}, {"name"}, {"count"}, {"of"}}};
  for (PredicateId id = 0; id < gold.predicates.size(); ++id) {
    if (program.predicates[id].kind != PredicateKind::hidden) continue;
    table.rows.push_back({"atoms outside the domain", program.predicates[id].name,
                          whole(gold.predicates[id].outside_domain),
                          whole(gold.predicates[id].atoms)});
  }
  for (FactorId id = 0; id < gold.broken.size(); ++id) {
    if (program.factors[id].kind != Factor::Kind::hard) continue;
    table.rows.push_back({"worlds that break", describe(program, program.factors[id]),
                          whole(gold.broken[id]), whole(gold.worlds)});
  }
  return table;
}

std::string describe_epoch(const EpochReport& epoch, const ScoreSheet* dev) {
  std::string line = fmt::format("epoch {}: loss {:.10g}, {}", epoch.epoch, epoch.loss,
                                 counted(epoch.updates, "update"));
  if (epoch.round > 0) line.insert(0, fmt::format("round {}, ", epoch.round));
  if (epoch.unsolved_worlds > 0) {
    line += fmt::format(", {} without an answer", counted(epoch.unsolved_worlds, "world"));
  }
  if (dev == nullptr) return line;
  std::string parts;
  for (std::size_t i = 0; i < dev->measures.size(); ++i) {
    if (i == dev->headline || dev->measures[i].category != dev->measures[dev->headline].category) {
      continue;
    }
    parts += fmt::format("{}{} {:.1f}", parts.empty() ? "" : ", ", dev->measures[i].label,
                         100 * dev->total[i].f());
  }
  return fmt::format("{}, dev F {:.1f} ({})", line, 100 * dev->f(), parts);
}

ReportTable epoch_table(const TrainingReport& report) {
  ReportTable table{.title = "Epochs",
                    .columns = {{"epoch"}, {"loss"}, {"updates"}, {"without answer"}, {"dev F"}}};
  for (const EpochReport& epoch : report.epochs) {
    table.rows.push_back({whole(epoch.epoch), epoch.loss, whole(epoch.updates),
                          whole(epoch.unsolved_worlds),
                          epoch.dev_score ? Cell(100 * *epoch.dev_score) : Cell()});
  }
  return table;
}

ReportTable training_table(const TrainResult& result) {
  ReportTable table{.title = "Trained",
                    .notes = {{"worlds", whole(result.report.gold.worlds)},
                              {"weights", whole(result.weights)},
                              {"kept epoch", whole(result.report.kept_epoch)}}};
  const TrainingReport& report = result.report;
  if (report.learner == Learner::lbfgs) {
    table.notes.emplace_back("worlds by exact likelihood", whole(report.forms.exact));
    table.notes.emplace_back("worlds by pseudo-likelihood", whole(report.forms.pseudo));
  }
  if (report.unlabelled_worlds > 0) {
    table.notes.emplace_back("unlabelled worlds", whole(report.unlabelled_worlds));
  }
  for (const auto& [name, before, after] : report.tuned) {
    table.notes.emplace_back("tuned " + name, fmt::format("from {:.4g} to {:.4g}", before, after));
  }
  if (const std::optional<Unpruned> before = report.unpruned) {
    table.notes.emplace_back("weights before pruning", whole(before->weights));
    if (before->dev_score)
      table.notes.emplace_back("dev F before pruning", 100 * *before->dev_score);
  }
  if (result.dev) table.notes.emplace_back("dev F", 100 * result.dev->f());
  return table;
}

std::vector<ReportTable> training_tables(const Program& program, const TrainResult& result) {
  std::vector<ReportTable> tables{training_table(result), gold_table(program, result.report.gold),
                                  epoch_table(result.report)};
  if (result.dev) tables.push_back(score_table(*result.dev, "Dev scores"));
  return tables;
}

ReportTable inference_table(const InferSummary& summary) {
  return {.title = "Solved",
          .notes = {{"worlds", whole(summary.worlds)},
                    {"limit reached", whole(summary.limit_reached)},
                    {"without an answer", whole(summary.without_answer)}}};
}

ReportTable profile_table(const Program& program, const Profile& profile) {
  const double worlds = std::max(1.0, static_cast<double>(profile.worlds));
  ReportTable table{.title = "Profile",
                    .columns = {{"formula"}, {"groundings"}, {"rows"}, {"ms"}},
                    .notes = {{"worlds", whole(profile.worlds)},
                              {"rounds a world", static_cast<double>(profile.rounds) / worlds},
                              {"most rounds", whole(profile.most_rounds)},
                              {"defines and domains, ms", 1000 * profile.fact_seconds},
                              {"solver, ms", 1000 * profile.solver_seconds}}};
  std::vector<FactorId> order(profile.factors.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, std::greater(),
                           [&](FactorId id) { return profile.factors[id].seconds; });
  for (const FactorId id : order) {
    const Profile::FactorCost& cost = profile.factors[id];
    table.rows.push_back({describe(program, program.factors[id]), whole(cost.groundings),
                          whole(cost.rows), 1000 * cost.seconds});
  }
  return table;
}

ReportTable outline_table(const LoadedModel& model) {
  if (model.front_end) return summary_table(model.front_end->summary());
  const Program& program = model.program();
  std::vector<std::string> hidden;
  for (const Predicate& predicate : program.predicates) {
    if (predicate.kind == PredicateKind::hidden) hidden.push_back(predicate.name);
  }
  const auto factors = [&](Factor::Kind kind) {
    return whole(std::ranges::count(program.factors, kind, &Factor::kind));
  };
  ReportTable table{.title = "No errors",
                    .notes = {{"hidden", join_names(hidden)},
                              {"weighted formulas", factors(Factor::Kind::weighted)},
                              {"hard formulas", factors(Factor::Kind::hard)}}};
  if (model.task != nullptr) {
    table.notes.emplace_back("task", std::string(model.task->name()));
  }
  if (!model.trained_given.empty()) {
    table.notes.emplace_back("given", join_names(model.trained_given));
  }
  for (const auto& [name, value] : model.history) {
    table.notes.emplace_back("training " + name, value);
  }
  return table;
}

ReportTable check_table(const CheckResult& result) {
  ReportTable table = outline_table(result.model);
  if (result.worlds && !result.model.front_end) {
    table.notes.emplace_back("worlds", whole(*result.worlds));
  }
  return table;
}

std::vector<ReportTable> frames_tables(const std::vector<ShownFrames>& shown) {
  std::vector<ReportTable> tables;
  for (const auto& [predicate, slots] : shown) {
    ReportTable& table = tables.emplace_back(ReportTable{
        predicate,
        {{"frame"}, {"uses", 0}, {"case"}, {"filled", 2}, {"examples"}, {"generalised"}}});
    for (const ShownFrames::Slot& slot : slots) {
      table.rows.push_back({whole(slot.frame), slot.uses, slot.case_name, slot.fill_probability,
                            slot.examples, slot.generalised});
    }
  }
  return tables;
}

std::vector<ReportTable> demo_tables(const DemoResult& demo) {
  std::vector<ReportTable> tables;
  for (const DemoResult::Example& example : demo.examples) {
    ReportTable& table = tables.emplace_back(
        ReportTable{.title = example.sentence, .columns = {{"by"}, {"predicate ← arguments"}}});
    for (std::size_t i = 0; i < example.analyses.size(); ++i) {
      const std::string by = i < demo.systems.size() ? demo.systems[i].name : "the labels";
      if (example.analyses[i].empty()) table.rows.push_back({by, "(none)"});
      for (const std::string& line : example.analyses[i]) table.rows.push_back({by, line});
    }
  }
  ReportTable& scores = tables.emplace_back(ReportTable{
      .title =
          "Scores on " + counted(demo.systems[0].scores.by_document.size(), "held-out document"),
      .columns = {{"model"}, {"P"}, {"R"}, {"F"}}});
  for (const DemoResult::System& system : demo.systems) {
    const Tally& all = system.scores.total[system.scores.headline];
    scores.rows.push_back({system.name, 100 * all.precision(), 100 * all.recall(), 100 * all.f()});
  }
  return tables;
}

}  // namespace kumiko
