#include "workbench/page/pages.h"

#include <fmt/core.h>

#include <algorithm>
#include <mutex>

#include "base/output_file.h"
#include "engine/learn/parallel.h"
#include "models/japanese/scorer.h"
#include "models/japanese/task.h"
#include "runtime/data/held_data.h"
#include "runtime/formats/atoms_scorer.h"
#include "runtime/formats/registry.h"
#include "runtime/model/names.h"
#include "workbench/evaluate.h"
#include "workbench/page/evidence.h"

namespace kumiko {
namespace {

// The scores can do without the same phrases, but arcs are drawn on one row of them.
void refuse_other_phrases(std::span<const EntryPair> pairs) try {
  for (const auto& [gold, system] : pairs) require_same_phrases(gold.document(), system.document());
} catch (const InputError& error) {
  throw error.with_note(Diagnostic::note(
      Code::remark,
      "a page draws arguments only on the gold phrases; leave out " + option("html")));
}

}  // namespace

void check_page_path(const std::string& path, const std::string& output) {
  check_output(path);
  // `--html a.pml b.pml` is an easy slip.
  if (path == "-" || path.ends_with(".pml") || path.ends_with(".mln") ||
      path.ends_with(".kumiko") || data_format_of_path(path) != nullptr) {
    throw UsageError(fmt::format("'{}' is no name for a page; use NAME.html", path));
  }
  if (landing_place(path) == landing_place(output)) {
    throw UsageError(option("html") + " and " + option("output") + " name the same file");
  }
}

InferSummary infer_with_page(const LoadedModel& model, const InferRequest& request,
                             OutputRequest output, const ExplainCommand& command,
                             const std::string& name, Page& page, const Listener& listener) {
  NamedValues options;
  if (model.format->task() == nullptr) {
    options = scoring_only(predicates_to_find(model.program(), {}), {});
  }
  const Sketcher sketcher(*model.format, model.format->task_for(model), options, false);
  const Witness witness(model, command);
  page = {.systems = {{.name = name, .curve = recorded_curve(model.history)}}};
  std::mutex mutex;
  output.visit = [&, visit = std::move(output.visit)](const Record& record) {
    if (visit) visit(record);
    Entry spelt;
    if (record.tables != nullptr) {
      spelt = {.piece = record.piece, .tables = record.tables};
      name_tables(model.program(), spelt);
    }
    PageDocument document =
        sketcher.document(record.tables != nullptr ? spelt : static_cast<const Entry&>(record));
    document.rows.push_back(witness.row(sketcher, document, record));
    const std::scoped_lock lock(mutex);
    if (page.documents.size() <= record.index) page.documents.resize(record.index + 1);
    page.documents[record.index] = std::move(document);
  };
  return infer(model, request, output, listener);
}

ScoreSheet evaluate_with_page(const Data& gold, const Data& system,
                              const NamedValues& scorer_options, const ExplainCommand& command,
                              const std::string& name, Page& page, const Listener& listener) {
  const DataFormat& format = shared_format(gold, system);
  const std::vector<EntryPair> pairs = pair_entries(gold, system, listener);
  const Task* task = task_of_answers(format, {&pairs, 1});
  ScoreSheet scores = score_pairs(format, pairs, scorer_options);
  NamedValues options = scorer_options;
  if (task == nullptr) options = scoring_only(scored_predicates(scores), {});
  if (layer_decided_by(task)) {
    options.clear();
    const std::string headline = task->scorer()->measures()[0].label;
    scores.headline =
        std::ranges::find(scores.measures, headline, &Measure::label) - scores.measures.begin();
  }
  if (task == &japanese::task()) refuse_other_phrases(pairs);
  const Sketcher sketcher(format, task, options, true);
  page = {.has_gold = true, .systems = {{name}}};
  page.documents.resize(pairs.size());
  for_each_index(pairs.size(), [&](std::size_t i) {
    PageDocument& document = page.documents[i] = sketcher.document(pairs[i].gold);
    document.rows.push_back(sketcher.row(document, pairs[i]));
    document.rows.back().command = command.start(pairs[i].gold);
  });
  return scores;
}

}  // namespace kumiko
