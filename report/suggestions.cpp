#include "report/suggestions.h"

#include <fmt/ranges.h>

#include <sstream>

#include "runtime/model/names.h"

namespace kumiko {
namespace {

using Cell = ReportTable::Cell;

// As lines of comment. A user's text cannot end one, since all white space only parts words.
std::string as_comment(const std::string& text) {
  constexpr std::size_t kWidth = 100;
  std::string lines;
  std::string line = "//";
  std::istringstream words(one_line(text));
  for (std::string word; words >> word; line += ' ' + word) {
    if (line.size() + word.size() >= kWidth && line != "//")
      lines += std::exchange(line, "//") + '\n';
  }
  return lines + line + '\n';
}

std::string with_interval(const FDifference& gain) {
  return fmt::format("{:+.2f} ({:+.2f} to {:+.2f})", 100 * gain.value, 100 * gain.low,
                     100 * gain.high);
}

std::vector<std::string> changes_of(const Mending& mending) {
  std::vector<std::string> changes;
  for (const std::string& atom : mending.dropped) changes.push_back("drops " + one_line(atom));
  for (const std::string& atom : mending.added) changes.push_back("adds " + one_line(atom));
  if (mending.not_shown > 0) changes.push_back(fmt::format("mends {} more", mending.not_shown));
  return changes;
}

std::string search_text(const Suggestions& found) {
  return fmt::format("counted the breaches of {} on {}, and solved for {} of them",
                     counted(found.counted_formulas, "formula"),
                     counted(found.chosen_on, found.noun), found.solved_formulas);
}

// It goes first by the last system, since most people will train with the formulas.
std::string verdict(const Suggestions& found) {
  constexpr std::size_t kFewToChooseOn = 50;
  if (found.systems.empty()) {
    return std::string("no formula beats chance and gains") +
           (found.chosen_on < kFewToChooseOn ? ", but so little data could show only a strong rule"
                                             : "");
  }
  const ConfirmedSystem& last = found.systems.back();
  const FDifference plain = last.difference.value();
  const FDifference balanced = last.balanced_difference.value();
  const ConfirmedSystem& at_test = found.systems[1];
  const bool is_real_at_test = at_test.balanced_difference.value().low > 0;
  if (plain.high < 0 || balanced.high < 0) {
    return is_real_at_test || at_test.difference.value().low > 0
               ? "the formulas gain at test time, but training with them loses"
               : "the formulas do harm on the data that was set aside";
  }
  if (balanced.low > 0) return "the gain is real: it holds with precision and recall balanced";
  if (is_real_at_test)
    return "with precision and recall balanced, the gain holds at test time only";
  if (plain.low > 0) return "there is a gain, but it may be only a shift from precision to recall";
  return "the data that was set aside does not show a gain";
}

ReportTable evidence_table(const Suggestions& found) {
  ReportTable table{"Evidence",
                    {{"formula"},
                     {"kind"},
                     {"gold cases"},
                     {"gold breaks"},
                     {"answers' cases"},
                     {"answers break"},
                     {"gain", 2, true},
                     {"from", 2, true},
                     {"to", 2, true}}};
  table.notes.emplace_back("gain",
                           "in F, beside the other formulas; the intervals hold together at 95%");
  for (const SuggestedFormula& one : found.formulas) {
    table.rows.push_back({one.name, one.penalty ? "weighted" : "hard", whole(one.gold_cases),
                          whole(one.gold_broken), whole(one.answer_cases), whole(one.answer_broken),
                          100 * one.gain.value, 100 * one.gain.low, 100 * one.gain.high});
  }
  return table;
}

ReportTable confirmation_table(const Suggestions& found) {
  ReportTable table{"Scores on " + counted(found.set_aside, found.noun) + " set aside",
                    {{"system"}, {"P"}, {"R"}}};
  table.notes.emplace_back("search", search_text(found));
  table.notes.emplace_back("verdict", verdict(found));
  for (const std::string kind : {"", "balanced "}) {
    table.columns.insert(table.columns.end(), {{kind + "F", 2},
                                               {kind + "difference", 2, true},
                                               {kind.empty() ? "95% from" : "from", 2, true},
                                               {kind.empty() ? "to" : "up to", 2, true}});
  }
  for (const ConfirmedSystem& system : found.systems) {
    std::vector<Cell>& row = table.rows.emplace_back();
    row = {system.name, 100 * system.tally.precision(), 100 * system.tally.recall()};
    const auto add = [&](const Tally& tally, const std::optional<FDifference>& change) {
      row.emplace_back(100 * tally.f());
      if (!change) return row.resize(row.size() + 3);
      row.insert(row.end(), {100 * change->value, 100 * change->low, 100 * change->high});
    };
    add(system.tally, system.difference);
    add(system.balanced, system.balanced_difference);
    if (system.without_answer == 0) continue;
    table.notes.emplace_back("no answer, " + system.name, whole(system.without_answer));
  }
  drop_idle_columns(table);
  return table;
}

}  // namespace

std::string formula_file(const Suggestions& suggestions) {
  std::string file = as_comment(fmt::format("Found by `kumiko suggest`, which {}. Verdict: {}.",
                                            search_text(suggestions), verdict(suggestions)));
  for (const ConfirmedSystem& system : suggestions.systems) {
    if (!system.difference || !system.balanced_difference) {
      file +=
          "//\n" + as_comment(fmt::format(
                       "On {} set aside, the model's F is {:.2f}. Changes, with 95% intervals:",
                       counted(suggestions.set_aside, suggestions.noun), 100 * system.tally.f()));
      continue;
    }
    file +=
        fmt::format("//   {}: {}; balanced {}\n", system.name, with_interval(*system.difference),
                    with_interval(*system.balanced_difference));
    if (system.without_answer == 0) continue;
    file += fmt::format("//     and no answer for {}\n",
                        counted(system.without_answer, suggestions.noun));
  }
  for (const SuggestedFormula& one : suggestions.formulas) {
    file += fmt::format(
        "\n// The gold breaks it in {} of {} cases, and the model's answers in {} of {}.\n"
        "// Beside the other formulas it gains {}.\n",
        one.gold_broken, one.gold_cases, one.answer_broken, one.answer_cases,
        with_interval(one.gain));
    const std::vector<std::string> changes = changes_of(one.example);
    if (!changes.empty()) {
      file += fmt::format("// In world {} it{}", one_line(one.example.world),
                          changes.size() == 1 ? " " : "\n//   ");
      file += fmt::format("{}\n", fmt::join(changes, "\n//   "));
    }
    file += one.statements;
  }
  return file;
}

std::vector<ReportTable> suggestion_tables(const Suggestions& suggestions) {
  ReportTable formulas{"Formulas", {{"formula"}, {"statements"}}};
  ReportTable examples{"Examples", {{"formula"}, {"world"}, {"mends"}}};
  for (const SuggestedFormula& one : suggestions.formulas) {
    formulas.rows.push_back({one.name, one.statements.substr(0, one.statements.size() - 1)});
    examples.rows.push_back(
        {one.name, one.example.world, fmt::to_string(fmt::join(changes_of(one.example), "; "))});
  }
  if (suggestions.formulas.empty()) return {confirmation_table(suggestions)};
  return {formulas, examples, evidence_table(suggestions), confirmation_table(suggestions)};
}

}  // namespace kumiko
