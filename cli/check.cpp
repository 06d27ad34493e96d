#include "workbench/check/check.h"

#include "base/output_file.h"
#include "cli/console.h"
#include "cli/shared_options.h"
#include "report/facts_table.h"
#include "report/summaries.h"
#include "workbench/requests.h"

namespace kumiko::cli {
namespace {

class Check : public Command {
 public:
  void declare(Options& options) override {
    options.flag("--facts", facts_, "List the predicates that the formulas can use");
    options.flag("--expand", expand_, "Print the formulas that includes and `without` leave");
    declare_table_style(options);
    inputs_.declare_model(options).required = true;
    inputs_.declare_data(options);
  }

  int run() override {
    if (facts_ && expand_) throw UsageError("give either --facts or --expand");
    const Data data = find_data_to_check(inputs_.data, inputs_.with, inputs_.model);
    const CheckResult result = check_model(inputs_.model, data, inputs_.with, console_listener());
    if (expand_) {
      write_file("-", expand_model(result.model));
      return 0;
    }
    print_tables(std::vector{facts_ && !result.model.front_end ? facts_table(result.model)
                                                               : check_table(result)});
    return 0;
  }

 private:
  Inputs inputs_;
  bool facts_ = false;
  bool expand_ = false;
};

}  // namespace

std::unique_ptr<Command> make_check() { return std::make_unique<Check>(); }

}  // namespace kumiko::cli
