#include "report/explanations.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "runtime/formats/answers.h"
#include "runtime/model/names.h"

namespace kumiko {
namespace {

using Cell = ReportTable::Cell;

std::string truth(bool value) { return value ? "true" : "false"; }
std::string rounded(double score) { return fmt::format("{:.3f}", score + 0.0); }

std::string verdict(const Explanation& explanation) {
  if (explanation.obstacle != Obstacle::none)
    return fmt::format("false, as {}", describe(explanation.obstacle));
  const std::string is = truth(explanation.asked->is_true);
  const std::string other = truth(!explanation.asked->is_true);
  if (!explanation.rival) return is + ", as the data fixes it";
  if (explanation.rival->status == Status::infeasible)
    return fmt::format("{}; no answer has it {}", is, other);
  if (!has_answer(explanation.rival->status))
    return fmt::format("{}; no answer with it {} was found within the limit", is, other);
  return fmt::format("{}; the best answer with it {} scores {} less ({})", is, other,
                     rounded(explanation.best.score - explanation.rival->score),
                     name_of(explanation.rival->status));
}

ReportTable summary_table(const Explanation& explanation) {
  ReportTable table{.title = "World " + explanation.world};
  if (!explanation.sentence.empty()) table.notes.emplace_back("text", explanation.sentence);
  table.notes.emplace_back("status", std::string(name_of(explanation.best.status)));
  if (has_answer(explanation.best.status))
    table.notes.emplace_back("score", rounded(explanation.best.score));
  if (explanation.asked) table.notes.emplace_back(explanation.asked->text, verdict(explanation));
  return table;
}

ReportTable atom_table(std::string title, const std::vector<Explanation::Atom>& atoms) {
  ReportTable table{.title = std::move(title), .columns = {{"atom"}, {"value"}, {"words"}}};
  for (const Explanation::Atom& atom : atoms)
    table.rows.push_back({atom.text, truth(atom.is_true), atom.words});
  return table;
}

ReportTable reason_table(const std::vector<Explanation::Reason>& reasons, std::size_t most) {
  ReportTable table{
      .title = "What the best answer gains by the ground formulas that change",
      .columns = {{"gain", 3}, {"in the best"}, {"formula"}, {"weight"}, {"binding"}}};
  double rest = 0;
  for (const Explanation::Reason& reason : reasons) {
    if (table.rows.size() == most) {
      rest += reason.advantage;
    } else {
      table.rows.push_back({reason.advantage, truth(reason.holds), reason.grounding.formula,
                            reason.weight, reason.grounding.binding});
    }
  }
  if (reasons.size() > most)
    table.rows.push_back({rest, {}, fmt::format("{} more", reasons.size() - most), {}, {}});
  return table;
}

ReportTable source_table(const Explanation& explanation, std::size_t most) {
  ReportTable table{.title = "These formulas", .columns = {{"formula"}, {"source"}}};
  std::set<std::string> shown;
  const auto show = [&](const GroundFormulaText& text) {
    if (shown.insert(text.formula).second) table.rows.push_back({text.formula, text.source});
  };
  for (std::size_t i = 0; i < std::min(most, explanation.reasons.size()); ++i)
    show(explanation.reasons[i].grounding);
  for (const GroundFormulaText& text : explanation.conflict) show(text);
  return table;
}

ReportTable round_table(const Program& program, const std::vector<Round>& rounds) {
  ReportTable table{
      .title = "Cutting-plane rounds",
      .columns = {{"round"}, {"factors"}, {"true atoms"}, {"score", 3}, {"violated"}}};
  for (const Round& round : rounds) {
    std::string violated;
    for (const auto& [id, rows] : round.added) {
      violated += (violated.empty() ? "" : "; ") + describe(program, program.factors[id]);
      if (rows > 0) violated += ": " + std::to_string(rows);
    }
    table.rows.push_back({whole(table.rows.size() + 1), whole(round.factors),
                          whole(round.true_atoms), round.score,
                          violated.empty() ? Cell() : Cell(violated)});
  }
  return table;
}

Cell obeyed(std::size_t applies, std::size_t broken) {
  if (applies == 0) return {};
  return 100.0 * static_cast<double>(applies - broken) / static_cast<double>(applies);
}

ReportTable weight_table(const Program& program, const FormulaAudit& formula) {
  constexpr std::size_t kMostWeights = 12;
  ReportTable table{
      .title = "The commonest weights of " + describe(program, program.factors[formula.factor]),
      .columns = {{"weight"}, {"applies"}, {"broken"}, {"obeyed %"}}};
  for (const auto& [weight, counts] : formula.by_weight) {
    const auto [applies, broken] = counts;
    table.rows.push_back({weight, whole(applies), whole(broken), obeyed(applies, broken)});
  }
  std::ranges::stable_sort(table.rows, std::greater(),
                           [](const auto& row) { return std::get<std::int64_t>(row[1]); });
  table.rows.resize(std::min(table.rows.size(), kMostWeights));
  return table;
}

std::vector<Cell> audit_row(const Audit& audit, const FormulaAudit& formula) {
  const Factor& factor = audit.model.program().factors[formula.factor];
  std::vector<Cell> row{describe(audit.model.program(), factor),
                        factor.kind == Factor::Kind::hard ? "hard" : "weighted"};
  if (formula.has_latent_atoms) {
    row[1] = "has latent atoms";
    return row;
  }
  row.insert(row.end(), {whole(formula.applies), whole(formula.broken),
                         obeyed(formula.applies, formula.broken), whole(formula.broken_worlds),
                         formula.reachable ? Cell(100 * formula.reachable->f()) : Cell(),
                         whole(formula.mendable)});
  return row;
}

}  // namespace

std::string_view describe(Obstacle obstacle) {
  constexpr std::string_view kReasons[] = {"", "the model has no such label",
                                           "the model has no such referent",
                                           "the argument lies outside the predicate's world",
                                           "it does not exist: no domain or formula names it"};
  return kReasons[static_cast<int>(obstacle)];
}

std::vector<ReportTable> explanation_tables(const Program& program, const Explanation& explanation,
                                            std::size_t most) {
  std::vector<ReportTable> tables{summary_table(explanation)};
  const auto add = [&](ReportTable table) {
    if (!table.rows.empty()) tables.push_back(std::move(table));
  };
  add(round_table(program, explanation.rounds));
  if (!explanation.asked || explanation.obstacle != Obstacle::none)
    add(atom_table("The best answer", explanation.answer));
  add(atom_table("What changes in that answer", explanation.changes));
  add(reason_table(explanation.reasons, most));
  ReportTable conflict{.title = "Hard groundings that conflict",
                       .columns = {{"formula"}, {"binding"}}};
  for (const GroundFormulaText& text : explanation.conflict)
    conflict.rows.push_back({text.formula, text.binding});
  add(std::move(conflict));
  add(source_table(explanation, most));
  return tables;
}

std::vector<ReportTable> audit_tables(const Audit& audit) {
  ReportTable table{.title = "How the gold data obeys the global formulas",
                    .columns = {{"formula"},
                                {"kind"},
                                {"applies"},
                                {"broken"},
                                {"obeyed %"},
                                {"worlds broken"},
                                {"reachable F"}},
                    .notes = {{"worlds", whole(audit.worlds)},
                              {"reachable F under no formula", 100 * audit.reachable.f()}}};
  if (audit.errors) {
    table.columns.push_back({"errors it could mend"});
    table.notes.emplace_back("wrong or missing atoms of the trained model", whole(*audit.errors));
  }
  std::vector<ReportTable> tables(1);
  for (const FormulaAudit& formula : audit.formulas) {
    table.rows.push_back(audit_row(audit, formula));
    table.rows.back().resize(table.columns.size());
    if (!formula.by_weight.empty()) tables.push_back(weight_table(audit.model.program(), formula));
    if (formula.examples.empty()) continue;
    ReportTable& examples = tables.emplace_back(
        ReportTable{.title = "Counter-examples to " + formula.examples.front().grounding.formula,
                    .columns = {{"world"}, {"binding"}, {"text"}},
                    .notes = {{"source", formula.examples.front().grounding.source}}});
    for (const auto& example : formula.examples)
      examples.rows.push_back({example.world, example.grounding.binding, example.sentence});
  }
  tables.front() = std::move(table);
  return tables;
}

}  // namespace kumiko
