#include "cli/options/compare_arguments.h"

#include "runtime/options/ranges.h"

namespace kumiko {

void CompareArguments::declare(Options& options) {
  options.flag("--local", request_.local, "Set the last model against its local formulas alone");
  options.flag("--ablate", request_.ablate,
               "Leave out each global formula of the last model in turn");
  options.flag("--all-measures", all_measures_, "Show every category for every label");
  options.choice(kBalanceChoices, request_.balance,
                 "Also compare with each model's balance of precision and recall tuned on "
                 "held-out data; auto does if there is dev data");
  options.text("--save", "FOLDER", request_.save_folder,
               "Keep the trained models (default with --html NAME.html: NAME.models)");
  Option& systems = inputs_.declare_model(options);
  systems.required = true;
  systems.help =
      "The systems, with the baseline first. Each is a model, trained or not, with + between "
      "its files (pas-global+mine.pml), or a file or folder of answers";
  inputs_.declare_data(options).required = true;
  declare_division(options, request_);
  options.integer(kSeedsRange, request_.seeds, "Train with so many seeds, and pool the counts");
  declare_learning(options, request_.options, request_.chosen);
  declare_inference(options, request_.options.inference);
  declare_scorer(options, request_.scorer_options);
}

void declare_division(Options& options, CompareRequest& request) {
  options.text("--test-ids", "FILE", request.test_ids,
               "Score on these, and never train on them; --ids picks what to train on");
  options.texts("--test", "PATH", request.test_paths, "Score on other data than --data").greedy =
      true;
  options.texts("--dev", "PATH", request.dev_paths, "Keep the epoch that is best on this data")
      .greedy = true;
  options.text("--dev-ids", "FILE", request.dev_ids,
               "Hold these out of --data, and keep the epoch that is best on them");
  options.list("--split", request.split,
               "If the data is one graph: divide the atoms of these hidden predicates by their "
               "first argument, which the lists of ids then name");
  options.integer(kFoldsRange, request.folds, "Cross-validate over the data");
}

CompareRequest CompareArguments::request() const {
  CompareRequest request = request_;
  request.model = inputs_.model;
  request.data = inputs_.data;
  request.with = inputs_.with;
  return request;
}

}  // namespace kumiko
