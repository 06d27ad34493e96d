#include "workbench/compare/compare.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/output_file.h"
#include "cli/console.h"
#include "cli/shared_options.h"
#include "workbench/names.h"
#include "workbench/options/compare_arguments.h"
#include "workbench/report/comparison.h"
#include "workbench/report/page_html.h"

namespace kumiko::cli {
namespace {

class Compare : public Command {
 public:
  void declare(Options& options) override {
    declare_page(options, page_path_);
    declare_json(options, json_);
    arguments_.declare(options);
  }

  int run() override {
    complete_request();
    const Comparison comparison = compare(request_, console_listener());
    std::vector<ReportTable> tables = comparison_tables(comparison, arguments_.all_measures());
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
  void complete_request() {
    request_ = arguments_.request();
    request_.page_path = page_path_;
    // The page's explain commands need the models.
    if (std::string_view page = request_.page_path; !page.empty() && request_.save_folder.empty()) {
      if (page.ends_with(".html")) page = page.substr(0, page.rfind('.'));
      request_.save_folder = std::string(page) + ".models";
    }
  }

  CompareArguments arguments_;
  CompareRequest request_;
  std::string page_path_;
  bool json_ = false;
};

}  // namespace

std::unique_ptr<Command> make_compare() { return std::make_unique<Compare>(); }

}  // namespace kumiko::cli
