#include "workbench/analyse/setup.h"

#include <fmt/core.h>

#include "cli/console.h"
#include "cli/shared_options.h"
#include "runtime/model/names.h"

namespace kumiko::cli {
namespace {

class Setup : public Command {
 public:
  void declare(Options& options) override {
    Option& language = options.text("LANGUAGE", "NAME", language_, "What to set up");
    language.required = true;
    language.choices = {"japanese"};
    options.text("-o,--output", "FOLDER", request_.folder,
                 "For the models (default: $XDG_DATA_HOME/kumiko/japanese)");
    options.texts("--corpus", "FOLDER", request_.corpora, "Local copies, in place of fetching")
        .greedy = true;
    options.flag("--large", request_.large,
                 "Also count case frames in 2 million public sentences, which takes longer");
    options.texts("--text", "FILE", request_.texts, "Also count them in plain text of your own")
        .greedy = true;
  }

  int run() override {
    const SetupSummary summary = set_up_japanese(request_, console_listener());
    print(fmt::format("Trained on {} in {}. The models are in {}\n",
                      counted(summary.sentences, "sentence"),
                      counted(summary.documents, "document"), summary.folder));
    return 0;
  }

 private:
  std::string language_;
  SetupRequest request_;
};

}  // namespace

std::unique_ptr<Command> make_setup() { return std::make_unique<Setup>(); }

}  // namespace kumiko::cli
