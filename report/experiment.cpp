#include "report/experiment.h"

#include <fmt/core.h>

#include <algorithm>

#include "report/comparison.h"

namespace kumiko {
namespace {

using Cell = ReportTable::Cell;
using Row = std::vector<Cell>;

Cell real(std::optional<double> value) { return value ? Cell(*value) : Cell(); }
Cell percent(std::optional<double> share) { return share ? Cell(100 * *share) : Cell(); }

Cell from_paper(const Figure& figure, const std::string& name) {
  const auto found = figure.paper.find(name);
  return found == figure.paper.end() ? Cell() : Cell(found->second);
}

ReportTable titled(const std::string& title, const std::vector<std::string>& notes) {
  ReportTable table{.title = title};
  for (const std::string& note : notes) {
    table.notes.emplace_back(
        notes.size() == 1 ? "note" : fmt::format("note {}", table.notes.size() + 1), note);
  }
  return table;
}

ReportTable setting_table(const Reproduction& result) {
  const ReproduceRequest& request = result.request;
  const Comparison& comparison = result.comparison;
  ReportTable table =
      titled(result.title.empty() ? request.experiment : result.title, result.notes);
  auto& notes = table.notes;
  const std::string noun = " " + comparison.noun + "s";
  if (!request.corpus.empty()) notes.emplace_back("corpus", request.corpus);
  notes.insert(notes.end(), request.task_options.begin(), request.task_options.end());
  if (comparison.folds > 0) {
    notes.emplace_back("folds", whole(comparison.folds));
  } else {
    notes.emplace_back("training" + noun, whole(comparison.training_entries));
  }
  if (comparison.seeds > 1) notes.emplace_back("seeds", whole(comparison.seeds));
  notes.emplace_back((request.on_dev ? "development" : "test") + noun,
                     whole(comparison.systems[0].scores.by_document.size()));
  std::size_t unproven = 0;
  for (const ComparedSystem& system : comparison.systems)
    unproven += system.unproven + system.without_answer;
  notes.emplace_back("answers not proven optimal", whole(unproven));
  return table;
}

// A row for each measure and system, and a column for each figure.
void lay_out_down(const TableFigures& figures, ReportTable& table) {
  const auto add_column = [&](ReportTable::Column column, auto cell_of) {
    table.columns.push_back(std::move(column));
    std::size_t row = 0;
    table.rows.resize(figures.scores.size() * figures.scores[0].size());
    for (const std::vector<Figure>& of_measure : figures.scores) {
      for (const Figure& figure : of_measure) table.rows[row++].push_back(cell_of(figure));
    }
  };
  const auto add = [&](std::string_view shown, ReportTable::Column column,
                       const std::function<Cell(const Figure&)>& cell_of) {
    if (shown.empty() || std::ranges::count(figures.request.show, shown) > 0)
      add_column(std::move(column), cell_of);
  };
  const auto count = [](std::int64_t Tally::*field) {
    return [field](const Figure& one) { return one.tally ? Cell(*one.tally.*field) : Cell(); };
  };
  const auto ratio = [](double (Tally::*of)() const) {
    return [of](const Figure& one) { return one.tally ? percent((*one.tally.*of)()) : Cell(); };
  };
  const auto change = [](double FDifference::*field, double scale = 100) {
    return [=](const Figure& one) {
      return one.difference ? Cell(scale * (*one.difference.*field)) : Cell();
    };
  };
  add("", {"measure"}, &Figure::measure);
  add("", {"system"}, &Figure::system);
  add("sentences", {"sentences"},
      [](const Figure& one) { return one.sentences ? Cell(whole(*one.sentences)) : Cell(); });
  add("epoch", {"epoch"},
      [](const Figure& one) { return one.epoch ? Cell(whole(*one.epoch)) : Cell(); });
  add("counts", {"correct"}, count(&Tally::correct));
  add("counts", {"found"}, count(&Tally::system));
  add("counts", {"gold"}, count(&Tally::gold));
  add("P", {"P"}, ratio(&Tally::precision));
  add("R", {"R"}, ratio(&Tally::recall));
  add("F", {"F"}, ratio(&Tally::f));
  add("difference", {"difference", 1, true}, change(&FDifference::value));
  add("difference", {"95% from", 1, true}, change(&FDifference::low));
  add("difference", {"to", 1, true}, change(&FDifference::high));
  add("difference", {"p", 3}, change(&FDifference::p, 1));
  add("dev", {"dev F"}, [](const Figure& one) { return percent(one.dev_f); });
  add("dev", {"dev difference", 1, true},
      [](const Figure& one) { return percent(one.dev_difference); });
  for (const std::string name : {"P", "R", "F", "difference"}) {
    add("", {"paper " + name, 1, name == "difference"},
        [&](const Figure& one) { return from_paper(one, name); });
  }
  drop_idle_columns(table);
}

// F alone: a column for each measure, and a row for each system and for the paper's figures of it.
void lay_out_across(const TableFigures& figures, ReportTable& table) {
  table.columns = {{"system"}};
  for (const std::string& measure : figures.measures) table.columns.push_back({measure});
  for (const bool of_paper : {false, true}) {
    for (std::size_t system = 0; system < figures.scores[0].size(); ++system) {
      Row row{figures.scores[0][system].system + (of_paper ? " (paper)" : "")};
      for (const std::vector<Figure>& of_measure : figures.scores) {
        const Figure& figure = of_measure[system];
        const Cell own = figure.tally ? percent(figure.tally->f()) : Cell();
        row.push_back(of_paper ? from_paper(figure, "F") : own);
      }
      if (std::ranges::count(row, Cell()) < std::ssize(figures.scores)) table.rows.push_back(row);
    }
  }
}

void lay_out_weights(const TableFigures& figures, ReportTable& table) {
  table.columns = {{"weight"}, {"of"}, {"value", 3}, {"paper", 3}};
  for (const WeightFigure& one : figures.weights) {
    table.rows.push_back({one.weight, one.arguments, real(one.value), real(one.paper)});
  }
  drop_idle_columns(table);
}

void lay_out_curve(const TableFigures& figures, ReportTable& table) {
  table.columns = {{"least"}};
  for (const std::string& measure : figures.measures) {
    for (const char* figure : {" P", " R", " F"}) table.columns.push_back({measure + figure});
  }
  for (const std::vector<Tally>& step : figures.by_confidence) {
    Row row{static_cast<double>(table.rows.size()) / Confidences::kSteps};
    for (const Tally& tally : step) {
      row.insert(row.end(), {100 * tally.precision(), 100 * tally.recall(), 100 * tally.f()});
    }
    table.rows.push_back(std::move(row));
  }
}

ReportTable band_table(const TableFigures& figures) {
  ReportTable table{
      .title = fmt::format("How often {} is right, by its confidence", figures.request.systems[0]),
      .columns = {{"from"}, {"arguments"}, {"mean confidence", 2}, {"share right", 2}}};
  for (const ConfidenceBand& band : figures.bands) {
    table.rows.push_back(
        {band.least, whole(band.arguments), band.mean_confidence, band.share_right});
  }
  return table;
}

}  // namespace

std::vector<ReportTable> experiment_tables(const Reproduction& result) {
  std::vector<ReportTable> tables;
  if (result.tables.empty()) tables = comparison_tables(result.comparison);
  tables.insert(tables.begin(), setting_table(result));
  for (const TableFigures& figures : result.tables) {
    const TableRequest& request = figures.request;
    ReportTable& table = tables.emplace_back(titled(request.title, request.notes));
    if (request.balanced) table.notes.emplace_back("tuned on", balance_source(result.comparison));
    if (request.confidence) {
      lay_out_curve(figures, table);
      tables.push_back(band_table(figures));
    } else if (!request.weights.empty()) {
      lay_out_weights(figures, table);
    } else if (request.show == std::vector<std::string>{"F"}) {
      lay_out_across(figures, table);
    } else {
      lay_out_down(figures, table);
    }
  }
  return tables;
}

}  // namespace kumiko
