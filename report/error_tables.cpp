#include "report/error_tables.h"

#include <fmt/core.h>

#include <algorithm>

namespace kumiko {
namespace {

using Cell = ReportTable::Cell;

constexpr std::array<const char*, 3> kFaultNames{"missed", "spurious", "wrong"};

Cell text_or_none(const std::string& text) { return text.empty() ? Cell() : Cell(text); }

Cell share_of(MistakeCount count) {
  if (count.slots == 0) return {};
  return 100.0 * static_cast<double>(count.mistakes) / static_cast<double>(count.slots);
}

// A program can count on the columns that say what a mistake is, even if they are empty.
void drop_empty_column(ReportTable& table, std::string_view name) {
  const auto at =
      std::ranges::find(table.columns, name, &ReportTable::Column::name) - table.columns.begin();
  if (!std::ranges::all_of(table.rows, [&](const auto& row) { return row[at] == Cell(); })) return;
  table.columns.erase(table.columns.begin() + at);
  for (std::vector<Cell>& row : table.rows) row.erase(row.begin() + at);
}

ReportTable mistake_table(const ErrorAnalysis& analysis) {
  ReportTable table{.title = "Mistakes"};
  for (const char* name :
       {"id", "kind", "label", "fault", "about", "gold", "answer", "baseline", "sentence"}) {
    table.columns.push_back({name});
  }
  for (const Mistake& one : analysis.mistakes) {
    table.rows.push_back({one.id, text_or_none(one.kind), one.label,
                          kFaultNames[static_cast<std::size_t>(one.fault)], text_or_none(one.about),
                          text_or_none(one.gold), text_or_none(one.answer),
                          text_or_none(one.baseline), text_or_none(one.sentence)});
  }
  if (analysis.comparison.systems.size() == 1) drop_empty_column(table, "baseline");
  for (const char* name : {"kind", "about", "sentence"}) drop_empty_column(table, name);
  if (const std::size_t more = analysis.count.mistakes - analysis.mistakes.size(); more > 0) {
    table.notes.emplace_back("not listed", whole(more));
  }
  return table;
}

ReportTable kind_table(const ErrorAnalysis& analysis, const std::string& noun) {
  ReportTable table{.title = "By kind", .columns = {{"kind"}, {"label"}, {noun}}};
  for (const char* name : kFaultNames) table.columns.push_back({name});
  table.columns.insert(table.columns.end(), {{"slots"}, {"%"}});
  for (const auto& [kind, label, count, by_fault] : analysis.kinds) {
    table.rows.push_back({text_or_none(kind), text_or_none(label), whole(count.mistakes),
                          whole(by_fault[0]), whole(by_fault[1]), whole(by_fault[2]),
                          whole(count.slots), share_of(count)});
  }
  drop_empty_column(table, "kind");
  return table;
}

ReportTable shared_fact_table(const ErrorAnalysis& analysis, const std::string& noun) {
  ReportTable table{.title = "By fact",
                    .columns = {{"fact"}, {noun}, {"slots"}, {"%"}, {"excess"}}};
  table.notes.emplace_back(
      "variables", analysis.has_arcs ? "p is the predicate, and a the argument"
                                     : "x1 is the answer's first argument or its start, and so on");
  for (const auto& [text, count, excess] : analysis.facts) {
    table.rows.push_back(
        {text, whole(count.mistakes), whole(count.slots), share_of(count), excess});
  }
  return table;
}

ReportTable error_summary(const ErrorAnalysis& analysis, const std::string& noun) {
  const std::vector<ComparedSystem>& systems = analysis.comparison.systems;
  ReportTable table{.title = "In all", .columns = {{"system"}, {noun}, {"slots"}, {"%"}}};
  if (systems.size() > 1) table.notes.emplace_back("against", systems.front().name);
  table.rows.push_back({systems.back().name, whole(analysis.count.mistakes),
                        whole(analysis.count.slots), share_of(analysis.count)});
  return table;
}

}  // namespace

std::vector<ReportTable> error_tables(const ErrorAnalysis& analysis, Shown show) {
  const std::string noun = kShownChoices.words()[static_cast<std::size_t>(show)];
  return {mistake_table(analysis), kind_table(analysis, noun), shared_fact_table(analysis, noun),
          error_summary(analysis, noun)};
}

}  // namespace kumiko
