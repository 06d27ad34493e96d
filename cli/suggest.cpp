#include "workbench/suggest/suggest.h"

#include "base/output_file.h"
#include "cli/console.h"
#include "cli/shared_options.h"
#include "report/suggestions.h"

namespace kumiko::cli {
namespace {

class SuggestCommand : public Command {
 public:
  void declare(Options& options) override {
    options.text("-o,--output", "FILE", output_,
                 "Write the formulas here, and print tables (default: print the formulas)");
    declare_table_style(options);
    inputs_.declare_model(options).required = true;
    inputs_.declare_data(options).required = true;
    options.list("--split", request_.split,
                 "If the data is one graph: divide the atoms of these hidden predicates by their "
                 "first argument, which --ids then names");
    declare_learning(options, request_.options, request_.chosen);
    declare_inference(options, request_.options.inference);
    declare_scorer(options, request_.scorer_options);
  }

  int run() override {
    request_.model = inputs_.model;
    request_.data = inputs_.data;
    request_.with = inputs_.with;
    if (output_ != "-") request_.output = output_;
    const Suggestions suggestions = suggest(request_, console_listener());
    if (request_.output.empty() && !has_table_style()) {
      print(formula_file(suggestions));
      return 0;
    }
    if (!request_.output.empty()) write_file(request_.output, formula_file(suggestions));
    print_tables(suggestion_tables(suggestions));
    return 0;
  }

 private:
  Inputs inputs_;
  SuggestRequest request_;
  std::string output_;
};

}  // namespace

std::unique_ptr<Command> make_suggest() { return std::make_unique<SuggestCommand>(); }

}  // namespace kumiko::cli
