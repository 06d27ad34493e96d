#include "workbench/train.h"

#include <fmt/core.h>

#include <climits>

#include "cli/console.h"
#include "cli/mln_options.h"
#include "cli/shared_options.h"
#include "workbench/report/summaries.h"

namespace kumiko::cli {
namespace {

constexpr const char* kOnlineGroup = "For mira and perceptron";
constexpr const char* kLikelihoodGroup = "For lbfgs";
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
    declare_learning(options);
    declare_inference(options, request_.options.inference);
    declare_scorer(options, request_.scorer_options);
    mln_.declare(options, mln::Goal::training);
  }

  int run() override {
    if (const std::optional<MlnRequest> request = mln_.request(inputs_)) return run_mln(*request);
    refuse_idle_options();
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
  int run_mln(const MlnRequest& request) {
    const bool learner_is_chosen = mln_.was_given("--learner") || !online_option_.empty();
    if (learner_is_chosen) refuse_idle_options();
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

  void declare_learning(Options& options) {
    TrainingOptions& learning = request_.options;
    options.group("Learning");
    options.choice<Learner>(
        "--learner", learning.learner,
        {{"mira", Learner::mira}, {"perceptron", Learner::perceptron}, {"lbfgs", Learner::lbfgs}},
        "lbfgs maximises the likelihood; the others learn online");
    options.seed("--seed", learning.seed, "For the order of the worlds, or the starts of lbfgs");
    options.choice<Collect>("--collect", learning.collect,
                            {{"all", Collect::all}, {"gold", Collect::gold}},
                            "Learn all weights, or only those that fire on gold atoms");
    options.integer("--min-count", learning.min_count, 1, INT_MAX,
                    "Learn only weights that fire this often");
    options.text("--tune", "WEIGHT", learning.tune,
                 "Finally adjust this weight alone, for the best dev score");
    declare_online(options, learning);
    declare_likelihood(options, learning.likelihood);
    note_given(options, kOnlineGroup, online_option_);
    note_given(options, kLikelihoodGroup, likelihood_option_);
  }

  static void declare_online(Options& options, TrainingOptions& learning) {
    options.group(kOnlineGroup);
    options.integer("--epochs", learning.epochs, 1, 100'000, "Passes over the data");
    options.add("--no-loss-augmented", "",
                "Update against the best answer, without a margin for its loss",
                [&learning](const std::string&) { learning.loss_augmented = false; });
    options.positive_real("--max-step", "SIZE",
                          fmt::format("MIRA's cap on one update (default: {})", learning.max_step),
                          [&learning](double size) { learning.max_step = size; });
  }

  static void declare_likelihood(Options& options, LikelihoodOptions& likelihood) {
    options.group(kLikelihoodGroup);
    options.positive_real(
        "--l2", "ALPHA",
        fmt::format("The penalty on each squared weight (default: {})", likelihood.l2),
        [&likelihood](double alpha) { likelihood.l2 = alpha; });
    options.integer("--max-passes", likelihood.max_passes, 1, 1'000'000,
                    "Over the data, in one run of L-BFGS");
    options.positive_real(
        "--tolerance", "SHARE",
        fmt::format("Stop when five steps gain less (default: {})", likelihood.tolerance),
        [&likelihood](double share) { likelihood.tolerance = share; });
    options.choice<LatentValues>("--latent", likelihood.latent,
                                 {{"sum", LatentValues::sum}, {"best", LatentValues::best}},
                                 "Sum over the right answers, or alternate with choosing the best");
    options.integer("--max-rounds", likelihood.max_rounds, 1, 10'000,
                    "Of choosing targets and running L-BFGS");
    options.integer("--starts", likelihood.starts, 1, 10'000,
                    "Seeded starts, of which the likeliest wins");
  }

  // Makes each option of the group leave its name when it is given.
  static void note_given(Options& options, std::string_view group, std::string& name) {
    for (Option& option : options.all()) {
      if (option.group != group) continue;
      option.take = [&name, own = option.names,
                     take = std::move(option.take)](const std::string& value) {
        name = own;
        take(value);
      };
    }
  }

  void refuse_idle_options() const {
    const bool is_lbfgs = request_.options.learner == Learner::lbfgs;
    if (is_lbfgs && !online_option_.empty()) {
      throw UsageError(online_option_ + " is for mira and perceptron, not for --learner lbfgs");
    }
    if (!is_lbfgs && !likelihood_option_.empty()) {
      throw UsageError(likelihood_option_ + " needs --learner lbfgs");
    }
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
  std::string online_option_;
  std::string likelihood_option_;
  std::string output_;
  bool json_ = false;
};

}  // namespace

std::unique_ptr<Command> make_train() { return std::make_unique<Train>(); }

}  // namespace kumiko::cli
