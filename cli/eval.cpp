#include "base/output_file.h"
#include "cli/console.h"
#include "cli/options/eval_arguments.h"
#include "cli/shared_options.h"
#include "report/page/page_html.h"
#include "report/page/verdict.h"
#include "report/summaries.h"
#include "workbench/evaluate.h"
#include "workbench/page/pages.h"

namespace kumiko::cli {
namespace {

class Eval : public Command {
 public:
  void declare(Options& options) override {
    declare_table_style(options);
    declare_page(options, page_path_);
    arguments_.declare(options);
  }

  int run() override {
    const auto [gold, system] = find_sides(arguments_);
    if (!page_path_.empty()) return run_to_page(gold, system);
    const ScoreSheet scores = evaluate(gold, system, arguments_.scorer_options, console_listener());
    print_tables(std::vector{score_table(scores, "Scores")});
    return 0;
  }

 private:
  [[nodiscard]] int run_to_page(const Data& gold, const Data& system) const {
    check_page_path(page_path_);
    Page page;
    const ScoreSheet scores =
        evaluate_with_page(gold, system, arguments_.scorer_options, {{}, arguments_.gold, {}},
                           arguments_.system.paths.front(), page, console_listener());
    const std::vector tables{score_table(scores, "Scores")};
    print_tables(tables);
    write_file(page_path_,
               page_html("kumiko eval", tables, page, {verdict_on(page.systems[0].name, scores)}));
    return 0;
  }

  EvalArguments arguments_;
  std::string page_path_;
};

}  // namespace

std::unique_ptr<Command> make_eval() { return std::make_unique<Eval>(); }

}  // namespace kumiko::cli
