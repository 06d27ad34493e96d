#include "runtime/options/learning_options.h"

#include <fmt/core.h>

#include <algorithm>
#include <climits>

#include "base/text.h"
#include "formulas/diagnostics.h"

namespace kumiko {
namespace {

constexpr const char* kUnlabelledGroup = "For unlabelled data";
constexpr const char* kOnlineGroup = "For the online learners";
constexpr const char* kLikelihoodGroup = "For lbfgs";

void declare_online(Options& options, TrainingOptions& learning) {
  options.group(kOnlineGroup);
  options.integer("--epochs", learning.epochs, 1, 100'000, "Passes over the data");
  options.add("--no-loss-augmented", "",
              "Update against the best answer, without a margin for its loss",
              [&learning](const std::string&) { learning.loss_augmented = false; });
  options.positive_real(
      "--max-step", "SIZE",
      fmt::format("The cap on one update, for mira and adagrad (default: {})", learning.max_step),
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
  options.choice<LatentValues>(
      {"latent", {{"sum", LatentValues::sum}, {"best", LatentValues::best}}}, likelihood.latent,
      "Sum over the right answers, or alternate with choosing the best");
  options.integer("--max-rounds", likelihood.max_rounds, 1, 10'000,
                  "Of choosing targets and running L-BFGS");
  options.integer("--starts", likelihood.starts, 1, 10'000,
                  "Seeded starts, of which the likeliest wins");
}

void declare_all(Options& options, TrainingOptions& learning) {
  options.group("Learning");
  options.choice<Learner>({"learner",
                           {{"mira", Learner::mira},
                            {"perceptron", Learner::perceptron},
                            {"adagrad", Learner::adagrad},
                            {"lbfgs", Learner::lbfgs}}},
                          learning.learner,
                          "lbfgs maximises the likelihood; the others learn online");
  options.seed("--seed", learning.seed, "For the order of the worlds, or the starts of lbfgs");
  options.choice<Collect>({"collect", {{"all", Collect::all}, {"gold", Collect::gold}}},
                          learning.collect,
                          "Learn all weights, or only those that fire on gold atoms");
  options.integer("--min-count", learning.min_count, 1, INT_MAX,
                  "Learn only weights that fire this often");
  options.text("--tune", "WEIGHT", learning.tune,
               "Finally adjust this weight alone, for the best dev score");
  options.integer("--max-weights", learning.max_weights, 0, INT_MAX,
                  "Finally keep only the weights that matter most; 0 keeps all");
  options.group(kUnlabelledGroup);
  options.integer("--unlabelled-rounds", learning.unlabelled_rounds, 1, 1000,
                  "Of answering it and learning from the answers too");
  options.positive_real(
      "--unlabelled-weight", "WEIGHT",
      fmt::format("What each such answer counts (default: {})", learning.unlabelled_weight),
      [&learning](double weight) {
        if (weight > 1) throw UsageError(option("unlabelled-weight") + " is at most 1");
        learning.unlabelled_weight = weight;
      });
  declare_online(options, learning);
  declare_likelihood(options, learning.likelihood);
}

// The first option of the group that is chosen, or else nothing.
std::string first_chosen(const Options& options, std::string_view group,
                         const OptionNames& chosen) {
  for (const Option& one : options.all()) {
    if (one.group == group && chosen.contains(one.name())) return one.name();
  }
  return "";
}

std::string name_of(const StatedOption& stated) {
  std::string name = stated.name;
  std::ranges::replace(name, '_', '-');
  return name;
}

void take_stated(const Program& program, const Options& options, const OptionNames& chosen) {
  pml::Diagnostics errors(program.sources);
  for (const StatedOption& stated : program.training) {
    const std::string name = name_of(stated);
    try {
      const Option& known = options.named(name);
      if (known.placeholder.empty() && !is_one_of(stated.value, "true", "false")) {
        throw UsageError(option(name) + " is true or false");
      }
      if (!chosen.contains(name) && stated.value != "false") known.accept(stated.value);
    } catch (const UsageError& error) {
      errors.add(stated.location, error.code(), "{}", error.diagnostics().front().message);
    }
  }
  errors.throw_if_any();
}

// A C++ program chooses an option by changing its field.
void keep_changed(const TrainingOptions& asked, TrainingOptions& settled) {
  const auto keep = []<class Group>(const Group& from, Group& to, auto... fields) {
    ((to.*fields = from.*fields != Group().*fields ? from.*fields : to.*fields), ...);
  };
  using Online = TrainingOptions;
  using Likelihood = LikelihoodOptions;
  keep(asked, settled, &Online::learner, &Online::seed, &Online::collect, &Online::min_count,
       &Online::tune, &Online::epochs, &Online::loss_augmented, &Online::max_step,
       &Online::max_weights, &Online::unlabelled_rounds, &Online::unlabelled_weight);
  keep(asked.likelihood, settled.likelihood, &Likelihood::l2, &Likelihood::max_passes,
       &Likelihood::tolerance, &Likelihood::latent, &Likelihood::max_rounds, &Likelihood::starts);
}

}  // namespace

void declare_learning(Options& options, TrainingOptions& learning, OptionNames& chosen) {
  const std::size_t others = options.all().size();
  declare_all(options, learning);
  for (std::size_t i = others; i < options.all().size(); ++i) {
    Option& own = options.all()[i];
    own.when_given([&chosen, name = own.name()] { chosen.insert(name); });
  }
}

TrainingOptions settle_learning(const Program& program, const TrainingOptions& asked,
                                const OptionNames& chosen) {
  TrainingOptions settled = asked;
  Options options;
  declare_all(options, settled);
  take_stated(program, options, chosen);
  keep_changed(asked, settled);

  const std::string online = first_chosen(options, kOnlineGroup, chosen);
  const std::string likelihood = first_chosen(options, kLikelihoodGroup, chosen);
  const bool names_learner =
      chosen.contains("learner") || asked.learner != TrainingOptions().learner;
  // Whoever asks for so many epochs means a learner that has them.
  if (!names_learner && !online.empty() && settled.learner == Learner::lbfgs) {
    settled.learner = asked.learner;
  }
  if (settled.learner == Learner::lbfgs && !online.empty()) {
    throw UsageError(fmt::format("{} is for mira, perceptron and adagrad, not for {}",
                                 option(online), option("learner", "lbfgs")));
  }
  if (settled.learner != Learner::lbfgs && !likelihood.empty()) {
    throw UsageError(fmt::format("{} needs {}", option(likelihood), option("learner", "lbfgs")));
  }
  const auto implies_learner = [&](const StatedOption& stated) {
    return stated.name == "learner" || options.named(name_of(stated)).group == kOnlineGroup;
  };
  settled.adapts_learner = !names_learner && online.empty() &&
                           settled.epochs == TrainingOptions().epochs &&
                           std::ranges::none_of(program.training, implies_learner);
  return settled;
}

}  // namespace kumiko
