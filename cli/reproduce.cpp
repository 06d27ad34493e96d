#include "workbench/experiment/reproduce.h"

#include "cli/compare.h"
#include "cli/console.h"
#include "cli/shared_options.h"
#include "report/experiment.h"

namespace kumiko::cli {
namespace {

class Reproduce : public Command {
 public:
  void declare(Options& options) override {
    options
        .text("EXPERIMENT", "FILE", request_.experiment,
              "A TOML file; a folder with experiment.toml, as `kumiko corpus get` makes for "
              "citations, conll04 and cora; or a shipped one:\n"
              "joint: the shipped models, and what each global formula adds\n"
              "cohesion: event nouns, bridging and coreference, together and apart\n"
              "yoshikawa: local against global formulas (Yoshikawa et al.)\n"
              "sasano: omitted arguments with case frames (Sasano and Kurohashi)")
        .required = true;
    options.text("--corpus", "FOLDER", request_.corpus,
                 "KWDLC or the Wikipedia Annotated Corpus, as `kumiko corpus get` fetches them; "
                 "the NAIST Text Corpus; or where the data that the file names lies");
    options.text("--encoding", "NAME", request_.encoding, "Of the corpus (default: UTF-8)");
    options.flag("--dev", request_.on_dev, "Report on the development split, not the test split");
    options.integer("--epochs", request_.passes, 1, 100'000,
                    "Passes over the data; for lbfgs, in each of its runs");
    options.seed("--seed", seed_, "For the order of the worlds").when_given([this] {
      has_seed_ = true;
    });
    options.integer("--folds", request_.folds, 2, 100, "Cross-validate over the whole corpus");
    options.integer("--starts", request_.starts, 1, 1000,
                    "Starting points of lbfgs for the first system");
    options.add("--no-ablations", "", "Leave out the systems that lack some formulas",
                [this](const std::string&) { request_.ablations = false; });
    declare_task_options(options, request_.task_options);
    declare_table_style(options);
  }

  int run() override {
    if (has_seed_) request_.seed = seed_;
    const Reproduction result = reproduce(request_, console_listener());
    print_tables(experiment_tables(result));
    return say_unanswered(result.comparison);
  }

 private:
  ReproduceRequest request_;
  std::uint64_t seed_ = 1;
  bool has_seed_ = false;
};

}  // namespace

std::unique_ptr<Command> make_reproduce() { return std::make_unique<Reproduce>(); }

}  // namespace kumiko::cli
