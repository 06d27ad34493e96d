// The calls that are no methods of a model.

#include <pybind11/stl.h>

#include "base/output_file.h"
#include "python/bindings.h"
#include "python/forks.h"
#include "python/job.h"
#include "report/comparison.h"
#include "report/error_tables.h"
#include "report/explanations.h"
#include "report/facts_table.h"
#include "report/markup.h"
#include "report/suggestions.h"
#include "report/summaries.h"
#include "workbench/audit/audit.h"
#include "workbench/check/check.h"
#include "workbench/evaluate.h"
#include "workbench/frames.h"

namespace kumiko::python {
namespace {

namespace py = pybind11;

// The format of a Text where no one model says it.
constexpr const char* kPlainAtoms = ".atoms";

py::tuple check_formulas(const py::dict& arguments, bool has_data) {
  Job job(arguments);
  const ModelRequest model = job.keywords.model();
  const DataRequest data = has_data ? job.keywords.data() : job.keywords.reading();
  const std::vector<std::string> with = job.keywords.data_files("with");
  const bool lists_facts = job.keywords.flag("facts");
  const bool expands = job.keywords.flag("expand");
  if (lists_facts && expands)
    throw UsageError("give either " + option("facts") + " or " + option("expand"));
  ReportTable table;
  std::string formulas;
  job.run([&] {
    const CheckResult result =
        check_model(model, find_data_to_check(data, with, model), with, job.listener);
    if (expands) formulas = expand_model(result.model);
    table =
        lists_facts && !result.model.front_end ? facts_table(result.model) : check_table(result);
  });
  if (expands) return py::make_tuple(decoded(to_json({})), decoded(formulas), py::list());
  return report_of({&table, 1});
}

py::tuple audit_formulas(const py::dict& arguments) {
  Job job(arguments);
  AuditRequest request{.model = job.keywords.model(),
                       .with = job.keywords.data_files("with"),
                       .scorer_options = job.keywords.scoring(),
                       .only = job.keywords.names("only")};
  job.keywords.read(kExamplesRange, request.examples);
  const DataRequest data = job.keywords.data();
  std::vector<ReportTable> tables;
  job.run([&] {
    request.data = find_data(data, request.model);
    tables = audit_tables(audit(request, job.listener));
  });
  return report_of(tables);
}

py::tuple score_answers(const py::dict& arguments) {
  Job job(arguments);
  EvaluateRequest request{job.keywords.data("gold", kPlainAtoms)};
  request.system.paths = job.keywords.texts("system", kPlainAtoms);
  request.scorer_options = job.keywords.scoring();
  if (request.system.paths.empty()) throw py::type_error("system is required");
  if (std::string encoding = job.keywords.text("system-encoding"); !encoding.empty()) {
    request.system.encoding = std::move(encoding);
  }
  ScoreSheet scores;
  job.run([&] {
    const auto [gold, system] = find_sides(request);
    scores = evaluate(gold, system, request.scorer_options, job.listener);
  });
  return report_of(scores);
}

// All that `compare` and `errors` share.
CompareRequest systems_to_test(Job& job) {
  Keywords& keywords = job.keywords;
  CompareRequest request{.model = keywords.model(),
                         .data = keywords.data("data", kPlainAtoms),
                         .test_paths = keywords.data_files("test", kPlainAtoms),
                         .test_ids = keywords.text("test-ids"),
                         .dev_paths = keywords.data_files("dev", kPlainAtoms),
                         .dev_ids = keywords.text("dev-ids"),
                         .split = keywords.names("split"),
                         .with = keywords.data_files("with"),
                         .scorer_options = keywords.scoring()};
  request.options.inference = job.solving();
  if (request.data.format.empty() && request.model.is_mln()) request.data.format = "db";
  keywords.read(kFoldsRange, request.folds);
  keywords.read_learning(request.options, request.chosen);
  return request;
}

void log_unanswered(const Comparison& comparison) {
  for (const ComparedSystem& system : comparison.systems) {
    if (system.without_answer > 0) log(describe_unanswered(system), true);
  }
}

py::tuple compare_systems(const py::dict& arguments) {
  Job job(arguments);
  Keywords& keywords = job.keywords;
  CompareRequest request = systems_to_test(job);
  request.ablate = keywords.flag("ablate");
  request.local = keywords.flag("local");
  request.save_folder = keywords.text("save");
  keywords.read(kSeedsRange, request.seeds);
  keywords.read(kBalanceChoices, request.balance);
  const bool all_measures = keywords.flag("all-measures");
  std::vector<ReportTable> tables;
  Comparison comparison;
  job.run([&] {
    comparison = compare(request, job.listener);
    tables = comparison_tables(comparison, all_measures);
  });
  log_unanswered(comparison);
  return report_of(tables);
}

// Its systems are any baseline, and then the one whose mistakes are listed.
py::tuple list_errors(const py::dict& arguments) {
  Job job(arguments);
  Keywords& keywords = job.keywords;
  ErrorsRequest request{systems_to_test(job)};
  if (std::vector<std::string>& systems = request.run.model.files; systems.size() > 1) {
    request.baseline = systems.front();
    systems.erase(systems.begin());
  }
  keywords.read(kShownChoices, request.filter.show);
  request.filter.label = keywords.text("label");
  request.filter.kind = keywords.text("kind");
  request.filter.find = keywords.text("find");
  request.filter.fact = keywords.text("fact");
  keywords.read(kTopRange, request.most_facts);
  keywords.read(kExamplesRange, request.most_mistakes);
  ErrorAnalysis analysis;
  job.run([&] { analysis = analyse_errors(request, job.listener); });
  log_unanswered(analysis.comparison);
  return report_of(error_tables(analysis, request.filter.show));
}

py::tuple suggest_formulas(const py::dict& arguments) {
  Job job(arguments);
  SuggestRequest request;
  request.model = job.keywords.model();
  request.data = job.keywords.data();
  request.with = job.keywords.data_files("with");
  request.split = job.keywords.names("split");
  request.scorer_options = job.keywords.scoring();
  request.options.inference = job.solving();
  job.keywords.read_learning(request.options, request.chosen);
  request.output = job.keywords.text("output");
  Suggestions suggestions;
  job.run([&] {
    suggestions = suggest(request, job.listener);
    if (!request.output.empty()) write_file(request.output, formula_file(suggestions));
  });
  return report_of(suggestion_tables(suggestions)) +
         py::make_tuple(decoded(formula_file(suggestions)));
}

void count_frames(const py::dict& arguments, const std::string& path, bool labels) {
  Job job(arguments);
  const DataRequest data = job.keywords.data();
  FramesOutput output{path};
  job.keywords.read(kMemoryRange, output.megabytes);
  job.run([&] { build_frames(find_data(data), labels, output, job.listener); });
}

void add_up_frames(const py::dict& arguments, const std::string& path) {
  Job job(arguments);
  const std::vector<std::string> parts = job.keywords.texts("parts");
  FramesOutput output{path};
  job.keywords.read(kMemoryRange, output.megabytes);
  job.run([&] { merge_frames(parts, output); });
}

ReportTable start_of(const ReportTable& table) {
  constexpr std::size_t kRowsShown = 50;
  if (table.rows.size() <= kRowsShown) return table;
  ReportTable start{table.title,
                    table.columns,
                    {table.rows.begin(), table.rows.begin() + kRowsShown},
                    table.notes};
  start.notes.emplace_back("rows not shown", whole(table.rows.size() - kRowsShown));
  return start;
}

}  // namespace

py::tuple report_of(std::span<const ReportTable> tables, bool shortens_text) {
  std::vector<ReportTable> shown;
  py::list html;
  for (const ReportTable& table : tables) {
    html.append(decoded(to_html({&shown.emplace_back(start_of(table)), 1})));
  }
  return py::make_tuple(decoded(to_json(tables)), decoded(to_text(shortens_text ? shown : tables)),
                        html);
}

py::tuple report_of(const ScoreSheet& scores) {
  const Tally& headline = scores.total[scores.headline];
  return report_of(std::vector{score_table(scores, "Scores")}) +
         py::make_tuple(100 * headline.precision(), 100 * headline.recall(), 100 * headline.f());
}

PYBIND11_MODULE(_native, module) {
  translate_failures();
  prepare_for_forks();
  module.attr("version") = KUMIKO_VERSION;
  module.def("check", &check_formulas);
  module.def("audit", &audit_formulas);
  module.def("evaluate", &score_answers);
  module.def("compare", &compare_systems);
  module.def("errors", &list_errors);
  module.def("suggest", &suggest_formulas);
  module.def("build_frames", &count_frames);
  module.def("merge_frames", &add_up_frames);
  bind_analyser(module);
  bind_columns(module);
  bind_model(module);
}

}  // namespace kumiko::python
