#include "base/output_file.h"
#include "cli/console.h"
#include "cli/shared_options.h"
#include "workbench/evaluate.h"
#include "workbench/page/pages.h"
#include "workbench/report/page_html.h"
#include "workbench/report/summaries.h"

namespace kumiko::cli {
namespace {

class Eval : public Command {
 public:
  void declare(Options& options) override {
    declare_json(options, json_);
    declare_page(options, page_path_);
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
    if (!page_path_.empty()) return run_to_page(gold, system);
    const ScoreSheet scores = evaluate(gold, system, scorer_options_, console_listener());
    print_tables(std::vector{score_table(scores, "Scores")}, json_);
    return 0;
  }

 private:
  [[nodiscard]] int run_to_page(const Data& gold, const Data& system) const {
    for (const Data* data : {&gold, &system}) check_page_path(page_path_, paths_of(*data));
    Page page;
    const ScoreSheet scores = evaluate_with_page(gold, system, scorer_options_, {{}, gold_, {}},
                                                 system_paths_.front(), page, console_listener());
    const std::vector tables{score_table(scores, "Scores")};
    print_tables(tables, json_);
    write_file(page_path_, page_html("kumiko eval", tables, page));
    return 0;
  }

  DataRequest gold_;
  std::vector<std::string> system_paths_;
  std::string system_encoding_{kUtf8};
  NamedValues scorer_options_;
  std::string page_path_;
  bool json_ = false;
};

}  // namespace

std::unique_ptr<Command> make_eval() { return std::make_unique<Eval>(); }

}  // namespace kumiko::cli
