#include "workbench/errors/errors.h"

#include "cli/compare.h"
#include "cli/console.h"
#include "cli/options/compare_arguments.h"
#include "cli/shared_options.h"
#include "report/error_tables.h"
#include "runtime/options/ranges.h"

namespace kumiko::cli {
namespace {

class Errors : public Command {
 public:
  void declare(Options& options) override {
    options.integer(kExamplesRange, request_.most_mistakes, "").help =
        "List only so many mistakes (default: all)";
    options.integer(kTopRange, request_.most_facts, "Facts to show");
    declare_table_style(options);
    declare_filters(options);
    Option& model = inputs_.declare_model(options);
    model.required = true;
    model.help = "The files of a model, trained or not, or a file or folder of answers";
    inputs_.declare_data(options).required = true;
    CompareRequest& run = request_.run;
    declare_division(options, run);
    declare_learning(options, run.options, run.chosen);
    declare_inference(options, run.options.inference);
    declare_scorer(options, run.scorer_options);
  }

  int run() override {
    request_.run.model = inputs_.model;
    request_.run.data = inputs_.data;
    request_.run.with = inputs_.with;
    const ErrorAnalysis analysis = analyse_errors(request_, console_listener());
    print_tables(error_tables(analysis, request_.filter.show));
    return say_unanswered(analysis.comparison);
  }

 private:
  void declare_filters(Options& options) {
    SlotFilter& filter = request_.filter;
    options.group("Filters");
    options.text("--against", "SYSTEM", request_.baseline, "A baseline, as compare names it");
    options.choice(kShownChoices, filter.show, "Which slots to list");
    options.text("--label,--case", "LABEL", filter.label, "Only this case or label, such as ガ");
    options.text("--kind", "KIND", filter.kind, "Only this kind, such as exophora, or predicate");
    options.text("--find", "WORDS", filter.find, "Only sentences with all these words, or this id");
    options.text("--fact", "FACT", filter.fact,
                 "Only slots with this fact, such as 'voice(p, \"Passive\")'");
  }

  Inputs inputs_;
  ErrorsRequest request_;
};

}  // namespace

std::unique_ptr<Command> make_errors() { return std::make_unique<Errors>(); }

}  // namespace kumiko::cli
