#include "workbench/train.h"

#include "cli/console.h"
#include "cli/mln_options.h"
#include "cli/shared_options.h"
#include "workbench/options/train_arguments.h"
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
    arguments_.declare(options);
    mln_.declare(options, mln::Goal::training);
  }

  int run() override {
    if (const std::optional<MlnRequest> mln = mln_.request(inputs_)) return run_mln(*mln);
    const TrainRequest request = arguments_.request(inputs_);
    TrainListener listener{console_listener()};
    LoadedModel model = load_model(inputs_.model, request.data.format, listener);
    check_model_output(output_, model, request);
    warn_about_formulas(model, listener);
    listener.grounded = [&](const GoldReport& gold) {
      for (const std::string& line : describe_gold(model.program(), gold)) say(line);
    };
    listener.epoch = [](const EpochReport& epoch, const ScoreSheet* dev) {
      say(describe_epoch(epoch, dev));
    };
    const TrainResult result = train_model(model, request, listener);
    save_model(model, output_);

    std::vector<ReportTable> tables = training_tables(model.program(), result);
    // As text, the others have been said on the way.
    if (!has_table_style()) tables.resize(1);
    print_tables(tables, json_);
    return 0;
  }

 private:
  int run_mln(const MlnRequest& request) {
    const bool learner_is_chosen = mln_.was_given("--learner") || arguments_.has_online_option();
    if (learner_is_chosen) arguments_.refuse_idle_options();
    TrainingOptions learning = arguments_.learning();
    // One world gives an online learner only one update an epoch.
    if (!mln_.was_given("--epochs")) learning.epochs = kMlnEpochs;
    TrainListener listener{console_listener()};
    listener.epoch = [](const EpochReport& epoch, const ScoreSheet* dev) {
      say(describe_epoch(epoch, dev));
    };
    const TrainResult result = train_mln(request, learning, learner_is_chosen, output_, listener);
    print_tables(std::vector{training_table(result)}, json_);
    return 0;
  }

  Inputs inputs_;
  MlnOptions mln_;
  TrainArguments arguments_;
  std::string output_;
  bool json_ = false;
};

}  // namespace

std::unique_ptr<Command> make_train() { return std::make_unique<Train>(); }

}  // namespace kumiko::cli
