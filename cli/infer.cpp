#include "workbench/infer.h"

#include <fmt/ranges.h>

#include "base/output_file.h"
#include "cli/console.h"
#include "cli/search_progress.h"
#include "cli/shared_options.h"
#include "report/page/page_html.h"
#include "report/summaries.h"
#include "runtime/data/fitted_model.h"
#include "runtime/find_data.h"
#include "runtime/formats/answers.h"
#include "runtime/load_model.h"
#include "runtime/model/names.h"
#include "workbench/page/pages.h"

namespace kumiko::cli {
namespace {

// In Alchemy's terms, where an answer's cost is minus its score. Empty if there is nothing to say.
std::string describe_cost(const Answer& answer) {
  if (!has_answer(answer.status)) return "";
  if (answer.summation) {
    if (answer.summation->precision != Precision::exact) return "";
    return fmt::format("the probabilities are exact, log Z {:.6g}",
                       answer.summation->log_partition);
  }
  return fmt::format("cost {:.2f}, bound {:.2f}, status {}", std::max(0.0, -answer.score),
                     std::max(0.0, -answer.bound), name_of(answer.status));
}

class Infer : public Command {
 public:
  void declare(Options& options) override {
    options.text("-o,--output", "PATH", output_.path,
                 "A file, or a folder if the data is one (default: standard output)");
    options.text("--to", "FORMAT", output_.format,
                 "atoms, csv, jsonl or text (default: the format of the data)");
    declare_extras(options, request_);
    options.flag("--profile", request_.options.profile,
                 "Show each formula's groundings, rows and time on standard error");
    declare_table_style(options);
    declare_page(options, page_path_);
    inputs_.declare_model(options).required = true;
    inputs_.declare_hidden_labels(options);
    inputs_.declare_data(options);
    declare_inference(options, request_.options);
  }

  int run() override {
    if (has_table_style() && !request_.options.profile) {
      throw UsageError(
          "--json, --markdown, --latex and --csv are for the table of --profile; for answers as "
          "JSON, use --to jsonl");
    }
    const Data data = find_model_data(inputs_);
    Listener listener = console_listener(output_.path);
    if (can_show_progress(output_.path)) {
      progress_.share_line_with(listener);
      request_.options.solver.observer = &progress_;
    }
    const LoadedModel opened = open_model(inputs_.model, data.format, listener);
    const FittedModel fitted(opened, data, {Aim::inference, !page_path_.empty()}, listener);
    const LoadedModel& model = fitted.model();
    request_.data = fitted.data();
    request_.with = inputs_.with;
    std::string cost;
    if (model.front_end && fitted.data().pieces.size() == 1) {
      output_.visit = [&](const Record& record) { cost = describe_cost(record.answers()[0]); };
    }
    const InferSummary summary = page_path_.empty() ? infer(model, request_, output_, listener)
                                                    : infer_to_page(model, listener);
    if (request_.options.profile) {
      const std::vector tables{profile_table(model.program(), summary.profile)};
      say(render_tables(tables));
    }
    if (!cost.empty()) say(cost);
    if (summary.sampled > 0) {
      say(fmt::format(
          "probabilities were sampled in {} of {}, with standard errors of up to {:.2g}",
          summary.sampled, counted(summary.worlds, "world"), summary.largest_error));
    }
    if (summary.without_answer == 0) return 0;
    say(fmt::format("error: no answer for {} of {}; the rest were written", summary.without_answer,
                    counted(summary.worlds, "world")));
    return 1;
  }

 private:
  [[nodiscard]] InferSummary infer_to_page(const LoadedModel& model,
                                           const Listener& listener) const {
    check_page_path(page_path_, output_.path);
    Page page;
    InferSummary summary =
        infer_with_page(model, request_, output_, {inputs_.model, inputs_.data, inputs_.with},
                        fmt::to_string(fmt::join(inputs_.model.files, "+")), page, listener);
    write_file(page_path_, page_html("kumiko infer", std::vector{inference_table(summary)}, page));
    return summary;
  }

  Inputs inputs_;
  InferRequest request_;
  OutputRequest output_;
  std::string page_path_;
  SearchProgress progress_;
};

}  // namespace

std::unique_ptr<Command> make_infer() { return std::make_unique<Infer>(); }

}  // namespace kumiko::cli
