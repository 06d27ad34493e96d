#include "cli/console.h"
#include "cli/shared_options.h"
#include "workbench/evaluate.h"
#include "workbench/report/summaries.h"

namespace kumiko::cli {
namespace {

class Eval : public Command {
 public:
  void declare(Options& options) override {
    declare_json(options, json_);
    options.group("Data");
    for (Option* side :
         {&options.texts("--gold", "PATH", gold_.paths, "The right answers"),
          &options.texts("--system", "PATH", system_paths_, "The answers to score")}) {
      side->required = side->greedy = true;
    }
    declare_reading(options, gold_);
    options.text("--system-encoding", "NAME", system_encoding_,
                 "Of the answers (default: UTF-8, as kumiko writes them)");
    declare_scorer(options, scorer_options_);
  }

  int run() override {
    const Data gold = find_data(gold_);
    const Data system =
        find_data({.paths = system_paths_, .format = gold_.format, .encoding = system_encoding_});
    const ScoreSheet scores = evaluate(gold, system, scorer_options_, console_listener());
    print_tables(std::vector{score_table(scores, "Scores")}, json_);
    return 0;
  }

 private:
  DataRequest gold_;
  std::vector<std::string> system_paths_;
  std::string system_encoding_{kUtf8};
  NamedValues scorer_options_;
  bool json_ = false;
};

}  // namespace

std::unique_ptr<Command> make_eval() { return std::make_unique<Eval>(); }

}  // namespace kumiko::cli
