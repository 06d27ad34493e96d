#include "report/comparison.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <numeric>

#include "runtime/model/names.h"
#include "runtime/scoring/bootstrap.h"

namespace kumiko {
namespace {

using Cell = ReportTable::Cell;
using Sheet = ScoreSheet ComparedSystem::*;
using Systems = std::vector<ComparedSystem>;

void add_score_columns(ReportTable& table) {
  table.columns.insert(table.columns.end(), {{"P"},
                                             {"R"},
                                             {"F", 2},
                                             {"difference", 2, true},
                                             {"95% from", 2, true},
                                             {"to", 2, true},
                                             {"p", 3}});
}

void add_scores(const Tally& tally, const FDifference* difference, std::vector<Cell>& row) {
  row.insert(row.end(), {100 * tally.precision(), 100 * tally.recall(), 100 * tally.f()});
  if (difference == nullptr) return row.resize(row.size() + 4);
  row.insert(row.end(), {100 * difference->value, 100 * difference->low, 100 * difference->high,
                         difference->p});
}

ReportTable detail_table(const Systems& systems, Sheet sheet, ReportTable table,
                         const std::vector<std::size_t>& measures) {
  table.columns.push_back({"system"});
  add_score_columns(table);
  std::vector<std::vector<FDifference>> differences;
  const auto has_sheet = [&](const ComparedSystem& system) {
    return !(system.*sheet).total.empty();
  };
  for (const ComparedSystem& system : systems) {
    differences.push_back(
        system.against && has_sheet(system) && has_sheet(systems[*system.against])
            ? paired_bootstrap(systems[*system.against].*sheet, system.*sheet, measures)
            : std::vector<FDifference>());
  }
  for (std::size_t i = 0; i < measures.size(); ++i) {
    const auto counts = [&](std::size_t system) {
      return has_sheet(systems[system]) && (systems[system].*sheet).total[measures[i]] != Tally{};
    };
    for (std::size_t system = 0; system < systems.size(); ++system) {
      if (!counts(system)) continue;
      const ScoreSheet& scores = systems[system].*sheet;
      const Measure& measure = scores.measures[measures[i]];
      const std::optional<std::size_t> against = systems[system].against;
      table.rows.push_back({measure.label, measure.category, systems[system].name});
      add_scores(scores.total[measures[i]],
                 against && counts(*against) ? &differences[system][i] : nullptr,
                 table.rows.back());
    }
  }
  drop_idle_columns(table);
  return table;
}

ReportTable measure_table(const Comparison& comparison, bool all_measures) {
  const ScoreSheet& sheet = comparison.systems[0].scores;
  const Measure& headline = sheet.measures[sheet.headline];
  std::vector<std::size_t> shown;
  for (std::size_t i = 0; i < sheet.measures.size(); ++i) {
    const Measure& measure = sheet.measures[i];
    const bool is_total = measure.label == headline.label || measure.category == headline.category;
    if (i != sheet.headline && (all_measures || is_total)) shown.push_back(i);
  }
  ReportTable table{.title = "By label", .columns = {{"label"}, {"category"}}};
  if (!comparison.of_documents()) table = {"By predicate", {{"predicate"}, {"role"}}};
  return detail_table(comparison.systems, &ComparedSystem::scores, table, shown);
}

ReportTable balance_table(const Comparison& comparison, bool all_measures) {
  const ScoreSheet& sheet = comparison.systems[0].scores;
  const bool by_predicate = !comparison.of_documents() && sheet.measures.size() > 2;
  std::vector<std::size_t> shown;
  for (std::size_t i = 0; i < sheet.measures.size(); ++i) {
    const bool is_total = sheet.measures[i].label == sheet.measures[sheet.headline].label;
    if (i != sheet.headline && (all_measures || by_predicate || is_total)) shown.push_back(i);
  }
  shown.push_back(sheet.headline);
  const ReportTable table{"With precision and recall balanced",
                          {{comparison.of_documents() ? "label" : "predicate"}, {"category"}},
                          {},
                          {{"tuned on", balance_source(comparison)}}};
  return detail_table(comparison.systems, &ComparedSystem::balanced_scores, table, shown);
}

ReportTable atom_table(const Comparison& comparison) {
  std::vector<std::size_t> shown(comparison.systems[0].atom_scores.measures.size());
  std::iota(shown.begin(), shown.end(), 0);
  const ReportTable table{
      comparison.of_documents() ? "By hidden predicate, atom for atom" : "By role",
      {{"predicate"}, {"role"}}};
  return detail_table(comparison.systems, &ComparedSystem::atom_scores, table, shown);
}

ReportTable time_table(const Comparison& comparison) {
  const auto cell = [](std::optional<double> seconds) { return seconds ? Cell(*seconds) : Cell(); };
  ReportTable table{.title = "Seconds",
                    .columns = {{"system"}, {"training"}, {"testing"}},
                    .notes = {{"in all", comparison.seconds}}};
  for (const ComparedSystem& system : comparison.systems) {
    if (!system.testing_seconds) continue;
    table.rows.push_back({system.name, cell(system.training_seconds), *system.testing_seconds});
  }
  drop_idle_columns(table);
  return table;
}

// The standard deviation of a sample, in percent.
Cell deviation_of(const std::vector<double>& values) {
  if (values.size() < 2) return {};
  const auto count = static_cast<double>(values.size());
  const double mean = std::accumulate(values.begin(), values.end(), 0.0) / count;
  double squares = 0;
  for (const double value : values) squares += (value - mean) * (value - mean);
  return 100 * std::sqrt(squares / (count - 1));
}

ReportTable summary_table(const Comparison& comparison) {
  const Systems& systems = comparison.systems;
  const ScoreSheet& first = systems[0].scores;
  const std::string_view noun = comparison.noun;
  ReportTable table{.title = "Scores on " + counted(first.by_document.size(), noun),
                    .columns = {{"system"}},
                    .notes = {first.settings.begin(), first.settings.end()}};
  if (comparison.folds > 0) {
    table.notes.emplace_back("folds", std::int64_t{comparison.folds});
  } else if (comparison.training_entries > 0) {
    table.notes.emplace_back("trained on", counted(comparison.training_entries, noun));
  }
  if (comparison.seeds > 1) table.notes.emplace_back("seeds", std::int64_t{comparison.seeds});
  std::vector<std::string> idle;
  for (const ComparedSystem& system : systems) {
    for (const std::string& name : system.idle_formulas) {
      if (std::ranges::count(idle, name) == 0) idle.push_back(name);
    }
  }
  if (!idle.empty()) {
    table.notes.emplace_back("no groundings in this data", fmt::to_string(fmt::join(idle, ", ")));
  }
  add_score_columns(table);
  table.columns.insert(table.columns.end(), {{"F's deviation by seed", 2}, {"against"}});
  // Only worth a column if it is not always the first row.
  const bool names_baselines =
      std::ranges::any_of(systems, [](auto& system) { return system.against.value_or(0) != 0; });
  for (const ComparedSystem& system : systems) {
    const ComparedSystem* baseline = system.against ? &systems[*system.against] : nullptr;
    std::vector<FDifference> difference;
    if (baseline != nullptr) {
      difference = paired_bootstrap(baseline->scores, system.scores, {&first.headline, 1});
    }
    std::vector<Cell>& row = table.rows.emplace_back(std::vector<Cell>{system.name});
    add_scores(system.scores.total[first.headline],
               baseline != nullptr ? difference.data() : nullptr, row);
    row.push_back(deviation_of(system.f_by_seed));
    row.push_back(names_baselines && baseline != nullptr ? baseline->name : "");
  }
  drop_idle_columns(table);
  return table;
}

}  // namespace

std::vector<ReportTable> comparison_tables(const Comparison& comparison, bool all_measures) {
  std::vector<ReportTable> tables{atom_table(comparison), measure_table(comparison, all_measures),
                                  time_table(comparison), balance_table(comparison, all_measures),
                                  summary_table(comparison)};
  std::erase_if(tables, [](const ReportTable& table) { return table.rows.empty(); });
  return tables;
}

std::string balance_source(const Comparison& comparison) {
  return comparison.balanced_on_dev ? "the dev data" : "the other half of the scored data";
}

std::string describe_unproven(const ComparedSystem& system) {
  return fmt::format(
      "warning: {} has no proven best answer for {}, so a difference in its scores may come from "
      "the search and not from the model",
      system.name, counted(system.unproven, "world"));
}

std::string describe_unanswered(const ComparedSystem& system) {
  return fmt::format("error: {} has no answer for {}, and is scored as finding nothing there",
                     system.name, counted(system.without_answer, "world"));
}

}  // namespace kumiko
