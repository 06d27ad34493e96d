#include "workbench/infer.h"

#include <fmt/ranges.h>

#include <set>
#include <utility>

#include "runtime/data/seen_data.h"
#include "runtime/formats/csv_destination.h"
#include "runtime/formats/kept_answers.h"
#include "runtime/formats/registry.h"
#include "workbench/inference_run.h"

namespace kumiko {
namespace {

ScoreSheet score(InferenceRun& run, const Judge& judge) {
  using Batch = std::vector<std::pair<std::vector<Tally>, Fingerprint>>;
  ScoreSheet scores = judge.blank;
  const FingerprintSet seen = labels_seen_by(run.model());
  std::vector<Fingerprint> scored;
  run.solve<Batch>(
      false,
      [&](const Record& record, Batch& batch) {
        batch.emplace_back(judge.score(record),
                           seen.all().empty() ? Fingerprint() : run.format().fingerprint(record));
      },
      [&](Batch& batch) {
        for (auto& [tallies, fingerprint] : batch) {
          scores.add(std::move(tallies));
          scored.push_back(fingerprint);
        }
        batch.clear();
      });
  if (!seen.all().empty()) scores.seen = seen.find_all(scored).size();
  return scores;
}

void warn_of_no_worlds(const InferSummary& summary, const Listener& listener) {
  if (summary.worlds == 0) listener.warn(Code::no_data, "the data holds no worlds");
}

struct OutputFormat {
  Rendering rendering = Rendering::own_format;
  bool as_atoms = false;
  bool as_csv = false;
  std::string_view extension;  // Empty for that of the input.
};

OutputFormat choose_output_format(const OutputRequest& output, const DataFormat& input) {
  const bool takes_csv = input.task() == nullptr && &input != &db_format();
  std::string_view name = output.format;
  if (name.empty() && output.path.ends_with(".jsonl")) name = "jsonl";
  if (name.empty() && output.path.ends_with(".atoms")) name = "atoms";
  if (name.empty() && data_format_of_path(output.path) == &csv_format() && takes_csv) name = "csv";
  if (name.empty()) name = input.name();
  if (name == "csv" && takes_csv) return {.as_csv = true};
  if (name == "jsonl") return {.rendering = Rendering::jsonl, .extension = ".jsonl"};
  if (name == input.name()) return {};
  if (name == "text") return {.rendering = Rendering::text, .extension = ".txt"};
  if (name == "atoms") return {.as_atoms = true, .extension = ".atoms"};
  std::set<std::string_view> choices{input.name(), "atoms", "jsonl"};
  if (takes_csv) choices.insert("csv");
  throw UsageError(fmt::format("{} data cannot be written as '{}'; choose {} or text", input.name(),
                               name, fmt::join(choices, ", ")));
}

// Refuses a format that would drop what was asked for. With none named, that is JSON Lines.
OutputFormat choose_output_format(OutputRequest output, const DataFormat& input,
                                  const InferenceOptions& options, const Program& program) {
  const bool needs_atoms = options.margins || options.best > 1 || options.samples > 0;
  const bool needs_report =
      needs_atoms || (options.marginals && input.task() == nullptr && !input.holds_marginals());
  if (const OutputFormat wanted = choose_output_format(output, input); wanted.as_csv) {
    const bool fits = output.path != "-" || CsvDestination::has_one_table(program);
    if (!needs_atoms && (fits || !output.format.empty())) return wanted;
    if (output.format.empty() && output.path == "-") output.format = "jsonl";
  }
  if (needs_report && output.format.empty() && output.path == "-") output.format = "jsonl";
  const OutputFormat format = choose_output_format(output, input);
  if ((needs_report || (options.marginals && format.as_atoms)) &&
      format.rendering == Rendering::own_format) {
    throw UsageError("this output has no place for " + option("marginals") + ", " +
                     option("samples") + ", " + option("margins") + " or " + option("best") +
                     "; use " + option("to", "jsonl") + " or " + option("to", "text"));
  }
  return format;
}

void append_atoms(const atoms::AtomTables& tables, const Record& record, std::string& out) {
  for (std::size_t i = 0; i < record.worlds().size(); ++i) {
    const World& world = record.worlds()[i];
    atoms::start_world(world.name, out);
    tables.write_facts(world, false, out);
    tables.write_answer(world, record.answers()[i], out);
  }
}

InferSummary infer_to_csv(InferenceRun& run, const InferRequest& request,
                          const OutputRequest& output, const Listener& listener) {
  CsvDestination destination(output.path, request.data, run.model().program(),
                             request.options.marginals);
  InferSummary summary = run.solve<OutputBatch>(
      false,
      [&](const Record& record, OutputBatch& batch) {
        destination.append(record, batch);
        if (output.visit) output.visit(record);
      },
      [&](OutputBatch& batch) { destination.write(batch); });
  destination.commit();
  warn_of_no_worlds(summary, listener);
  return summary;
}

}  // namespace

void warn_of_no_weights(const LoadedModel& model, const Listener& listener) {
  const std::vector<std::uint8_t>& listed = model.model->weights.listed;
  if (model.trained || model.program().weights.empty() ||
      std::ranges::find(listed, 1) != listed.end())
    return;
  listener.warn(Code::remark,
                "every weight is 0; train the model first, or give " + option("weights"));
}

InferSummary infer(const Runtime& runtime, const InferRequest& request, const OutputRequest& output,
                   const Listener& listener) {
  InferenceRun run(runtime, request, LabelUse::inference, listener);
  warn_of_no_weights(run.model(), listener);
  const OutputFormat format =
      choose_output_format(output, run.format(), request.options, run.model().program());
  if (request.min_confidence && format.as_atoms) {
    throw UsageError("atoms have no place for confidences; use the data's format, jsonl or text");
  }
  if (run.model().front_end && format.as_atoms) {
    throw UsageError("a .mln model's answers are written as db, jsonl or text");
  }
  if (format.as_csv) return infer_to_csv(run, request, output, listener);
  if (request.options.marginals && run.format().holds_marginals() &&
      format.rendering == Rendering::own_format) {
    run.leave_out_best();
  }
  Destination destination(output.path, request.data, format.extension);
  const atoms::AtomTables tables(run.model().program(), false);
  const bool shows_scores =
      run.model().front_end || format.rendering == Rendering::jsonl ||
      (format.rendering == Rendering::text &&
       (run.format().task() == nullptr || request.options.needs_distribution() ||
        request.options.margins || request.options.best > 1));

  InferSummary summary = run.solve<OutputBatch>(
      shows_scores,
      [&](const Record& record, OutputBatch& batch) {
        if (format.as_atoms) {
          append_atoms(tables, record, batch.bytes);
        } else {
          run.codec().write(record, format.rendering, batch.bytes);
        }
        batch.mark(record.file);
        if (output.visit) output.visit(record);
      },
      [&](OutputBatch& batch) { destination.write(batch); });
  destination.commit();
  warn_of_no_worlds(summary, listener);
  return summary;
}

InferSummary collect_answers(const Runtime& runtime, const InferRequest& request,
                             const std::function<void(KeptBatch)>& take, const Listener& listener) {
  const auto run = std::make_shared<InferenceRun>(runtime, request, LabelUse::inference, listener);
  // A model that was translated for this data belongs to the run, and has to outlast the batches.
  const std::shared_ptr<const Model> model(run, run->model().model.get());
  warn_of_no_weights(run->model(), listener);
  const bool is_document = run->format().task() != nullptr;
  InferSummary summary = run->solve<std::vector<KeptRecord>>(
      true,
      [&](const Record& record, std::vector<KeptRecord>& batch) {
        batch.push_back(keep_answers(*model, record, is_document));
        if (std::optional<Answer> shown = run->codec().shown_answer(record)) {
          batch.back().worlds[0].answer = std::move(*shown);
        }
      },
      [&](std::vector<KeptRecord>& batch) {
        take({model, std::exchange(batch, {})});
      });
  warn_of_no_worlds(summary, listener);
  return summary;
}

InferSummary for_each_answer(const Runtime& runtime, const InferRequest& request, LabelUse labels,
                             const std::function<void(const Record&)>& visit,
                             const Listener& listener) {
  InferenceRun run(runtime, request, labels, listener);
  warn_of_no_weights(run.model(), listener);
  return run.solve<NoState>(
      request.options.absolute_scores, [&](const Record& record, NoState&) { visit(record); },
      [](NoState&) {});
}

ScoreSheet test_model(const Runtime& runtime, const InferRequest& request,
                      const NamedValues& scorer_options, const Listener& listener) {
  InferenceRun run(runtime, request, LabelUse::scoring, listener);
  warn_of_no_weights(run.model(), listener);
  return score(run, run.codec().judge(scorer_options));
}

}  // namespace kumiko
