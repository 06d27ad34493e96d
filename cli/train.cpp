#include "workbench/train.h"

#include <fmt/core.h>

#include <climits>

#include "cli/console.h"
#include "cli/shared_options.h"
#include "workbench/report/summaries.h"

namespace kumiko::cli {
namespace {

class Train : public Command {
 public:
  void declare(Options& options) override {
    options.text("-o,--output", "FILE", output_, "The trained model, NAME.kumiko").required = true;
    declare_json(options, json_);
    inputs_.declare_model(options).required = true;
    inputs_.declare_data(options).required = true;
    options
        .texts("--dev", "PATH", dev_paths_,
               "Held-out data: show F after each epoch, and keep the best")
        .greedy = true;
    options.text("--dev-ids", "FILE", dev_ids_,
                 "Picks from --dev, or else holds these out of --data");
    declare_learning(options);
    declare_inference(options, request_.options.inference);
    declare_scorer(options, request_.scorer_options);
  }

  int run() override {
    find_all_data();
    TrainListener listener{console_listener()};
    LoadedModel model = load_model(inputs_.model, request_.data.format, listener);
    check_model_output(output_, model, request_);
    warn_about_formulas(model, listener);
    listener.grounded = [&](const GoldReport& gold) {
      for (const std::string& line : describe_gold(model.program(), gold)) say(line);
    };
    listener.epoch = [](const EpochReport& epoch, const ScoreSheet* dev) {
      say(describe_epoch(epoch, dev));
    };
    const TrainResult result = train_model(model, request_, listener);
    save_model(model, output_);

    std::vector<ReportTable> tables{training_table(result)};
    // As text, these have been said on the way.
    if (json_) {
      tables.push_back(gold_table(model.program(), result.report.gold));
      tables.push_back(epoch_table(result.report));
      if (result.dev) tables.push_back(score_table(*result.dev, "Dev scores"));
    }
    print_tables(tables, json_);
    return 0;
  }

 private:
  void declare_learning(Options& options) {
    TrainingOptions& learning = request_.options;
    options.group("Learning");
    options.choice<Learner>("--learner", learning.learner,
                            {{"mira", Learner::mira}, {"perceptron", Learner::perceptron}},
                            "Both average their weights");
    options.integer("--epochs", learning.epochs, 1, 100'000, "Passes over the data");
    options.seed("--seed", learning.seed, "For the order of the worlds");
    options.add("--no-loss-augmented", "",
                "Update against the best answer, without a margin for its loss",
                [&learning](const std::string&) { learning.loss_augmented = false; });
    options.positive_real("--max-step", "SIZE",
                          fmt::format("MIRA's cap on one update (default: {})", learning.max_step),
                          [&learning](double size) { learning.max_step = size; });
    options.choice<Collect>("--collect", learning.collect,
                            {{"all", Collect::all}, {"gold", Collect::gold}},
                            "Learn all weights, or only those that fire on gold atoms");
    options.integer("--min-count", learning.min_count, 1, INT_MAX,
                    "Learn only weights that fire this often");
  }

  void find_all_data() {
    request_.data = find_data(inputs_.data);
    request_.with = inputs_.with;
    if (!dev_paths_.empty()) {
      request_.dev = find_data({dev_paths_, inputs_.data.format, dev_ids_, inputs_.data.encoding});
    } else if (!dev_ids_.empty()) {
      request_.dev = hold_out(request_.data, read_ids(dev_ids_));
    } else if (!request_.scorer_options.empty()) {
      throw UsageError("--" + request_.scorer_options.begin()->first + " needs --dev or --dev-ids");
    }
  }

  Inputs inputs_;
  std::vector<std::string> dev_paths_;
  std::string dev_ids_;
  TrainRequest request_;
  std::string output_;
  bool json_ = false;
};

}  // namespace

std::unique_ptr<Command> make_train() { return std::make_unique<Train>(); }

}  // namespace kumiko::cli
