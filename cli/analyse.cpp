#include "workbench/analyse/analyse.h"

#include <fmt/core.h>

#include "base/output_file.h"
#include "cli/console.h"
#include "cli/shared_options.h"
#include "report/page/page_html.h"
#include "runtime/model/names.h"

namespace kumiko::cli {
namespace {

class Analyse : public Command {
 public:
  void declare(Options& options) override {
    options
        .texts("FILE", "FILE", request_.files,
               "Plain Japanese text, or a parse of it in CoNLL-U (default: standard input)")
        .greedy = true;
    options.text("-o,--output", "FILE", output_, "Default: standard output");
    options.text("--to", "FORMAT", format_, "Default: by the extension of -o, or else text")
        .choices = {"text", "jsonl", "knp"};
    declare_page(options, page_path_);
    options.flag("--each-line", request_.each_line,
                 "Each line is a document (default: a blank line ends one)");
    options.text("--encoding", "NAME", request_.encoding, "Of the text (default: UTF-8)");
    options.texts("--model", "PATH", models_.paths,
                  "A folder from setup, a trained model to use for its layer, or formulas to add");
    options.flag("--parse-only", models_.parses_only, "Stop after the dependencies");
  }

  int run() override {
    if (request_.files.empty()) request_.files = {"-"};
    const bool has_page = !page_path_.empty();
    if (has_page) check_page_path(page_path_, output_);
    if (models_.parses_only && format_.empty() && !output_.ends_with(".jsonl")) format_ = "knp";
    const Listener listener = console_listener(output_);
    Page page;
    const AnalyseSummary summary = analyse_to_file(Analyser(models_, listener), request_, output_,
                                                   format_, listener, has_page ? &page : nullptr);
    if (has_page) {
      const std::vector tables{ReportTable{.title = "Analysed",
                                           .notes = {{"documents", whole(summary.documents)},
                                                     {"sentences", whole(summary.sentences)}}}};
      write_file(page_path_, page_html("kumiko analyse", tables, page));
    }
    if (summary.without_answer == 0) return 0;
    say(fmt::format("error: no answer for {}; their text was written without that layer",
                    counted(summary.without_answer, "world")));
    return 1;
  }

 private:
  AnalyserRequest models_;
  AnalyseRequest request_;
  std::string output_ = "-";
  std::string format_;
  std::string page_path_;
};

}  // namespace

std::unique_ptr<Command> make_analyse() { return std::make_unique<Analyse>(); }

}  // namespace kumiko::cli
