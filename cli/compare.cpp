#include "cli/compare.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/output_file.h"
#include "cli/console.h"
#include "cli/options/compare_arguments.h"
#include "cli/shared_options.h"
#include "report/comparison.h"
#include "report/page/page_html.h"
#include "report/page/verdict.h"
#include "runtime/model/names.h"

namespace kumiko::cli {
namespace {

class Compare : public Command {
 public:
  void declare(Options& options) override {
    declare_page(options, page_path_);
    declare_table_style(options);
    arguments_.declare(options);
  }

  int run() override {
    const Comparison comparison = compare(complete_request(), console_listener());
    std::vector<ReportTable> tables = comparison_tables(comparison, arguments_.all_measures());
    print_tables(tables);
    if (!page_path_.empty()) {
      // A terminal shows the end first, and a page the start.
      std::rotate(tables.begin(), tables.end() - 1, tables.end());
      write_file(page_path_,
                 page_html("kumiko compare", tables, comparison.page, verdicts_on(comparison)));
    }
    return say_unanswered(comparison);
  }

 private:
  [[nodiscard]] CompareRequest complete_request() const {
    CompareRequest request = arguments_.request();
    request.page_path = page_path_;
    // The page's explain commands need the models.
    if (std::string_view page = page_path_; !page.empty() && request.save_folder.empty()) {
      if (page.ends_with(".html")) page = page.substr(0, page.rfind('.'));
      request.save_folder = std::string(page) + ".models";
    }
    return request;
  }

  CompareArguments arguments_;
  std::string page_path_;
};

}  // namespace

int say_unanswered(const Comparison& comparison) {
  int status = 0;
  for (const ComparedSystem& system : comparison.systems) {
    if (system.unproven > 0) say(describe_unproven(system));
    if (system.without_answer == 0) continue;
    say(describe_unanswered(system));
    status = 1;
  }
  return status;
}

std::unique_ptr<Command> make_compare() { return std::make_unique<Compare>(); }

}  // namespace kumiko::cli
