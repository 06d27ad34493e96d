#include "workbench/demo.h"

#include "cli/console.h"
#include "cli/shared_options.h"
#include "report/summaries.h"

namespace kumiko::cli {
namespace {

class Demo : public Command {
 public:
  void declare(Options& options) override {
    options.text("--corpus", "FOLDER", corpus_,
                 "Holds knp/, train.id and test.id (default: the built-in sample corpus)");
    declare_table_style(options);
  }

  int run() override {
    if (!has_table_style() && corpus_.empty()) {
      print(
          "Training a local, a global and the joint model on the sample corpus. It is small and\n"
          "model-labelled, so its scores say nothing about real text.\n\n");
    }
    const DemoResult result = run_demo(corpus_, console_listener());
    print_tables(demo_tables(result));
    if (!has_table_style() && !result.analysed.empty()) {
      print("\nFrom plain text, as `kumiko analyse` does, with models of the same corpus:\n\n" +
            result.analysed.substr(0, result.analysed.size() - 1));
    }
    return 0;
  }

 private:
  std::string corpus_;
};

}  // namespace

std::unique_ptr<Command> make_demo() { return std::make_unique<Demo>(); }

}  // namespace kumiko::cli
