#include "workbench/compare/compare.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/output_file.h"
#include "cli/console.h"
#include "cli/learning_options.h"
#include "cli/shared_options.h"
#include "workbench/names.h"
#include "workbench/report/comparison.h"
#include "workbench/report/page_html.h"

namespace kumiko::cli {
namespace {

constexpr int kMostRepeats = 1000;

class Compare : public Command {
 public:
  void declare(Options& options) override {
    options.flag("--local", request_.local, "Set the last model against its local formulas alone");
    options.flag("--ablate", request_.ablate,
                 "Leave out each global formula of the last model in turn");
    options.flag("--all-measures", all_measures_, "Show every category for every label");
    declare_page(options, request_.page_path);
    options.text("--save", "FOLDER", request_.save_folder,
                 "Keep the trained models (default with --html NAME.html: NAME.models)");
    declare_json(options, json_);
    Option& systems = inputs_.declare_model(options);
    systems.required = true;
    systems.help =
        "The systems, with the baseline first. Each is a model, trained or not, with + between "
        "its files (pas-global+mine.pml), or a file or folder of answers";
    inputs_.declare_data(options).required = true;
    declare_division(options);
    learning_.declare(options, request_.options);
    declare_inference(options, request_.options.inference);
    declare_scorer(options, request_.scorer_options);
  }

  int run() override {
    complete_request();
    const Comparison comparison = compare(request_, console_listener());
    std::vector<ReportTable> tables = comparison_tables(comparison, all_measures_);
    print_tables(tables, json_);
    if (!request_.page_path.empty()) {
      // A terminal shows the end first, and a page the start.
      std::rotate(tables.begin(), tables.end() - 1, tables.end());
      write_file(request_.page_path, page_html("kumiko compare", tables, comparison.page));
    }
    int status = 0;
    for (const ComparedSystem& system : comparison.systems) {
      if (system.without_answer == 0) continue;
      say(fmt::format("error: {} has no answer for {}, and is scored as finding nothing there",
                      system.name, counted(system.without_answer, "world")));
      status = 1;
    }
    return status;
  }

 private:
  void declare_division(Options& options) {
    options.text("--test-ids", "FILE", request_.test_ids,
                 "Score on these, and never train on them; --ids picks what to train on");
    options.texts("--test", "PATH", request_.test_paths, "Score on other data than --data").greedy =
        true;
    options.text("--dev-ids", "FILE", request_.dev_ids,
                 "Hold these out of --data, and keep the epoch that is best on them");
    options.integer("--folds", request_.folds, 2, kMostRepeats, "Cross-validate over the data");
    options.integer("--seeds", request_.seeds, 1, kMostRepeats,
                    "Train with so many seeds, and pool the counts");
  }

  void complete_request() {
    learning_.refuse_idle(request_.options);
    if (!request_.options.tune.empty() && request_.dev_ids.empty()) {
      throw UsageError("--tune needs --dev-ids");
    }
    request_.model = inputs_.model;
    request_.data = inputs_.data;
    request_.with = inputs_.with;
    // The page's explain commands need the models.
    if (std::string_view page = request_.page_path; !page.empty() && request_.save_folder.empty()) {
      if (page.ends_with(".html")) page = page.substr(0, page.rfind('.'));
      request_.save_folder = std::string(page) + ".models";
    }
  }

  Inputs inputs_;
  LearningOptions learning_;
  CompareRequest request_;
  bool all_measures_ = false;
  bool json_ = false;
};

}  // namespace

std::unique_ptr<Command> make_compare() { return std::make_unique<Compare>(); }

}  // namespace kumiko::cli
