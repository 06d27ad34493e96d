#include "workbench/options/learning_options.h"

#include <fmt/core.h>

#include <climits>

namespace kumiko {
namespace {

constexpr const char* kOnlineGroup = "For mira and perceptron";
constexpr const char* kLikelihoodGroup = "For lbfgs";

void declare_online(Options& options, TrainingOptions& learning) {
  options.group(kOnlineGroup);
  options.integer("--epochs", learning.epochs, 1, 100'000, "Passes over the data");
  options.add("--no-loss-augmented", "",
              "Update against the best answer, without a margin for its loss",
              [&learning](const std::string&) { learning.loss_augmented = false; });
  options.positive_real("--max-step", "SIZE",
                        fmt::format("MIRA's cap on one update (default: {})", learning.max_step),
                        [&learning](double size) { learning.max_step = size; });
}

void declare_likelihood(Options& options, LikelihoodOptions& likelihood) {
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
void note_given(Options& options, std::string_view group, std::string& name) {
  for (Option& option : options.all()) {
    if (option.group == group) option.when_given([&name, own = option.names] { name = own; });
  }
}

}  // namespace

void LearningOptions::declare(Options& options, TrainingOptions& learning) {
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

void LearningOptions::refuse_idle(const TrainingOptions& learning) const {
  const bool is_lbfgs = learning.learner == Learner::lbfgs;
  if (is_lbfgs && !online_option_.empty()) {
    throw UsageError(online_option_ + " is for mira and perceptron, not for --learner lbfgs");
  }
  if (!is_lbfgs && !likelihood_option_.empty()) {
    throw UsageError(likelihood_option_ + " needs --learner lbfgs");
  }
}

}  // namespace kumiko
