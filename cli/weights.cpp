#include <climits>

#include "cli/command.h"
#include "cli/console.h"
#include "workbench/destination.h"
#include "workbench/loaded_model.h"
#include "workbench/weights_text.h"

namespace kumiko::cli {
namespace {

class ShowWeights : public Command {
 public:
  void declare(Options& options) override {
    using atoms::WeightOrder;
    options.text("MODEL", "FILE", path_, "A trained model").required = true;
    options.text("-o,--output", "FILE", output_, "Default: standard output");
    options.list("--only", request_.names, "These weights, or the weights of these formulas");
    options.choice<WeightOrder>(
        "--sort", request_.order,
        {{"none", WeightOrder::stored}, {"value", WeightOrder::value}, {"size", WeightOrder::size}},
        "Highest first, or furthest from 0 first");
    options.integer("--top", top_, 1, INT_MAX,
                    "Only so many rows of each weight, by size unless sorted");
  }

  int run() override {
    const LoadedModel model = load_model({.files = {path_}}, nullptr, console_listener());
    if (!model.trained) {
      throw InputError({path_}, "this is not a trained model; 'kumiko train' makes one");
    }
    refuse_to_overwrite({output_}, model.paths);
    if (top_ > 0) {
      request_.most_rows = top_;
      if (request_.order == atoms::WeightOrder::stored) request_.order = atoms::WeightOrder::size;
    }
    write_file(output_, weights_as_text(*model.model, request_));
    return 0;
  }

 private:
  std::string path_;
  std::string output_ = "-";
  WeightsRequest request_;
  int top_ = 0;
};

}  // namespace

std::unique_ptr<Command> make_weights() { return std::make_unique<ShowWeights>(); }

}  // namespace kumiko::cli
