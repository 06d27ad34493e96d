#include "workbench/train.h"

#include "cli/console.h"
#include "cli/learning_options.h"
#include "cli/mln_options.h"
#include "cli/shared_options.h"
#include "workbench/report/summaries.h"

namespace kumiko::cli {
namespace {

constexpr int kMlnEpochs = 100;

class Train : public Command {
 public:
  void declare(Options& options) override {
    options.text("-o,--output", "FILE", output_, "The trained model: NAME.kumiko, or NAME.mln")
        .required = true;
    declare_json(options, json_);
    inputs_.declare_model(options).required = true;
    inputs_.declare_data(options).required = true;
    options
        .texts("--dev", "PATH", dev_paths_,
               "Held-out data: show F after each epoch, and keep the best")
        .greedy = true;
    options.text("--dev-ids", "FILE", dev_ids_,
                 "Picks from --dev, or else holds these out of --data");
    learning_.declare(options, request_.options);
    declare_inference(options, request_.options.inference);
    declare_scorer(options, request_.scorer_options);
    mln_.declare(options, mln::Goal::training);
  }

  int run() override {
    if (const std::optional<MlnRequest> request = mln_.request(inputs_)) return run_mln(*request);
    learning_.refuse_idle(request_.options);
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
    if (has_table_style()) {
      tables.push_back(gold_table(model.program(), result.report.gold));
      tables.push_back(epoch_table(result.report));
      if (result.dev) tables.push_back(score_table(*result.dev, "Dev scores"));
    }
    print_tables(tables, json_);
    return 0;
  }

 private:
  int run_mln(const MlnRequest& request) {
    const bool learner_is_chosen = mln_.was_given("--learner") || learning_.has_online_option();
    if (learner_is_chosen) learning_.refuse_idle(request_.options);
    // One world gives an online learner only one update an epoch.
    if (!mln_.was_given("--epochs")) request_.options.epochs = kMlnEpochs;
    TrainListener listener{console_listener()};
    listener.epoch = [](const EpochReport& epoch, const ScoreSheet* dev) {
      say(describe_epoch(epoch, dev));
    };
    const TrainResult result =
        train_mln(request, request_.options, learner_is_chosen, output_, listener);
    print_tables(std::vector{training_table(result)}, json_);
    return 0;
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
    } else if (!request_.options.tune.empty()) {
      throw UsageError("--tune needs --dev or --dev-ids");
    }
  }

  Inputs inputs_;
  MlnOptions mln_;
  std::vector<std::string> dev_paths_;
  std::string dev_ids_;
  TrainRequest request_;
  LearningOptions learning_;
  std::string output_;
  bool json_ = false;
};

}  // namespace

std::unique_ptr<Command> make_train() { return std::make_unique<Train>(); }

}  // namespace kumiko::cli
