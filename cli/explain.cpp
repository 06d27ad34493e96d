#include "workbench/explain.h"

#include "cli/console.h"
#include "cli/shared_options.h"
#include "workbench/report/explanations.h"

namespace kumiko::cli {
namespace {

class Explain : public Command {
 public:
  void declare(Options& options) override {
    options.text("--world", "NAME", request_.world,
                 "The world's name, or its number if it has none");
    options.text("--atom", "ATOM", request_.atom,
                 "Such as 'role(3, 0, \"ガ\")' (default: list the best answer)");
    options.integer("--top", top_, 1, INT32_MAX, "Ground formulas to show");
    options.text("--lp", "FILE", request_.lp_path,
                 "Write the world's 0/1 program in CPLEX LP format");
    options.flag("--trace", request_.trace, "Show the cutting-plane rounds");
    declare_json(options, json_);
    inputs_.declare_model(options).required = true;
    inputs_.declare_data(options).required = true;
    declare_inference(options, request_.inference.options);
  }

  int run() override {
    request_.inference.data = find_data(inputs_.data);
    request_.inference.with = inputs_.with;
    const Listener listener = console_listener();
    const LoadedModel model = load_model(inputs_.model, request_.inference.data.format, listener);
    print_tables(explanation_tables(model.program(), explain(model, request_, listener), top_),
                 json_);
    return 0;
  }

 private:
  Inputs inputs_;
  ExplainRequest request_;
  int top_ = 12;
  bool json_ = false;
};

}  // namespace

std::unique_ptr<Command> make_explain() { return std::make_unique<Explain>(); }

}  // namespace kumiko::cli
